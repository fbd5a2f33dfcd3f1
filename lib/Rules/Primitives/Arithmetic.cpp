//===- Arithmetic.cpp - Rules for the arithmetic primitives ---------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/ArithmeticOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateArithmeticRules(RewritePatternSet &patterns) {
  addRule<AbsGradOp, AddcdivOp, AddcmulOp, AddNOp, ApproximateEqualOp, CastOp,
          DataFormatDimMapOp, EpsOp, FloorDivOp, FloorModOp, IsCloseOp, LerpOp,
          LogitGradOp, LogitOp, MaskedFillOp, MaximumGradGradOp,
          MinimumGradGradOp, ReciprocalGradOp, RoundOp, RsqrtGradOp, SignOp,
          SqrtGradOp, TruncateDivOp, XdivyOp, XlogyOp>(patterns,
                                                       batchElementwise);
  addRule<AssignOp, AssignAddOp, AssignSubOp>(patterns, batchStateUpdate);
  addRule<MaximumGradOp, MinimumGradOp>(patterns, batchNatively);
}
