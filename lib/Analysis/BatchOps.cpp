//===- BatchOps.cpp - Which map an op speaks of ---------------------------===//

#include "Analysis/BatchOps.h"

#include "Analysis/Collectives.h"

using namespace mlir;
using namespace mlir::vmap;

static constexpr StringLiteral kAxisName = "axis_name";

bool vmap::isCollective(Operation *op) {
  return isa<AllGatherOp, AllToAllOp, BatchReduceOp, OwnRowOp, ReceiveOp,
             ReduceScatterOp>(op);
}

bool vmap::isBatchOp(Operation *op) {
  return isa<AxisIndexOp, AxisSizeOp>(op) || isCollective(op);
}

StringAttr vmap::getAxisName(Operation *batchOp) {
  return batchOp->getAttrOfType<StringAttr>(kAxisName);
}

void vmap::removeAxisName(Operation *batchOp) {
  batchOp->setInherentAttr(StringAttr::get(batchOp->getContext(), kAxisName),
                           nullptr);
}

MapOp vmap::getOwningMap(Operation *batchOp) {
  StringAttr name = getAxisName(batchOp);
  auto map = batchOp->getParentOfType<MapOp>();
  while (map && name && map.getAxisNameAttr() != name)
    map = map->getParentOfType<MapOp>();
  return map;
}

SmallVector<Operation *> vmap::findCollectives(MapOp map) {
  SmallVector<Operation *> collectives;
  map.walk([&](Operation *op) {
    if (isCollective(op) && getOwningMap(op) == map)
      collectives.push_back(op);
  });
  return collectives;
}
