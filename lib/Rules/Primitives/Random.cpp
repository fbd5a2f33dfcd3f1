//===- Random.cpp - Rules for the random primitives -----------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/RandomOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateRandomRules(RewritePatternSet &patterns) {
  // The generator counts within one example, so it has to know the batch axes.
  addRule<DeriveKeyOp, DropoutOp, RandomBernoulliOp, RandomCategoricalOp,
          RandomChoiceWithMaskOp, RandomGammaOp, RandomIntOp, RandomLaplaceOp,
          RandomNormalOp, RandomPoissonOp, RandomShuffleOp, RandomUniformOp,
          UniformCandidateSamplerOp>(patterns, batchNatively);
}
