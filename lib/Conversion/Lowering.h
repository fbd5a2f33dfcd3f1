//===- Lowering.h - How to lower a primitive --------------------*- C++ -*-===//
//
// An elementwise primitive needs only its formula:
//
//   addFormula(patterns, [](ReluOp, Scalar x) { return max(x, 0); });
//
// Any other has a function that returns its results:
//
//   static Value lowerSoftmax(SoftmaxOp op, Lowering &b);
//   addLowering(patterns, lowerSoftmax);
//
// The op's requirements on dynamic extents are asserted before the function
// runs, and its results are converted and cast to the op's types after it. It
// may build other primitives. Elements of f16 and bf16 are read as f32, so a
// result is rounded once. A multiply may fuse with an add of the same
// primitive, but never with what comes before or after it.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CONVERSION_LOWERING_H
#define VMAP_LIB_CONVERSION_LOWERING_H

#include "IR/FormulaBuilder.h"
#include "IR/Groups.h"
#include "VmapDialect/IR/ShapeInference.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap {

#define VMAP_DECLARE(Name) void populate##Name##Lowerings(RewritePatternSet &);
VMAP_FOR_EACH_GROUP(VMAP_DECLARE)
#undef VMAP_DECLARE
void populateTensorLowerings(RewritePatternSet &patterns);

/// Returns whether one of `sizes` is 0 in a type.
///
/// UPSTREAM(slice-of-empty-axis): the verifier rejects every slice of such a
/// tensor, and so its padding too. It has to be built afresh.
bool isStaticallyEmpty(ArrayRef<OpFoldResult> sizes);
bool isStaticallyEmpty(Value tensor);

/// Builds the lowered form of one primitive, in front of it and at its
/// location.
class Lowering : public FormulaBuilder {
public:
  Lowering(RewriterBase &rewriter, Operation *op, const ShapeInference &shapes);

  /// Returns the extents of a result. One that shape inference called unknown
  /// is null.
  Sizes getResultSizes(unsigned result = 0);

  // For an op with a `batch_rank`.

  /// Reads an element of one example. A batch axis of extent 1 stretches.
  Scalar extract(Value tensor, ArrayRef<Scalar> batchIndices,
                 ArrayRef<Scalar> indices);
  using FormulaBuilder::extract;

  /// Runs `body` on all examples in parallel. It takes one example of each of
  /// `inputs` and of `inits`, which have all the batch axes, and returns the
  /// latter updated.
  Values forEachExample(
      int64_t batchRank, ValueRange inputs, ValueRange inits,
      function_ref<Values(ValueRange inputs, ValueRange inits)> body);

private:
  Operation *op;
  const ShapeInference &shapes;
};

/// Whether a product may go into a sum without being rounded. It may not where
/// it picks an element, meets a threshold, or has to cancel exactly.
enum class Fusing { Allowed, Forbidden };

using LoweringFn = std::function<Values(Operation *, Lowering &)>;
void addLowering(RewritePatternSet &patterns, StringRef name, LoweringFn fn,
                 Fusing fusing);

/// Adds `lower`, which returns a Value or Values, for the op that it takes.
template <typename Fn>
void addLowering(RewritePatternSet &patterns, Fn lower,
                 Fusing fusing = Fusing::Allowed) {
  using OpT = typename llvm::function_traits<Fn>::template arg_t<0>;
  addLowering(
      patterns, OpT::getOperationName(),
      [lower](Operation *op, Lowering &b) {
        return Values{lower(cast<OpT>(op), b)};
      },
      fusing);
}

/// Adds `formula`, which takes an elementwise op and one element of each
/// operand, and returns a Scalar or Scalars.
template <typename Fn>
void addFormula(RewritePatternSet &patterns, Fn formula,
                Fusing fusing = Fusing::Allowed) {
  using OpT = typename llvm::function_traits<Fn>::template arg_t<0>;
  addLowering(
      patterns, OpT::getOperationName(),
      [formula](Operation *op, Lowering &b) {
        return b.mapAll(op->getOperands(), [&](ArrayRef<Scalar> xs) {
          return detail::spread(formula, xs, cast<OpT>(op));
        });
      },
      fusing);
}

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_LOWERING_H
