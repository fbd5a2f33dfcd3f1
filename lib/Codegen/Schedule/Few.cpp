//===- Few.cpp - Other code for a small batch -----------------------------===//
//
//   map  ->  scf.if (%size <= few) { copy } else { map }
//
// A few examples do not pay for partial results, nor one for a vector's worth
// of scratch memory.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Schedule/Few.h"

#include "Codegen/Schedule/PlanChunks.h"
#include "Codegen/Target/CostModel.h"
#include "IR/FormulaBuilder.h"
#include "Transforms/Maps/Maps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

bool codegen::onlyReduces(MapOp map) {
  return hasSharedResult(map) &&
         llvm::none_of(llvm::seq(map.getNumResults()), [&](unsigned position) {
           return map.getOutAxis(position).has_value();
         });
}

bool codegen::isShort(MapOp map) {
  int64_t numOps = 0;
  map.getRegion().walk([&](Operation *op) {
    numOps += isa<CallOpInterface, MapOp>(op) ? cost::kMaxOpsOfRepeatedBody : 1;
  });
  return numOps <= cost::kMaxOpsOfRepeatedBody;
}

MapOp codegen::copyForFew(MapOp map, int64_t few) {
  FormulaBuilder b(map.getLoc(), map);
  Scalar size = b.wrap(buildBatchSize(b, map));
  Scalar areFew = size <= b.wrap(buildChunkSize(b, map, few));
  auto branch = scf::IfOp::create(b, map.getResultTypes(), areFew.getValue(),
                                  /*withElseRegion=*/true);
  map.replaceAllUsesWith(branch);
  b.setInsertionPointToStart(branch.thenBlock());
  auto copy = cast<MapOp>(b.clone(*map));
  scf::YieldOp::create(b, copy.getResults());
  b.setInsertionPointToStart(branch.elseBlock());
  map->moveBefore(scf::YieldOp::create(b, map.getResults()));
  return copy;
}
