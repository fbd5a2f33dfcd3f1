//===- ScatterSums.cpp - Sums of sparse updates ---------------------------===//
//
//   map { batch_reduce sum (insert_slice %row into %zeros[%id]) }
//     ->  for each piece:  %rows, %ids = map { yield %row, %id }
//           scf.for %example { %total[%ids[%example]] += %rows[%example] }
//
// That is the gradient of an embedding. No example then has a table of its own.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Schedule/ScatterSums.h"

#include "Codegen/Schedule/PlanChunks.h"
#include "Codegen/Target/CostModel.h"
#include "IR/FormulaBuilder.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "VmapDialect/IR/CombinatorOps.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static bool isZeros(Value value) {
  Operation *op = value.getDefiningOp();
  if (isa_and_present<linalg::FillOp, tensor::SplatOp>(op))
    value = op->getOperand(0);
  return matchPattern(value, m_AnyZeroFloat()) || matchPattern(value, m_Zero());
}

static bool onlyAdds(ScatterWindowsOp scatter) {
  Block &body = *scatter.getBody();
  Operation *sum = &body.front();
  return scatter.getNumResults() == 1 && body.getOperations().size() == 2 &&
         isa<arith::AddFOp, arith::AddIOp>(sum) &&
         body.back().getOperand(0) == sum->getResult(0) &&
         llvm::all_of(body.getArguments(), [&](Value argument) {
           return llvm::is_contained(sum->getOperands(), argument);
         });
}

/// Returns the tensor to which `op` adds a part, or null. To overwrite zeros is
/// to add to them.
static OpOperand *getTable(Operation *op) {
  if (auto scatter = dyn_cast<ScatterWindowsOp>(op))
    return onlyAdds(scatter) ? &op->getOpOperand(0) : nullptr;
  return isa<tensor::InsertOp, tensor::InsertSliceOp>(op) &&
                 isZeros(op->getOperand(1))
             ? &op->getOpOperand(1)
             : nullptr;
}

namespace {
/// The updates that lead from zeros to what is summed, in order.
struct SparseSum {
  SmallVector<Operation *> updates;
  /// Their other operands that are defined in the map.
  SetVector<Value> parts;
};
} // namespace

static std::optional<SparseSum> matchSparseSum(Value result, MapOp map) {
  auto reduce = result.getDefiningOp<BatchReduceOp>();
  auto type = dyn_cast<RankedTensorType>(result.getType());
  if (!reduce || reduce.getKind() != BatchReduceKind::Sum || !type ||
      !type.hasStaticShape() || !type.getElementType().isIntOrFloat() ||
      type.getElementType().isInteger(1))
    return std::nullopt;

  SparseSum sum;
  double numElements = 0;
  for (Value table = reduce.getInput(); !isZeros(table);) {
    Operation *op = table.getDefiningOp();
    OpOperand *next = op ? getTable(op) : nullptr;
    if (!next || op->getBlock() != map.getBody() || !table.hasOneUse() ||
        table.getType() != type)
      return std::nullopt;
    for (OpOperand &operand : op->getOpOperands()) {
      if (&operand == next)
        continue;
      ArrayRef<int64_t> shape = getExampleShape(operand.get().getType());
      numElements += llvm::is_contained(shape, 0)
                         ? INFINITY
                         : cost::estimateCount(shape, INFINITY);
      if (operand.get().getParentBlock() == map.getBody())
        sum.parts.insert(operand.get());
    }
    sum.updates.insert(sum.updates.begin(), op);
    table = next->get();
  }
  if (sum.parts.empty() ||
      numElements * cost::kTableElementsPerUpdate > type.getNumElements())
    return std::nullopt;
  return sum;
}

/// Builds `update` on `total`, with the operands that `example` gives.
static Value buildAddition(FormulaBuilder &b, Operation *update, Value total,
                           IRMapping &example) {
  Operation *copy = b.clone(*update, example);
  copy->setOperand(getTable(update)->getOperandNumber(), total);
  if (isa<ScatterWindowsOp>(copy))
    return copy->getResult(0);

  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPoint(copy);
  Value part = copy->getOperand(0);
  if (auto slice = dyn_cast<tensor::InsertSliceOp>(copy)) {
    Value old = tensor::ExtractSliceOp::create(
        b, slice.getSourceType(), total, slice.getMixedOffsets(),
        slice.getMixedSizes(), slice.getMixedStrides());
    SmallVector maps(2, b.getMultiDimIdentityMap(getRank(part)));
    part = b.structured(part, old, maps, [](ArrayRef<Scalar> x) {
      return Scalars{x[0] + x[1]};
    })[0];
  } else {
    Value old =
        tensor::ExtractOp::create(b, total, copy->getOperands().drop_front(2));
    part = (b.wrap(old) + b.wrap(part)).getValue();
  }
  copy->setOperand(0, part);
  return copy->getResult(0);
}

