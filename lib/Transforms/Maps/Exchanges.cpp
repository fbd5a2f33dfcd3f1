//===- Exchanges.cpp - Ops between examples, as work on stacks ------------===//
//
//   receive %x, %i     =>  own_row (take (all_gather %x), (all_gather %i))
//   all_to_all %x      =>  own_row (transpose (all_gather %x))
//   reduce_scatter %x  =>  own_row (batch_reduce %x)
//
// Once a map is batched or cut, all_gather and own_row cost nothing.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Maps/Exchanges.h"

#include "Analysis/Collectives.h"
#include "IR/TensorUtils.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::vmap;

static void assertThat(ImplicitLocOpBuilder &builder, Value lhs,
                       arith::CmpIPredicate relation, OpFoldResult rhs,
                       const Twine &message) {
  Value holds = arith::CmpIOp::create(
      builder, relation, lhs,
      getValueOrCreateConstantIndexOp(builder, builder.getLoc(), rhs));
  cf::AssertOp::create(builder, holds, message.str());
}

/// Lets the first extent of `rows` be that of any batch.
static Value forgetRowCount(ImplicitLocOpBuilder &builder, Value rows) {
  return buildCast(builder, builder.getLoc(), rows,
                   getBatchedType(getExampleType(getTensorType(rows), 0), 0,
                                  ShapedType::kDynamic));
}

OpFoldResult Transport::getBatchSize(ImplicitLocOpBuilder &builder, MapOp map) {
  return buildBatchSize(builder, map);
}

Value Transport::take(ImplicitLocOpBuilder &builder, Value stack,
                      Value sources) {
  auto map = MapOp::create(builder, stack.getType(), sources,
                           ArrayRef<BatchAxis>{0}, ArrayRef<BatchAxis>{0});
  OpBuilder::InsertionGuard guard(builder);
  Location loc = builder.getLoc();
  Value source =
      builder.createBlock(&map.getRegion(), {}, builder.getIndexType(), loc)
          ->getArgument(0);
  RankedTensorType row = getExampleType(getTensorType(stack), 0);
  YieldOp::create(builder,
                  buildExample(builder, loc, stack, 0, source,
                               row.getRank() ? row : row.getElementType()));
  return map.getResult(0);
}

Value Transport::transpose(ImplicitLocOpBuilder &builder, Value stack) {
  return moveAxis(builder, stack, 0, 1);
}

namespace {
/// Builds, in front of one exchange, what replaces it.
class Expander {
public:
  Expander(Operation *op, MapOp map, Transport &transport)
      : builder(op->getLoc(), op), op(op), name(getAxisName(op)), map(map),
        transport(transport) {}

  LogicalResult expand(AllGatherOp gather);
  LogicalResult expand(ReceiveOp receive);
  LogicalResult expand(AllToAllOp swap);
  LogicalResult expand(ReduceScatterOp scatter);

private:
  Value buildStack(Value example) {
    return AllGatherOp::create(
        builder, getBatchedType(example.getType(), 0, ShapedType::kDynamic),
        example, name);
  }
  Value buildSize() { return AxisSizeOp::create(builder, name); }
  LogicalResult checkStaticRowCount(Value rows);
  LogicalResult checkRowCount(Value rows);
  LogicalResult replaceWith(Value value);
  LogicalResult replaceWithOwnRow(Value stack);

  ImplicitLocOpBuilder builder;
  Operation *op;
  StringAttr name;
  MapOp map;
  Transport &transport;
};
} // namespace

LogicalResult Expander::checkStaticRowCount(Value rows) {
  int64_t count = getTensorType(rows).getDimSize(0);
  int64_t size = map.getStaticBatchSize();
  // Where no example runs, only a shared result can show the difference.
  if (ShapedType::isDynamic(count) || ShapedType::isDynamic(size) ||
      count == size || (size == 0 && !isa<AllGatherOp>(op)))
    return success();
  return emitError(op->getLoc())
         << "'" << op->getName() << "' has a row for each of " << count
         << " examples, but the batch has " << size;
}

