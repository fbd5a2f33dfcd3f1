//===- Cut.cpp - A body cut in front of one op ----------------------------===//

#include "Codegen/Schedule/Cut.h"

#include "IR/BatchTypes.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

LogicalResult codegen::checkCanBeSetAside(Value value, Refusal &refusal) {
  ArrayRef<int64_t> shape = getExampleShape(value.getType());
  if (isStackableType(value.getType()) && ShapedType::isStaticShape(shape) &&
      !llvm::is_contained(shape, 0))
    return success();
  return refusal.refuse(value.getLoc(), "{0} cannot be set aside",
                        value.getType());
}

FailureOr<SetVector<Value>>
codegen::findLiveValues(Operation *op, const MappedAnalysis &analysis,
                        Refusal &refusal) {
  Block *body = op->getBlock();
  auto isLive = [&](Value value) {
    Operation *source = value.getDefiningOp();
    return value.getParentBlock() == body &&
           (source ? source->isBeforeInBlock(op) &&
                         analysis.touchesMappedValue(source)
                   : analysis.isMapped(value));
  };
  SetVector<Value> live;
  for (Operation &later : llvm::make_range(op->getIterator(), body->end()))
    later.walk([&](Operation *user) {
      live.insert_range(llvm::make_filter_range(user->getOperands(), isLive));
    });
  for (Value value : live) {
    if (!analysis.isMapped(value))
      return refusal.refuse(value.getLoc(),
                            "this shared value comes from an example's work");
    if (failed(checkCanBeSetAside(value, refusal)))
      return failure();
  }
  return live;
}

MapOp codegen::buildMapBefore(ImplicitLocOpBuilder &builder, Operation *op,
                              ValueRange results) {
  auto map = cast<MapOp>(op->getParentOp());
  auto before = MapOp::create(
      builder,
      llvm::map_to_vector(results,
                          [&](Value value) -> Type {
                            return getBatchedType(value.getType(), 0,
                                                  map.getStaticBatchSize());
                          }),
      map.getInputs(),
      llvm::map_to_vector(llvm::seq(map.getNumOperands()),
                          [&](unsigned at) { return map.getInAxis(at); }),
      SmallVector<BatchAxis>(results.size(), 0));
  before.setAxisSizeAttr(map.getAxisSizeAttr());

  OpBuilder::InsertionGuard guard(builder);
  Block *body = builder.createBlock(&before.getRegion());
  IRMapping copies;
  for (Value argument : map.getBody()->getArguments())
    copies.map(argument,
               body->addArgument(argument.getType(), argument.getLoc()));
  for (Operation &earlier :
       llvm::make_range(map.getBody()->begin(), op->getIterator()))
    builder.clone(earlier, copies);
  YieldOp::create(builder, llvm::map_to_vector(results, [&](Value value) {
                    return copies.lookup(value);
                  }));
  return before;
}
