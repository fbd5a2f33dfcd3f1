//===- Importer.h - How to import an op -------------------------*- C++ -*-===//
//
// A conversion is a function that returns the results of one op:
//
//   static Value convertReverse(tosa::ReverseOp op, Importer &b);
//   addConversion(conversions, convertReverse);
//
// Its tensor operands are ranked. It computes in their storage types, which
// arith takes, and its results are converted and cast to the op's types after
// it.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IMPORT_IMPORTER_H
#define VMAP_LIB_IMPORT_IMPORTER_H

#include "IR/Extents.h"
#include "IR/FormulaBuilder.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::vmap {

/// Follows dynamic extents back to where they arise. It must not outlive the
/// values that it is asked about.
class ExtentOrigins {
public:
  bool areSame(ExtentRef lhs, ExtentRef rhs) {
    return find(lhs).getKey() == find(rhs).getKey();
  }
  ExtentRef find(ExtentRef extent);

private:
  DenseMap<std::pair<Value, int64_t>, ExtentRef> known;
};

/// Builds the imported form of one op, in front of it and at its location.
class Importer : public FormulaBuilder {
public:
  Importer(Operation *op, ExtentOrigins &origins)
      : FormulaBuilder(op->getLoc(), op), op(op), origins(origins) {}

  // Operands.

  /// Returns `operand` with its storage type.
  Value read(Value operand);
  /// Likewise, but floats of less than 16 bits become f32.
  Value readNumbers(Value operand);
  /// Returns the only element of a tensor, with its storage type.
  Scalar readScalar(Value operand);
  /// Builds a constant with the storage type of `value`.
  Value readConstant(Attribute value);
  /// The inverse of `read`: gives `value` the type that it is stored for.
  Value write(Value value, Type type);

  // Extents.

  Scalar size(Value tensor, int64_t axis) {
    return wrap(getSize(*this, tensor, axis));
  }
  /// Returns an attribute if `index` is computed from constants alone.
  OpFoldResult fold(Scalar index);
  /// Likewise returns a constant for an integer of any type, or else `x`.
  Scalar simplify(Scalar x);
  /// Returns an extent from where it arises, so that it keeps no tensor alive.
  OpFoldResult traceSize(Value tensor, int64_t axis);
  /// Returns whether the two are known to be equal.
  bool areSame(ExtentRef extent, OpFoldResult size);

  // Conditions. A conversion may go on after one has failed, since all that it
  // builds is then erased.

  /// `reason` says why the op cannot be imported. Returns null.
  Value refuse(const Twine &reason);
  /// Refuses the op if `condition` is known to be false, and asserts it if it
  /// is not known. `message` says what it means for it to be false.
  void require(Scalar condition, const Twine &message);
  void requireEqual(ExtentRef lhs, ExtentRef rhs, const Twine &message);
  const std::optional<std::string> &getRefusal() const { return refusal; }

  // Tensors.

  /// Builds a tensor of `sizes` from the elements of `tensor`. `locate` turns
  /// the indices of the one into those of the other.
  Value take(Value tensor, ArrayRef<OpFoldResult> sizes,
             function_ref<void(Scalars &indices)> locate);
  Value pad(Value tensor, Scalar fill, ArrayRef<OpFoldResult> low,
            ArrayRef<OpFoldResult> high);
  Value slice(Value tensor, ArrayRef<OpFoldResult> offsets,
              ArrayRef<OpFoldResult> sizes);

  /// Repeats `tensor` along each dynamic axis whose extent turns out to be 1,
  /// up to the size that `sizes` has there, if it has one.
  Value stretch(Value tensor, ArrayRef<OpFoldResult> sizes);
  /// Stretches tensors of one rank so that their dynamic extents agree.
  Values stretch(ValueRange tensors);

private:
  Operation *op;
  ExtentOrigins &origins;
  std::optional<std::string> refusal;
};

/// From the name of an op to what builds its results.
using Conversions =
    llvm::StringMap<std::function<Values(Operation *, Importer &)>>;

/// Adds `convert`, which returns a Value or Values, for the op that it takes.
template <typename Fn>
void addConversion(Conversions &conversions, Fn convert) {
  using OpT = typename llvm::function_traits<Fn>::template arg_t<0>;
  conversions[OpT::getOperationName()] = [convert](Operation *op, Importer &b) {
    return Values{convert(cast<OpT>(op), b)};
  };
}

using RefusalFn = function_ref<void(Operation *, StringRef reason)>;

/// Converts the ops in `root`, in program order. One that is refused stays. A
/// conversion may move, copy or drop the ops in its op's regions; those that
/// end up in a region are converted after it.
void applyConversions(Operation *root, const Conversions &conversions,
                      RefusalFn refuse);

} // namespace mlir::vmap

#endif // VMAP_LIB_IMPORT_IMPORTER_H
