//===- Tensors.h - What the conversions of StableHLO share ------*- C++ -*-===//
//
// StableHLO has only tensors, and broadcasts nothing by itself. So that what is
// built from it is like code written by hand, a tensor of rank 0 is a scalar in
// a tensor.from_elements, and each conversion looks through that, through fills
// and through broadcasts. Unless said otherwise, values have storage types.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IMPORT_STABLEHLO_TENSORS_H
#define VMAP_LIB_IMPORT_STABLEHLO_TENSORS_H

#include "Import/StableHLO/HloOp.h"

namespace mlir::vmap::hlo {

// Scalars.

Values getValues(ArrayRef<Scalar> scalars);
Scalars wrapAll(Importer &b, ValueRange values);
/// Builds a constant from a number, or from the two parts of a complex one.
Scalar buildConstant(Importer &b, Attribute value, Type type);
Scalar buildZero(Importer &b, Type type);
/// As stablehlo.convert. The types are declared ones.
Scalar convertElement(Importer &b, Scalar x, Type from, Type to);
/// Returns the integer `x` as an index, or the largest index if it is larger.
Scalar toIndex(Importer &b, Scalar x, Numbers numbers);
/// Returns the bits of a float as an integer of the same order, under which
/// -NaN < -inf < -0 < 0 < inf < NaN.
Scalar toOrderedBits(Importer &b, Scalar x);
Scalar fromOrderedBits(Importer &b, Scalar bits, Type type);
Scalar bitcast(Importer &b, Scalar x, Type type);

// Tensors of few distinct elements.

/// Returns the value that all elements of `tensor` are known to have, or null.
Value matchSplat(Importer &b, Value tensor);
bool isZeroSplat(Importer &b, Value tensor);
Value buildSplat(Importer &b, ArrayRef<OpFoldResult> sizes, Scalar x);
/// Returns the elements of a small tensor if they are at hand as scalars.
std::optional<Values> matchElements(Importer &b, Value tensor);
/// Returns the elements of a small tensor of static shape.
Scalars readElements(Importer &b, Value tensor);
/// Returns the one element of a tensor of rank 0.
Scalar readOnly(Importer &b, Value tensor);

// Structured ops. Unlike FormulaBuilder's, these widen no element.

/// A tensor, and where each iteration finds its element of it.
struct Access {
  Value tensor;
  AffineMap map;
};

/// Returns the same elements from the source of a broadcast, if it is one.
Access lookThroughBroadcast(Access access);

/// Builds a linalg.generic. `fn` takes the elements of `inputs` and then of
/// `inits`; loops that `initMap` lacks are reductions.
Values buildGeneric(Importer &b, ArrayRef<Access> inputs, ValueRange inits,
                    AffineMap initMap, ScalarsFn fn);

/// Applies `fn` to the elements of `tensors`, which have one shape or rank 0.
/// It returns a scalar of each of `types`.
Values mapElements(Importer &b, ValueRange tensors, TypeRange types,
                   ScalarsFn fn);
Value mapElements(Importer &b, Value tensor, Type type,
                  function_ref<Scalar(Scalar)> fn);
/// As stablehlo.convert, from a tensor of its declared type.
Value convertElements(Importer &b, Value tensor, Type to);

// Layout.

Sizes traceSizes(Importer &b, Value tensor);
Value reverse(Importer &b, Value tensor, ArrayRef<int64_t> axes);
/// Returns the first `size` positions of `axis`.
Value takeFront(Importer &b, Value tensor, int64_t axis, OpFoldResult size);

/// As in stablehlo.pad, for one axis.
struct Padding {
  Scalar low = 0, high = 0, interior = 0;
};
Value pad(HloOp op, Value tensor, Scalar fill, ArrayRef<Padding> padding);

/// How windows slide along one axis of a tensor.
struct WindowAxis {
  /// Returns how many windows there are on a padded axis of `extent`.
  OpFoldResult count(HloOp op, OpFoldResult extent) const;

  Scalar size;
  int64_t stride = 1, dilation = 1;
  Padding padding = {};
};

// Regions.

/// Copies the ops of a region to the insertion point, to be converted later.
/// Its arguments and results of rank 0 are scalars here.
Scalars inlineBody(Importer &b, Region &body, ArrayRef<Scalar> arguments);
/// Returns a tensor of rank 0 as a scalar, and any other as it is.
Scalar unwrap(Importer &b, Value tensor);
/// The inverse of that.
Value rewrap(Importer &b, Scalar x);

/// Returns the type of one element of each of `tensors`, as a tensor.
SmallVector<Type> getScalarTypes(ValueRange tensors);

/// Returns whether two element types are of one kind, and `to` is no narrower.
bool isPromotable(Type from, Type to);

/// Checks that `body` combines two lists of elements into those of the results.
/// Returns `tensors`, of declared types, with the types that it promotes them
/// to.
Values promoteFor(HloOp op, Region &body, ValueRange tensors);

/// Returns the body of the only function that a custom call names, or null.
Region *getCalledBody(HloOp op);

// Primitives.

/// Builds the primitive called `name`, or refuses `op` in its verifier's words
/// and returns nothing. `fn` builds its body, which takes `bodyTypes`.
Values buildPrimitive(HloOp op, StringRef name, ValueRange operands,
                      ArrayRef<NamedAttribute> attributes,
                      TypeRange bodyTypes = {}, ScalarsFn fn = {});

template <typename OpT>
Values buildPrimitive(HloOp op, ValueRange operands,
                      ArrayRef<NamedAttribute> attributes = {},
                      TypeRange bodyTypes = {}, ScalarsFn fn = {}) {
  return buildPrimitive(op, OpT::getOperationName(), operands, attributes,
                        bodyTypes, fn);
}

} // namespace mlir::vmap::hlo

#endif // VMAP_LIB_IMPORT_STABLEHLO_TENSORS_H
