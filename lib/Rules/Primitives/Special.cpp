//===- Special.cpp - Rules for special functions --------------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/SpecialOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateSpecialRules(RewritePatternSet &patterns) {
  addRule<BesselI0Op, BesselI0eOp, BesselI1Op, BesselI1eOp, BesselJ0Op,
          BesselJ1Op, BesselK0Op, BesselK0eOp, BesselK1Op, BesselK1eOp,
          BesselY0Op, BesselY1Op, ErfinvOp>(patterns, batchElementwise);
}