LogicalResult Expander::checkRowCount(Value rows) {
  assertThat(builder, buildSize(), arith::CmpIPredicate::eq,
             getSize(builder, rows, 0),
             "'" + op->getName().getStringRef() +
                 "' needs one row for each example of the batch");
  return checkStaticRowCount(rows);
}

LogicalResult Expander::replaceWith(Value value) {
  IRRewriter(op).replaceOp(
      op, buildCast(builder, op->getLoc(), value, op->getResult(0).getType()));
  return success();
}

LogicalResult Expander::replaceWithOwnRow(Value stack) {
  Type type = op->getResult(0).getType();
  stack = buildCast(builder, op->getLoc(), stack,
                    getBatchedType(type, 0, ShapedType::kDynamic));
  return replaceWith(OwnRowOp::create(
      builder, type, stack, AxisIndexOp::create(builder, name), name));
}

LogicalResult Expander::expand(AllGatherOp gather) {
  if (failed(checkStaticRowCount(gather)))
    return failure();
  // In the body, an empty batch would skip the assertion.
  if (int64_t count = gather.getType().getDimSize(0);
      ShapedType::isStatic(count)) {
    ImplicitLocOpBuilder outside(op->getLoc(), map);
    assertThat(outside, arith::ConstantIndexOp::create(outside, count),
               arith::CmpIPredicate::eq, transport.getBatchSize(outside, map),
               llvm::formatv("the type of 'vmap.all_gather' asks for a batch "
                             "of {0} examples",
                             count));
  }
  return replaceWith(transport.gather(builder, buildStack(gather.getInput())));
}

LogicalResult Expander::expand(ReceiveOp receive) {
  assertThat(builder, receive.getSource(), arith::CmpIPredicate::ult,
             buildSize(),
             "'vmap.receive' names an example whose index is out of range");
  Value stack = buildStack(receive.getInput());
  return replaceWithOwnRow(
      transport.take(builder, stack, buildStack(receive.getSource())));
}

LogicalResult Expander::expand(AllToAllOp swap) {
  if (failed(checkRowCount(swap.getInput())))
    return failure();
  return replaceWithOwnRow(
      transport.transpose(builder, buildStack(swap.getInput())));
}

LogicalResult Expander::expand(ReduceScatterOp scatter) {
  if (failed(checkRowCount(scatter.getInput())))
    return failure();
  auto reduce =
      BatchReduceOp::create(builder, scatter.getKind(),
                            forgetRowCount(builder, scatter.getInput()), name);
  LogicalResult replaced = replaceWithOwnRow(reduce);
  transport.scatter(reduce);
  return replaced;
}

LogicalResult vmap::expandExchanges(MapOp map, Transport &transport) {
  return success(llvm::all_of(findCollectives(map), [&](Operation *op) {
    return succeeded(
        TypeSwitch<Operation *, LogicalResult>(op)
            .Case<AllGatherOp, AllToAllOp, ReceiveOp, ReduceScatterOp>(
                [&](auto exchange) {
                  return Expander(op, map, transport).expand(exchange);
                })
            .Default(success()));
  }));
}

static bool isExpanded(Operation *collective) {
  if (auto gather = dyn_cast<AllGatherOp>(collective))
    return gather.getType().isDynamicDim(0);
  return isa<BatchReduceOp, OwnRowOp>(collective);
}

LogicalResult vmap::expandExchanges(Operation *root) {
  SmallVector<MapOp> maps;
  root->walk([&](MapOp map) {
    if (!llvm::all_of(findCollectives(map), isExpanded))
      maps.push_back(map);
  });
  Transport local;
  return success(llvm::all_of(
      maps, [&](MapOp map) { return succeeded(expandExchanges(map, local)); }));
}
