//===- Loops.cpp - The arithmetic of loops --------------------------------===//

#include "Codegen/Utils/Loops.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;
using namespace mlir::vmap;

OpFoldResult codegen::countPieces(ImplicitLocOpBuilder &builder,
                                  OpFoldResult extent, OpFoldResult size) {
  SmallVector<Value> operands = getValueOrCreateConstantIndexOp(
      builder, builder.getLoc(), {extent, size});
  return getAsOpFoldResult(
      builder.createOrFold<arith::CeilDivUIOp>(operands[0], operands[1]));
}

codegen::Piece codegen::getPiece(ImplicitLocOpBuilder &builder,
                                 OpFoldResult extent, OpFoldResult size,
                                 Value index) {
  Value step = getValueOrCreateConstantIndexOp(builder, builder.getLoc(), size);
  Value offset = builder.createOrFold<arith::MulIOp>(index, step);
  std::optional<int64_t> total = getConstantIntValue(extent);
  std::optional<int64_t> each = getConstantIntValue(size);
  if (each && (*each == 1 || (total && *total % *each == 0)))
    return {offset, builder.getIndexAttr(*each)};
  Value rest = arith::SubIOp::create(
      builder,
      getValueOrCreateConstantIndexOp(builder, builder.getLoc(), extent),
      offset);
  return {offset, arith::MinSIOp::create(builder, rest, step).getResult()};
}

Value codegen::buildProduct(ImplicitLocOpBuilder &builder,
                            ArrayRef<OpFoldResult> extents) {
  Value product = arith::ConstantIndexOp::create(builder, 1);
  for (Value extent :
       getValueOrCreateConstantIndexOp(builder, builder.getLoc(), extents))
    product = builder.createOrFold<arith::MulIOp>(product, extent);
  return product;
}

SmallVector<Value> codegen::buildIndices(ImplicitLocOpBuilder &builder,
                                         Value linear,
                                         ArrayRef<OpFoldResult> extents) {
  SmallVector<Value> indices =
      getValueOrCreateConstantIndexOp(builder, builder.getLoc(), extents);
  for (size_t axis : llvm::reverse(llvm::seq(indices.size()))) {
    Value extent = std::exchange(indices[axis], linear);
    if (axis == 0)
      break;
    indices[axis] = builder.createOrFold<arith::RemUIOp>(linear, extent);
    linear = builder.createOrFold<arith::DivUIOp>(linear, extent);
  }
  return indices;
}

SmallVector<Value> codegen::cloneBody(OpBuilder &builder, Block &block,
                                      ValueRange arguments, IRMapping mapping) {
  mapping.map(block.getArguments(), arguments);
  for (Operation &op : block.without_terminator())
    builder.clone(op, mapping);
  return llvm::map_to_vector(block.back().getOperands(), [&](Value value) {
    return mapping.lookupOrDefault(value);
  });
}

Value codegen::buildIsBeforeEnd(OpBuilder &builder, scf::ForOp loop,
                                Value counter, Value end) {
  return arith::CmpIOp::create(builder, loop.getLoc(),
                               loop.getUnsignedCmp()
                                   ? arith::CmpIPredicate::ult
                                   : arith::CmpIPredicate::slt,
                               counter, end);
}

codegen::IterationSpace::IterationSpace(ImplicitLocOpBuilder &builder,
                                        LoopLikeOpInterface loop)
    : loop(loop) {
  auto getValues = [&](std::optional<SmallVector<OpFoldResult>> bounds) {
    return getValueOrCreateConstantIndexOp(builder, loop.getLoc(), *bounds);
  };
  lower = getValues(loop.getLoopLowerBounds());
  steps = getValues(loop.getLoopSteps());
  for (auto [from, to, step] :
       llvm::zip(lower, getValues(loop.getLoopUpperBounds()), steps))
    counts.push_back(builder.createOrFold<arith::CeilDivUIOp>(
        builder.createOrFold<arith::SubIOp>(
            builder.createOrFold<arith::MaxSIOp>(to, from), from),
        step));
  count = buildProduct(builder, counts);
}

void codegen::IterationSpace::moveBody(ImplicitLocOpBuilder &builder,
                                       Value linear) {
  SmallVector<Value> counters = *loop.getLoopInductionVars();
  for (auto [counter, index, from, step] :
       llvm::zip(counters, buildIndices(builder, linear, counts), lower, steps))
    counter.replaceAllUsesWith(builder.createOrFold<arith::AddIOp>(
        builder.createOrFold<arith::MulIOp>(index, step), from));
  Block &body = loop->getRegion(0).front();
  builder.getBlock()->getOperations().splice(builder.getInsertionPoint(),
                                             body.getOperations(), body.begin(),
                                             std::prev(body.end()));
}
