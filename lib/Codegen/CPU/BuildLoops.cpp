//===- BuildLoops.cpp - The loops of one structured op --------------------===//
//
//   scf.forall (%row) in (64)                  // where threads may pay
//     scf.for %column {vmap.lanes = 16}        // any one loop
//       %sum = scf.for %k iter_args(%partial)  // reductions stay in registers
//       memref.store %sum
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/Nests.h"
#include "Codegen/Nest/LoopNest.h"
#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Lanes.h"
#include "Codegen/Utils/Loops.h"
#include "IR/Scalar.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns the loads in the body of `op` that `loop` moves by other steps than
/// from one element to the next.
static int64_t countGathers(linalg::LinalgOp op, const Loop &loop) {
  DenseSet<Value> moving;
  for (BlockArgument argument : op.getBlock()->getArguments())
    if (loop.moves(argument.getArgNumber()))
      moving.insert(argument);
  auto moves = [&](Value value) { return moving.contains(value); };

  int64_t count = 0;
  op.getBlock()->walk([&](Operation *nested) {
    auto index = dyn_cast<linalg::IndexOp>(nested);
    if (index ? loop.indexedDim != index.getDim()
              : llvm::none_of(nested->getOperands(), moves))
      return;
    moving.insert_range(nested->getResults());
    if (auto load = dyn_cast<memref::LoadOp>(nested))
      count += !loop.indexedDim ||
               llvm::any_of(load.getIndices().drop_back(), moves);
  });
  return count;
}

/// A loop over the rows of a chunk is as long as a few of them at least.
static int64_t guessExtent(const Loop &loop, int64_t otherwise) {
  auto extent = dyn_cast<Value>(loop.extent);
  auto rows = extent ? extent.getDefiningOp<affine::AffineApplyOp>() : nullptr;
  if (!rows || loop.isReduction)
    return loop.getExtentOr(otherwise);
  return std::max(otherwise,
                  cost::kRoundsPerRemainder *
                      rows.getMap().getResult(0).getLargestKnownDivisor());
}

namespace {
class NestBuilder {
public:
  NestBuilder(ImplicitLocOpBuilder &builder, const LoopNest &nest)
      : builder(builder), nest(nest), op(nest.op), loops(nest.loops),
        numInputs(op.getNumDpsInputs()) {}

  void chooseSimdLoop(int64_t vectorBits);
  void joinDenseRows();
  void build();

private:
  using Values = SmallVector<Value>;

  size_t countIndependent() const {
    return llvm::count_if(loops, [](const Loop &loop) { return !loop.isReduction; });
  }
  double countIterations(size_t from, int64_t dynamicExtent) const;
  bool writesShortRows(size_t depth) const;
  double estimateCost(size_t depth, int64_t numLanes);
  bool mayGainFromThreads();

  Value getValue(OpFoldResult index) {
    return getValueOrCreateConstantIndexOp(builder, builder.getLoc(), index);
  }
  Value getIndex(int64_t index) {
    return getValue(builder.getIndexAttr(index));
  }
  Values buildFor(size_t depth, const Point &point, ValueRange carries,
                  function_ref<Values(const Point &, ValueRange)> buildInner);
  void buildIndependent(size_t depth, const Point &point);
  bool walksDownColumns(size_t depth) const;
  void buildBands(size_t depth, const Point &point);
  void buildShortRow(size_t depth, const Point &point);
  Values buildReductions(size_t depth, const Point &point, ValueRange outputs);

  ImplicitLocOpBuilder &builder;
  const LoopNest &nest;
  linalg::LinalgOp op;
  SmallVector<Loop> loops;
  unsigned numInputs;
  std::optional<size_t> simdLoop;
  int64_t lanes = 1;
};
} // namespace

double NestBuilder::countIterations(size_t from, int64_t dynamicExtent) const {
  double count = 1;
  for (const Loop &loop : llvm::drop_begin(loops, from))
    count *= loop.getExtentOr(dynamicExtent);
  return count;
}

/// Returns whether each iteration of the loop at `depth` writes the next few
/// elements of each output, as for the channels of a pixel.
bool NestBuilder::writesShortRows(size_t depth) const {
  if (depth + 2 != countIndependent())
    return false;
  int64_t width = loops[depth + 1].getExtentOr(INT64_MAX);
  return width > 0 && width <= cost::kMaxShuffledStride &&
         cost::estimateRound(op) <= cost::kMaxOpsOfRepeatedBody &&
         llvm::all_of(llvm::seq<size_t>(numInputs, nest.buffers.size()), [&](size_t output) {
           Type element = getElementTypeOrSelf(nest.buffers[output]);
           return isLaneType(element) && !element.isInteger(1) &&
                  isOneInteger(loops[depth + 1].strides[output]) &&
                  isConstantIntValue(loops[depth].strides[output], width);
         });
}