/// Adds `count` examples to `total`. `stacks` has them for each part of `sum`.
static Value buildTotal(FormulaBuilder &b, const SparseSum &sum, Value total,
                        OpFoldResult count,
                        const DenseMap<Value, Value> &stacks) {
  auto addExample = [&](Scalar index, ArrayRef<Scalar> totals) -> Scalars {
    IRMapping example;
    for (Value part : sum.parts)
      example.map(part, buildExample(b, b.getLoc(), stacks.at(part), 0,
                                     index.getValue(), part.getType()));
    Value next = totals[0].getValue();
    for (Operation *update : sum.updates)
      next = buildAddition(b, update, next, example);
    return {b.wrap(next)};
  };
  return b.loop(0, b.wrap(count), b.wrap(total), addExample)[0].getValue();
}

/// Builds a copy of `map` that gives its results but for `sums`, and then
/// stacks `parts`.
static MapOp buildRest(MapOp map, ArrayRef<unsigned> sums, ValueRange parts) {
  SmallVector<Value> yielded;
  SmallVector<Type> types;
  SmallVector<BatchAxis> outAxes;
  for (auto [position, value, type] :
       llvm::enumerate(map.getYieldedValues(), map.getResultTypes())) {
    if (llvm::is_contained(sums, position))
      continue;
    yielded.push_back(value);
    types.push_back(type);
    outAxes.push_back(map.getOutAxis(position));
  }
  for (Value part : parts) {
    yielded.push_back(part);
    types.push_back(
        getBatchedType(part.getType(), 0, map.getStaticBatchSize()));
    outAxes.push_back(0);
  }

  ImplicitLocOpBuilder builder(map.getLoc(), map);
  auto rest = MapOp::create(
      builder, types, map.getInputs(),
      llvm::map_to_vector(llvm::seq(map.getNumOperands()),
                          [&](unsigned at) { return map.getInAxis(at); }),
      outAxes);
  rest.setAxisSizeAttr(map.getAxisSizeAttr());
  setSchedule(rest, getSchedule(map));
  IRMapping copies;
  map.getRegion().cloneInto(&rest.getRegion(), copies);
  rest.getBody()->getTerminator()->setOperands(llvm::map_to_vector(
      yielded, [&](Value value) { return copies.lookupOrDefault(value); }));
  eraseDeadOps(rest.getRegion());
  return rest;
}

MapOp codegen::scatterSums(MapOp map) {
  llvm::MapVector<unsigned, SparseSum> sums;
  SetVector<Value> parts;
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues()))
    if (std::optional<SparseSum> sum = matchSparseSum(value, map))
      parts.insert_range((sums[position] = *sum).parts);
  if (sums.empty() || map.getStaticBatchSize() == 0)
    return map;
  double bytes = 0;
  for (Value part : parts)
    bytes += estimateBytes(part);
  int64_t step = std::max(cost::kMaxPartialBytes / bytes, 1.0);

  SmallVector<unsigned> positions(llvm::make_first_range(sums));
  OwningOpRef<MapOp> rest = buildRest(map, positions, parts.getArrayRef());
  IRRewriter rewriter(map);
  MapOp piece;
  OpFoldResult count;
  DenseMap<Value, Value> stacks;
  auto buildPiece = [&](OpFoldResult offset, OpFoldResult size) {
    piece = buildChunk(rewriter, *rest, offset, count = size);
    SmallVector<Value> results = piece.getResults();
    for (Value part : llvm::reverse(parts))
      stacks[part] = results.pop_back_val();
    for (unsigned position : positions)
      results.insert(results.begin() + position, Value());
    return results;
  };
  auto add = [&](unsigned position, Value total) {
    FormulaBuilder b(map.getLoc(), rewriter);
    return buildTotal(b, sums[position], total, count, stacks);
  };
  replaceWithPieces(rewriter, map, rewriter.getIndexAttr(step), buildPiece,
                    {positions, add});
  return piece;
}
