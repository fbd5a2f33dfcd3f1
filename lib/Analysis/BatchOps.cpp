//===- BatchOps.cpp - Which map an op speaks of ---------------------------===//

#include "Analysis/BatchOps.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;

bool vmap::isBatchOp(Operation *op) {
  return isa<AxisIndexOp, AxisSizeOp, BatchReduceOp>(op);
}

StringAttr vmap::getAxisName(Operation *batchOp) {
  return TypeSwitch<Operation *, StringAttr>(batchOp)
      .Case<AxisIndexOp, AxisSizeOp, BatchReduceOp>(
          [](auto op) { return op.getAxisNameAttr(); });
}

MapOp vmap::getOwningMap(Operation *batchOp) {
  StringAttr name = getAxisName(batchOp);
  auto map = batchOp->getParentOfType<MapOp>();
  while (map && name && map.getAxisNameAttr() != name)
    map = map->getParentOfType<MapOp>();
  return map;
}
