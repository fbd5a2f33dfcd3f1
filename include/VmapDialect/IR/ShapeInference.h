//===- ShapeInference.h - Symbolic shapes of primitives ---------*- C++ -*-===//
//
// A primitive describes its shapes once, in extents that are affine
// expressions: constants where a type is static and symbols where it is not.
// A requirement that the constants settle is checked by the verifier. The rest
// become run-time assertions when the op is lowered.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_IR_SHAPEINFERENCE_H
#define VMAP_IR_SHAPEINFERENCE_H

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Diagnostics.h"

namespace mlir::vmap {

/// The extent of one axis. Supports +, -, *, floorDiv and ceilDiv.
using Extent = AffineExpr;
using Shape = SmallVector<Extent, 4>;

/// Returns the value of `extent`, or ShapedType::kDynamic.
int64_t getStaticExtent(Extent extent);

/// A tensor type with symbolic extents. False for an absent optional operand.
struct SymbolicTensor {
  Shape shape;
  Type elementType;

  explicit operator bool() const { return static_cast<bool>(elementType); }
  int64_t getRank() const { return shape.size(); }
  /// Returns the extent of `axis`, which counts from the end if negative.
  Extent operator[](int64_t axis) const {
    return shape[axis < 0 ? axis + getRank() : axis];
  }
  RankedTensorType getType() const;
};

class ShapeInference {
public:
  using ErrorEmitter = std::function<InFlightDiagnostic()>;

  /// The operand axis that a symbol stands for. `operand` is negative for an
  /// unknown extent.
  struct Symbol {
    int64_t operand;
    int64_t axis;
    bool isDataDependent = false;
  };

  /// A requirement that the types do not settle: lhs == rhs, or lhs >= rhs.
  struct RuntimeCheck {
    Extent lhs, rhs;
    bool isEquality;
    std::string message;
  };

  /// `operandTypes` are ranked tensors.
  ShapeInference(MLIRContext *context, TypeRange operandTypes,
                 ErrorEmitter emitError);

  MLIRContext *getContext() const { return context; }
  ArrayRef<SymbolicTensor> getOperands() const { return operands; }
  InFlightDiagnostic emitError() const { return errorEmitter(); }

  Extent getConstant(int64_t value) const;
  /// Returns an extent that is no affine function of the operands' extents.
  /// The op's lowering has to compute it.
  Extent getUnknown();
  /// Likewise for an extent that depends on the operands' elements, and so can
  /// differ between examples.
  Extent getDataDependent();

  /// For an op with a `batch_rank`: takes that many leading axes off every
  /// operand, broadcasts them, and puts them in front of every result.
  LogicalResult peelBatchAxes(int64_t batchRank);

  // Requirements. Each reports the failure itself; `name` is how the user
  // knows the operand or attribute, and `rule` is a sentence such as "the
  // weight must have as many channels as the input".

  LogicalResult requireRank(const SymbolicTensor &tensor, int64_t rank,
                            const Twine &name);
  LogicalResult requireMinRank(const SymbolicTensor &tensor, int64_t rank,
                               const Twine &name);
  /// Requires -rank <= axis < rank.
  LogicalResult requireAxis(int64_t axis, int64_t rank,
                            const Twine &name = "axis");
  LogicalResult requireEqual(Extent lhs, Extent rhs, const Twine &rule);
  LogicalResult requireAtLeast(Extent lhs, Extent rhs, const Twine &rule);
  LogicalResult requireShape(const SymbolicTensor &tensor,
                             ArrayRef<Extent> shape, const Twine &name);
  /// Requires that `tensor` broadcasts to `shape`, which does not grow.
  LogicalResult requireBroadcastsTo(const SymbolicTensor &tensor,
                                    ArrayRef<Extent> shape, const Twine &name);

  /// Returns the shape that `tensors` broadcast to, as in NumPy. Only an extent
  /// that is 1 in the type stretches.
  FailureOr<Shape> broadcast(ArrayRef<SymbolicTensor> tensors);

  // Results. These return what `inferShapes` should.

  LogicalResult addResult(ArrayRef<Extent> shape, Type elementType);
  LogicalResult addResult(const SymbolicTensor &like);
  /// Adds a result with the broadcast shape of all operands. The element type
  /// defaults to that of the first.
  LogicalResult addElementwiseResult(Type elementType = {});

  // What was inferred.

  ArrayRef<SymbolicTensor> getResults() const { return results; }
  ArrayRef<RuntimeCheck> getRuntimeChecks() const { return runtimeChecks; }
  Symbol getSymbol(unsigned position) const { return symbols[position]; }

  /// Computes `extent` from `values`, which have the operand types. Returns
  /// null if it is unknown.
  OpFoldResult reify(OpBuilder &builder, Location loc, ValueRange values,
                     Extent extent) const;

private:
  Extent addSymbol(Symbol symbol);

  MLIRContext *context;
  ErrorEmitter errorEmitter;
  SmallVector<Symbol> symbols;
  Shape batchShape;
  SmallVector<SymbolicTensor, 4> operands, results;
  SmallVector<RuntimeCheck, 0> runtimeChecks;
};

/// Returns `axis` counted from the start of `rank` axes.
inline int64_t normalizeAxis(int64_t axis, int64_t rank) {
  return axis < 0 ? axis + rank : axis;
}

} // namespace mlir::vmap

#endif // VMAP_IR_SHAPEINFERENCE_H
