//===- Activation.cpp - Lowering of the activation primitives -------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/ActivationOps.h"

using namespace mlir;
using namespace mlir::vmap;

// Subtracting the maximum keeps exp from overflowing.
static Value lowerSoftmax(SoftmaxOp op, Lowering &b) {
  Value peak =
      b.reduce(op.getInput(), op.getAxis(), /*keepAxes=*/true, -INFINITY,
               [](Scalar m, Scalar x) { return max(m, x); });
  Value weights = b.map({op.getInput(), peak},
                        [](Scalar x, Scalar m) { return exp(x - m); });
  Value total = b.sum(weights, op.getAxis(), /*keepAxes=*/true);
  return b.map({weights, total}, [](Scalar w, Scalar t) { return w / t; });
}

void vmap::populateActivationLowerings(RewritePatternSet &patterns) {
  addFormula(patterns, [](ReluOp, Scalar x) { return max(x, 0); });
  addFormula(patterns, [](GeluOp, Scalar x) {
    Scalar cubic = x + 0.044715 * x * x * x;
    return 0.5 * x * (1 + tanh(std::sqrt(2 / llvm::numbers::pi) * cubic));
  });
  addLowering(patterns, lowerSoftmax);
}
