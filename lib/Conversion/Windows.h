//===- Windows.h - Lowering of ops with a sliding window --------*- C++ -*-===//
//
// A window takes a number of *positions* along each spatial axis of an image.
// A *tap* is one element of its kernel. At position p, tap k meets the element
//
//   p * stride + k * dilation - padding before
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CONVERSION_WINDOWS_H
#define VMAP_LIB_CONVERSION_WINDOWS_H

#include "Conversion/Lowering.h"
#include "IR/Window.h"

namespace mlir::vmap {

/// The windows of one op, with their sizes as values.
class SlidingWindows {
public:
  struct Axis {
    OpFoldResult image, kernel, positions, before, after;
    int64_t stride, dilation;
  };

  /// The sizes are those of the spatial axes, which are neighbours in every
  /// image and start at `firstAxis`.
  SlidingWindows(Lowering &b, const Window &window, int64_t firstAxis,
                 ArrayRef<OpFoldResult> image, ArrayRef<OpFoldResult> kernel,
                 ArrayRef<OpFoldResult> positions);

  int64_t getFirstAxis() const { return firstAxis; }
  ArrayRef<Axis> getAxes() const { return axes; }
  bool isPadded() const;

  /// Surrounds `image` with enough of `fill` for every window.
  Value pad(Value image, Scalar fill) const;

  /// Returns the index in the padded image that `tap` meets at `position`.
  AffineExpr getPaddedIndex(int64_t axis, AffineExpr position,
                            AffineExpr tap) const;

  /// Returns the index in the image itself, which may be out of bounds.
  Scalar locate(int64_t axis, Scalar position, Scalar tap) const;

  /// Folds `fn` over each window of `image`, padded with `fill`. It takes the
  /// window's element, those of `others`, and the accumulators. `others` and
  /// the results have an element for each window. The loops are the image's
  /// axes and then the kernel's.
  Values reduce(Value image, Scalar fill, ValueRange others,
                ArrayRef<Scalar> initial, ScalarsFn fn) const;

  /// The transpose of reading windows: builds an image of `sizes` from zeros.
  /// For each tap, `update` takes the elements that it meets at all positions,
  /// and returns them with that tap's terms added.
  Value
  accumulate(ArrayRef<OpFoldResult> sizes, Type elementType,
             function_ref<Value(Value met, ArrayRef<Scalar> tap)> update) const;

  /// Returns `sizes` with `size` of each axis in place of the spatial ones.
  Sizes withSpatial(ArrayRef<OpFoldResult> sizes,
                    OpFoldResult Axis::*size) const;

private:
  Lowering &b;
  int64_t firstAxis;
  SmallVector<Axis, 3> axes;
};

/// Returns `sum + fn(elements of inputs)`. All the tensors have one shape.
Value addTerms(Lowering &b, Value sum, ValueRange inputs,
               function_ref<Scalar(ArrayRef<Scalar>)> fn);

/// Builds a tensor.pad, unless it would add nothing.
Value padWith(Lowering &b, Value tensor, Scalar fill,
              ArrayRef<OpFoldResult> low, ArrayRef<OpFoldResult> high);

/// Builds a tensor.extract_slice with strides of 1.
Value extractBlock(Lowering &b, Value tensor, ArrayRef<OpFoldResult> offsets,
                   ArrayRef<OpFoldResult> sizes);

/// Returns the sum of `terms`, as an attribute if they all are.
OpFoldResult addSizes(Lowering &b, ArrayRef<OpFoldResult> terms);

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_WINDOWS_H
