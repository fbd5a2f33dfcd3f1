//===- Activation.cpp - Rules for the activation primitives ---------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/ActivationOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateActivationRules(RewritePatternSet &patterns) {
  addRule<ReluOp, GeluOp>(patterns, batchElementwise);
  addShiftAxisRule<SoftmaxOp>(patterns);
}
