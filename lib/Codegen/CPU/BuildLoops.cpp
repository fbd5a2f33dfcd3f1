//===- BuildLoops.cpp - The loops of one structured op --------------------===//
//
//   scf.forall (%row) in (64)                  // where threads may pay
//     scf.for %column {vmap.lanes = 16}        // any one loop
//       %sum = scf.for %k iter_args(%partial)  // reductions stay in registers
//       memref.store %sum
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/LoopOrder.h"
#include "Codegen/CPU/Nests.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Lanes.h"
#include "Codegen/Utils/Loops.h"
#include "IR/Scalar.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
class NestBuilder : LoopOrder {
public:
  NestBuilder(ImplicitLocOpBuilder &builder, LoopOrder order)
      : LoopOrder(std::move(order)), builder(builder) {}

  void joinDenseRows();
  void build();

private:
  using Values = SmallVector<Value>;

  bool mayGainFromThreads();
  bool walksDownColumns(size_t depth) const;

  Value getValue(OpFoldResult index) {
    return getValueOrCreateConstantIndexOp(builder, builder.getLoc(), index);
  }
  Value getIndex(int64_t index) {
    return getValue(builder.getIndexAttr(index));
  }
  Values buildFor(size_t depth, const Point &point, ValueRange carries,
                  function_ref<Values(const Point &, ValueRange)> buildInner);
  OpFoldResult buildBlockSize(size_t depth);
  void buildIndependent(size_t depth, const Point &point);
  void buildBands(size_t depth, const Point &point);
  void buildShortRow(size_t depth, const Point &point);
  Values buildReductions(size_t depth, const Point &point, ValueRange outputs);

  ImplicitLocOpBuilder &builder;
  bool isBanded = false;
};
} // namespace

/// for %row < %m { for %i < %n }  ->  for %row < 1 { for %i < %m * %n }
///
/// Rows of a dynamic length may turn out short, and to lie end to end in every
/// operand. The vectors then go across their ends.
void NestBuilder::joinDenseRows() {
  if (loops.size() < 2 || simdLoop != loops.size() - 1 ||
      isa<Attribute>(loops.back().extent) || op.hasIndexSemantics() ||
      loops.back().isReduction)
    return;
  // Threads need the outer loops, unless they share a SIMD loop among them.
  if (!op->getParentOfType<scf::ForallOp>() &&
      (loops.size() > 2 || isa<Attribute>(loops.front().extent)))
    return;
  Loop &inner = loops.back();
  for (Loop &outer : llvm::reverse(llvm::drop_end(loops))) {
    Scalar length(builder, getValue(inner.extent));
    Scalar isDense(builder, arith::ConstantIntOp::create(builder, 1, 1));
    for (auto [big, small] : llvm::zip(outer.strides, inner.strides))
      isDense = isDense & (Scalar(builder, getValue(big)) ==
                           Scalar(builder, getValue(small)) * length);
    Scalar rows(builder, getValue(outer.extent));
    inner.extent = select(isDense, rows * length, length).getValue();
    outer.extent = select(isDense, 1, rows).getValue();
  }
}

SmallVector<Value> NestBuilder::buildFor(
    size_t depth, const Point &point, ValueRange carries,
    function_ref<Values(const Point &, ValueRange)> buildInner) {
  Value zero = getIndex(0), one = getIndex(1);
  auto loop = scf::ForOp::create(
      builder, zero, getValue(loops[depth].extent), one, carries,
      [&](OpBuilder &, Location, Value index, ValueRange partial) {
        scf::YieldOp::create(
            builder,
            buildInner(advance(builder, point, loops[depth], index), partial));
      });
  if (depth == simdLoop)
    markForSimd(loop, lanes);
  return loop.getResults();
}

