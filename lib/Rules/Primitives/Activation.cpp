//===- Activation.cpp - Rules for the activation primitives ---------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/ActivationOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateActivationRules(RewritePatternSet &patterns) {
  addRule<CeluOp, EluOp, GeluOp, GeluGradOp, HardShrinkOp, HardSigmoidOp,
          HardSwishOp, HardSwishGradOp, MishOp, ReluOp, ReluGradOp, Relu6Op,
          Relu6GradOp, SeluOp, ShrinkGradOp, SigmoidOp, SoftplusOp,
          SoftplusGradOp, SoftShrinkOp, SoftsignOp, TanhGradOp>(
      patterns, batchElementwise);
  addShiftAxisRule<LogSoftmaxOp, LogSoftmaxGradOp, SoftmaxOp>(patterns);
}
