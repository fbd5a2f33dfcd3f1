//===- Resample.cpp - Rules for the resample primitives -------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/ResampleOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateResampleRules(RewritePatternSet &patterns) {
  addRule<ResizeOp, ResizeGradOp>(patterns, batchFoldIntoLeading);
  // These gather from an image, which must not be copied if it is shared.
  addRule<GridSampleOp, GridSampleGradOp, CropAndResizeOp>(patterns,
                                                           batchNatively);
}