/// A short reduction goes around the others, so that its lanes are combined only
/// once. A long one goes inside them, and through memory in order.
static bool isShortReduction(const Loop &loop) {
  return loop.isReduction && loop.getExtentOr(INT64_MAX) <= cost::kFullVectors;
}

/// Returns roughly the instructions for each element, with the loop at `depth`
/// in the lanes.
double NestBuilder::estimateCost(size_t depth, int64_t numLanes) {
  const Loop &loop = loops[depth];
  double termsPerOutput =
      std::max(1.0, countIterations(countIndependent(), cost::kTypicalExtent));
  double total =
      op.getBlock()->getOperations().size() + countGathers(op, loop) * numLanes;
  for (auto [operand, stride] : llvm::enumerate(loop.strides)) {
    int64_t step = numLanes == 1 ? 1 : getConstantIntValue(stride).value_or(-1);
    if (!nest.buffers[operand])
      continue;
    if (operand >= numInputs)
      total += (step == 0 || step == 1  ? 1
                : writesShortRows(depth) ? step : 2 * numLanes) / termsPerOutput;
    else
      total += step >= 0 && step <= cost::kMaxShuffledStride
                   ? std::max<int64_t>(step, 1)
                   : numLanes;
  }
  int64_t extent = std::max<int64_t>(1, loop.getExtentOr(cost::kTypicalExtent));
  double acrossLanes = loop.isReduction ? 2 * llvm::Log2_64(numLanes) : 0;
  if (isShortReduction(loop))
    acrossLanes *= extent / termsPerOutput;
  return (total * llvm::divideCeil(extent, numLanes) + acrossLanes) / extent;
}