SmallVector<Value> NestBuilder::buildReductions(size_t depth,
                                                const Point &point,
                                                ValueRange outputs) {
  if (depth == loops.size())
    return nest.buildBody(builder, point, outputs);
  auto buildInner = [&](const Point &inner, ValueRange partial) {
    if (depth != simdLoop || depth + 1 == loops.size())
      return buildReductions(depth + 1, inner, partial);
    // Lanes need their carries to be combined only once in an iteration.
    SmallVector<Operation *> combiners = nest.getCombiners();
    Values own = buildReductions(
        depth + 1, inner,
        llvm::map_to_vector(combiners, [&](Operation *combiner) {
          return buildNeutral(builder, combiner);
        }));
    for (auto [combiner, before, total] : llvm::zip(combiners, partial, own))
      total = buildCombiner(builder, combiner, before, total);
    return own;
  };
  return buildFor(depth, point, outputs, buildInner);
}

/// Unrolls the loop at `depth`, so that the lanes around it can store whole
/// vectors.
void NestBuilder::buildShortRow(size_t depth, const Point &point) {
  SmallVector<Values> rows(op.getNumDpsInits());
  for (int64_t column : llvm::seq(loops[depth].getExtentOr(0))) {
    Point inner = advance(builder, point, loops[depth], getIndex(column));
    for (auto [row, element] :
         llvm::zip(rows, buildReductions(depth + 1, inner,
                                         nest.loadOutputs(builder, inner))))
      row.push_back(element);
  }
  for (auto [row, buffer, offset] :
       llvm::zip(rows, llvm::drop_begin(nest.buffers, numInputs),
                 llvm::drop_begin(point.offsets, numInputs))) {
    Value whole = vector::FromElementsOp::create(
        builder, VectorType::get(row.size(), row.front().getType()), row);
    vector::StoreOp::create(builder, whole, buffer, offset);
  }
}

/// Returns whether lanes at `depth` would reduce many long rows, and so leave
/// each after a few cache lines.
bool NestBuilder::walksDownColumns(size_t depth) const {
  auto isFar = [](OpFoldResult stride) {
    return getConstantIntValue(stride).value_or(INT64_MAX) >=
           cost::kMinBandedRow;
  };
  return depth + 1 == countIndependent() && depth + 2 == loops.size() &&
         isFar(loops[depth].extent) &&
         loops.back().getExtentOr(INT64_MAX) > 2 * cost::kRowsPerBand &&
         llvm::any_of(llvm::zip(loops[depth].strides, loops.back().strides),
                      [&](auto steps) {
                        return isOneInteger(std::get<0>(steps)) &&
                               isFar(std::get<1>(steps));
                      });
}

/// for %column { for %row }
///   ->  for %band { for %column { for %row in %band } }
///
/// The terms keep their order.
void NestBuilder::buildBands(size_t depth, const Point &point) {
  llvm::SaveAndRestore rows(loops.back().extent);
  Scalar numRows(builder, getValue(rows.get()));
  // With no rows, the outputs still get their initial values.
  auto bands =
      scf::ForOp::create(builder, getIndex(0), max(numRows, 1).getValue(),
                         getIndex(cost::kRowsPerBand));
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(bands.getBody());
  Scalar first(builder, bands.getInductionVar());
  loops.back().extent = min(numRows - first, cost::kRowsPerBand).getValue();
  Point start = advance(builder, point, loops.back(), first.getValue());
  buildFor(depth, start, {}, [&](const Point &column, ValueRange) {
    Values outputs;
    for (auto [initial, buffer, offset] : llvm::zip(
             nest.initialValues, llvm::drop_begin(nest.buffers, numInputs),
             llvm::drop_begin(column.offsets, numInputs))) {
      Value soFar = memref::LoadOp::create(builder, buffer, offset);
      outputs.push_back(
          initial ? arith::SelectOp::create(builder, (first == 0).getValue(),
                                            initial, soFar)
                  : soFar);
    }
    nest.storeOutputs(builder, column,
                      buildReductions(depth + 1, column, outputs));
    return Values();
  });
}

