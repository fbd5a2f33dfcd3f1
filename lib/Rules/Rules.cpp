//===- Rules.cpp - All rules, and what they need of the driver ------------===//

#include "Rules/Rules.h"

#include "IR/BatchTypes.h"
#include "Rules/Families.h"
#include "Rules/Upstream/Upstream.h"
#include "VmapDialect/Rules/BatchingInterface.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateBatchingRules(RewritePatternSet &patterns,
                                 RegionBatcher &regions) {
#define VMAP_POPULATE(Name) populate##Name##Rules(patterns);
  VMAP_FOR_EACH_GROUP(VMAP_POPULATE)
#undef VMAP_POPULATE
  populateAcrossBatchRules(patterns);
  populateFuncRules(patterns, regions);
  populateLinalgRules(patterns);
  populateLinalgLayoutRules(patterns);
  populatePointwiseRules(patterns);
  populateSCFRules(patterns, regions);
  populateTensorIndexingRules(patterns);
  populateTensorShapeRules(patterns);

  for (const DialectBatchingInterface &dialect :
       DialectInterfaceCollection<DialectBatchingInterface>(
           patterns.getContext()))
    dialect.populateBatchingRules(patterns);
}

int64_t vmap::getStaticBatchSize(Batcher &batcher) {
  auto size = dyn_cast<Attribute>(batcher.getBatchSize());
  return size ? cast<IntegerAttr>(size).getInt() : ShapedType::kDynamic;
}

void vmap::retypeAsBatched(Batcher &batcher, Value value, int64_t axis) {
  OpBuilder::InsertionGuard guard(batcher);
  batcher.setInsertionPointAfterValue(value);
  Type type = value.getType();
  value.setType(getBatchedType(type, axis, getStaticBatchSize(batcher)));
  Value marker = batcher.mark(value, axis, type);
  value.replaceAllUsesExcept(marker, marker.getDefiningOp());
}

void vmap::setToBatched(Batcher &batcher, OpOperand &operand, int64_t axis) {
  OpBuilder::InsertionGuard guard(batcher);
  batcher.setInsertionPoint(operand.getOwner());
  Type type = getBatchedType(operand.get().getType(), axis,
                             getStaticBatchSize(batcher));
  operand.set(castTo(batcher, batcher.moveTo(operand.get(), axis), type));
}