void NestBuilder::chooseSimdLoop(int64_t vectorBits) {
  int64_t laneBits = 0;
  for (Type type : op.getBlock()->getArgumentTypes())
    laneBits = std::max(laneBits, getLaneBits(type));
  int64_t nativeLanes = vectorBits / laneBits;
  // Lanes along a sum set its order, which must not depend on the machine.
  int64_t comparedLanes = llvm::any_of(nest.getCombiners(), roundsByOrder) &&
                                  !loops.empty() && loops.back().isReduction
                              ? cost::getTargetForSums().vectorBits / laneBits
                              : nativeLanes;

  double best = std::numeric_limits<double>::infinity();
  for (auto [position, loop] : llvm::enumerate(loops)) {
    if (loop.isReduction && nest.getCombiners().empty())
      continue;
    if (!simdLoop)
      best = estimateCost(position, 1);
    if (double each = estimateCost(position, comparedLanes); each <= best) {
      best = each;
      simdLoop = position;
    }
  }
  if (!simdLoop)
    return;

  if (loops[*simdLoop].isReduction) {
    Loop chosen = loops[*simdLoop];
    loops.erase(&loops[*simdLoop]);
    simdLoop = isShortReduction(chosen) ? countIndependent() : loops.size();
    loops.insert(loops.begin() + *simdLoop, chosen);
    nativeLanes = comparedLanes;
  }
  int64_t extent = guessExtent(loops[*simdLoop], nativeLanes);
  lanes = std::min<int64_t>(nativeLanes, llvm::PowerOf2Ceil(std::max<int64_t>(
                                             extent, cost::kMinLanes)));
  // Several registers hide the latency of a reduction, or of a long formula.
  // For the two at once, the lanes of a sum may well be two registers already.
  bool isLong = cost::estimateRound(op) >= cost::kTypicalFunction;
  int64_t copies = loops.back().isReduction != isLong
                       ? cost::kMaxInterleave
                       : cost::kElementwiseInterleave;
  while (lanes < copies * nativeLanes && extent > 0 &&
         (extent % (2 * lanes) == 0 ||
          extent >= 2 * lanes * cost::kRoundsPerRemainder))
    lanes *= 2;
}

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
        depth + 1, inner, llvm::map_to_vector(combiners, [&](Operation *combiner) {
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
    for (auto [row, element] : llvm::zip(
             rows, buildReductions(depth + 1, inner, nest.loadOutputs(builder, inner))))
      row.push_back(element);
  }
  for (auto [row, buffer, offset] : llvm::zip(rows, llvm::drop_begin(nest.buffers, numInputs),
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
    return getConstantIntValue(stride).value_or(INT64_MAX) >= cost::kMinBandedRow;
  };
  return depth + 1 == countIndependent() && depth + 2 == loops.size() &&
         isFar(loops[depth].extent) &&
         loops.back().getExtentOr(INT64_MAX) > 2 * cost::kRowsPerBand &&
         llvm::any_of(llvm::zip(loops[depth].strides, loops.back().strides), [&](auto steps) {
           return isOneInteger(std::get<0>(steps)) && isFar(std::get<1>(steps));
         });
}

/// for %column { for %row }  ->  for %band { for %column { for %row in %band } }
///
/// The terms keep their order.
void NestBuilder::buildBands(size_t depth, const Point &point) {
  llvm::SaveAndRestore rows(loops.back().extent);
  Scalar numRows(builder, getValue(rows.get()));
  // With no rows, the outputs still get their initial values.
  auto bands = scf::ForOp::create(builder, getIndex(0), max(numRows, 1).getValue(),
                                  getIndex(cost::kRowsPerBand));
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(bands.getBody());
  Scalar first(builder, bands.getInductionVar());
  loops.back().extent = min(numRows - first, cost::kRowsPerBand).getValue();
  Point start = advance(builder, point, loops.back(), first.getValue());
  buildFor(depth, start, {}, [&](const Point &column, ValueRange) {
    Values outputs;
    for (auto [initial, buffer, offset] :
         llvm::zip(nest.initialValues, llvm::drop_begin(nest.buffers, numInputs),
                   llvm::drop_begin(column.offsets, numInputs))) {
      Value soFar = memref::LoadOp::create(builder, buffer, offset);
      outputs.push_back(initial ? arith::SelectOp::create(builder, (first == 0).getValue(), initial, soFar) : soFar);
    }
    nest.storeOutputs(builder, column, buildReductions(depth + 1, column, outputs));
    return Values();
  });
}

void NestBuilder::buildIndependent(size_t depth, const Point &point) {
  if (depth == simdLoop && walksDownColumns(depth))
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

/// Inside a parallel loop, threads are free only as that loop ends. Then only
/// an op that is large for certain is worth more code.
bool NestBuilder::mayGainFromThreads() {
  if (loops.empty() || loops.front().isReduction)
    return false;
  if (op->getParentOfType<scf::ForallOp>())
    return countIterations(0, /*dynamicExtent=*/1) >=
           cost::kMinNestedParallelSteps;
  return countIterations(0, /*dynamicExtent=*/cost::kMinParallelSteps) >=
         cost::kMinParallelSteps;
}

void NestBuilder::build() {
  Point point = nest.getOrigin();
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
  int64_t block = 0;
  if (numTasks < cost::kEnoughTasks && depth == simdLoop &&
      !loops[depth].isReduction) {
    double inner =
        std::max(1.0, countIterations(depth + 1, cost::kTypicalExtent));
    block = lanes * llvm::PowerOf2Ceil(int64_t(
                        std::max(1.0, cost::kMinVectorsPerTask / inner)));
    if (depth > 0 && loops[depth].getExtentOr(block + 1) <= block)
      block = 0;
    else
      counts.push_back(countPieces(builder, loops[depth].extent,
                                   builder.getIndexAttr(block)));
  }

  auto forall =
      scf::ForallOp::create(builder, counts, ValueRange(), std::nullopt);
  builder.setInsertionPointToStart(forall.getBody());
  for (size_t outer : llvm::seq(depth))
    point =
        advance(builder, point, loops[outer], forall.getInductionVar(outer));
  if (block) {
    Piece piece =
        getPiece(builder, loops[depth].extent, builder.getIndexAttr(block),
                 forall.getInductionVar(depth));
    point = advance(builder, point, loops[depth], piece.offset);
    loops[depth].extent = piece.size;
  }
  buildIndependent(depth, point);
}

void vmap::codegen::buildLoops(ImplicitLocOpBuilder &builder,
                               const LoopNest &nest, int64_t vectorBits) {
  NestBuilder nestBuilder(builder, nest);
  nestBuilder.chooseSimdLoop(vectorBits);
  nestBuilder.joinDenseRows();
  nestBuilder.build();
}
