//===- Convolution.cpp - Rules for the convolution primitives -------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/ConvolutionOps.h"

using namespace mlir;
using namespace mlir::vmap;

// vmap.conv [B,N,C,H,W], [F,C,K,K]
//   =>  expand(vmap.conv [B*N,C,H,W], [F,C,K,K])
// vmap.conv [N,C,H,W], [B,F,C,K,K]
//   =>  vmap.conv [1,N,C,H,W], [B,F,C,K,K] {batch_rank = 1}
//
// Mapped weights could become groups instead, but that would need a static
// batch size, and transposes on both sides.
template <typename OpT>
static LogicalResult batchConvolution(OpT op, Batcher &batcher) {
  if (op.getBatchRank() == 0 && !isMapped(op.getWeight()))
    return foldIntoAxes(op, batcher, {0, std::nullopt}, {0});
  return batchNatively(op, batcher);
}

void vmap::populateConvolutionRules(RewritePatternSet &patterns) {
  addRule(patterns, batchConvolution<ConvOp>);
  addRule(patterns, batchConvolution<ConvTransposeOp>);
  addRule<ConvWeightGradOp, DeformableOffsetsOp, DeformableOffsetsGradOp>(
      patterns, batchNatively);
  addRule<Col2ImOp, Im2ColOp>(patterns, batchFoldIntoLeading);
}