void NestBuilder::buildIndependent(size_t depth, const Point &point) {
  if (depth == simdLoop && isBanded)
    return buildBands(depth, point);
  if (depth < loops.size() && !loops[depth].isReduction) {
    buildFor(depth, point, {}, [&](const Point &inner, ValueRange) {
      if (depth == simdLoop && writesShortRows(depth))
        buildShortRow(depth + 1, inner);
      else
        buildIndependent(depth + 1, inner);
      return Values();
    });
    return;
  }
  nest.storeOutputs(
      builder, point,
      buildReductions(depth, point, nest.loadOutputs(builder, point)));
}

/// Inside a parallel loop, threads are free only as that loop ends, or if it is
/// short. An op is then worth more code only if one example may make it large.
bool NestBuilder::mayGainFromThreads() {
  if (loops.empty() || loops.front().isReduction)
    return false;
  bool isNested = op->getParentOfType<scf::ForallOp>();
  bool mayBeLong = !isNested || hasOpenExamples();
  double round = cost::estimateRound(op);
  op->walk([&](memref::LoadOp) {
    round += cost::kTypicalLanes * cost::kOpsPerGatheredLane;
  });
  return countIterations(0, mayBeLong ? cost::kMinParallelOps : 1) * round >=
         cost::kMinParallelOps;
}

/// Builds how much of the SIMD loop at `depth` a task takes. Returns null if
/// that would be all.
OpFoldResult NestBuilder::buildBlockSize(size_t depth) {
  double inner =
      std::max(1.0, countIterations(depth + 1, cost::kTypicalExtent));
  int64_t least = lanes * llvm::PowerOf2Ceil(int64_t(
                              std::max(1.0, cost::kMinVectorsPerTask / inner)));
  if (loops[depth].getExtentOr(least + 1) <= least)
    return nullptr;
  if (!isBanded)
    return builder.getIndexAttr(least);

  // A narrow strip would undo what the bands are for.
  Value share = builder.createOrFold<arith::DivUIOp>(
      getValue(loops[depth].extent), getIndex(cost::kTasksPerThread * least));
  share = builder.createOrFold<arith::MinUIOp>(
      share, getIndex(cost::kMaxBandWidth / least));
  share = builder.createOrFold<arith::MaxUIOp>(share, getIndex(1));
  return getAsOpFoldResult(
      builder.createOrFold<arith::MulIOp>(share, getIndex(least)));
}

void NestBuilder::build() {
  Point point = nest.getOrigin();
  isBanded = simdLoop && walksDownColumns(*simdLoop);
  if (!mayGainFromThreads())
    return buildIndependent(0, point);

  // The outer loops become tasks, and blocks of the SIMD loop if those are few.
  SmallVector<OpFoldResult> counts;
  size_t depth = 0;
  int64_t numTasks = 1;
  for (; depth < loops.size() && !loops[depth].isReduction &&
         depth != simdLoop && numTasks < cost::kEnoughTasks;
       ++depth) {
    counts.push_back(loops[depth].extent);
    numTasks *= loops[depth].getExtentOr(cost::kEnoughTasks / 4);
  }
  OpFoldResult block;
  if (numTasks < cost::kEnoughTasks && depth == simdLoop &&
      !loops[depth].isReduction && (block = buildBlockSize(depth)))
    counts.push_back(countPieces(builder, loops[depth].extent, block));
  if (counts.empty())
    return buildIndependent(0, point);

  auto forall =
      scf::ForallOp::create(builder, counts, ValueRange(), std::nullopt);
  builder.setInsertionPointToStart(forall.getBody());
  for (size_t outer : llvm::seq(depth))
    point =
        advance(builder, point, loops[outer], forall.getInductionVar(outer));
  if (block) {
    Piece piece = getPiece(builder, loops[depth].extent, block,
                           forall.getInductionVar(depth));
    point = advance(builder, point, loops[depth], piece.offset);
    loops[depth].extent = piece.size;
  }
  buildIndependent(depth, point);
}

void vmap::codegen::buildLoops(ImplicitLocOpBuilder &builder,
                               const LoopNest &nest, int64_t vectorBits) {
  NestBuilder nestBuilder(builder, LoopOrder(nest, vectorBits));
  nestBuilder.joinDenseRows();
  nestBuilder.build();
}
