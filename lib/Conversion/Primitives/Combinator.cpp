//===- Combinator.cpp - Lowering primitives that take a body --------------===//

#include "Conversion/Combinator/Comparator.h"
#include "Conversion/Combinator/Elements.h"
#include "Conversion/Combinator/Sorter.h"
#include "Conversion/Combinator/WindowAccess.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace mlir::vmap;

/// Returns how many of the first elements along `axis` are used, if slices take
/// only those. That is how exporters spell top-k.
static OpFoldResult countWanted(SortOp op, Lowering &b, int64_t axis,
                                OpFoldResult length) {
  int64_t fixed = 1;
  Values varying;
  for (Operation *user : op->getUsers()) {
    if (isa<tensor::DimOp>(user))
      continue;
    auto slice = dyn_cast<tensor::ExtractSliceOp>(user);
    if (!slice || slice.getStaticOffsets()[axis] < 0 ||
        slice.getStaticStrides()[axis] != 1)
      return {};
    if (!slice.isDynamicSize(axis)) {
      fixed = std::max(fixed,
                       slice.getStaticOffset(axis) + slice.getStaticSize(axis));
      continue;
    }
    varying.push_back(slice.getDynamicSize(axis));
    if (slice.getStaticOffset(axis) > 0 ||
        !DominanceInfo().properlyDominates(varying.back(), op))
      return {};
  }
  if (op->use_empty())
    return {};
  if (varying.empty() && isa<Attribute>(length))
    return b.getIndexAttr(fixed);
  Scalar count = b.constant(fixed, b.getIndexType());
  for (Value size : varying)
    count = max(count, b.wrap(size));
  return min(count, b.wrap(length)).getValue();
}

static Values lowerSort(SortOp op, Lowering &b) {
  int64_t axis = getLineAxis(op);
  OpFoldResult length = b.getResultSizes()[axis];
  OpFoldResult count = countWanted(op, b, axis, length);
  Comparator comparator(op);
  // The position on the batch axes of the line that is being built.
  ArrayRef<Scalar> batch;
  auto getKeys = [&](ArrayRef<Scalar> elements) {
    return comparator.buildKeys(b, elements, batch);
  };
  auto isBefore = [&](ArrayRef<Scalar> left, ArrayRef<Scalar> right) {
    return comparator.buildTest(b, left, right, batch);
  };
  Ordering ordering = {comparator.getKeyTypes(), getKeys, isBefore,
                       comparator.getTestSize(), comparator.isKeyTheElement()};
  if (comparator.hasIntegerKey())
    ordering.isBefore = nullptr;

  auto sort = [&](ArrayRef<Scalar> position, ArrayRef<Scalar> lines,
                  ArrayRef<Scalar> outputs) {
    batch = position.take_front(op.getBatchRank());
    auto fetch = [&](Scalar handle) {
      return ordering.isKeyEnough ? Scalars{comparator.orient(handle)}
                                  : readAll(b, lines, handle);
    };
    return sortLines(b, ordering, lines, length, count, outputs, fetch);
  };
  return mapLines(b, op, op.getInputs(), axis,
                  sortsInMemory(b, ordering, length), sort);
}

static bool isPlainSum(Block &body) {
  auto sum = body.back().getOperand(0).getDefiningOp<arith::AddFOp>();
  return sum && body.back().getNumOperands() == 1 &&
         llvm::is_contained(sum.getOperands(), body.getArgument(0)) &&
         llvm::is_contained(sum.getOperands(), body.getArgument(1));
}

// total = x[0]; y[0] = total; for i in 1..n: total = body(total, x[i]); ...
static Values lowerScan(ScanOp op, Lowering &b) {
  int64_t axis = getLineAxis(op);
  OpFoldResult size = b.getResultSizes()[axis];
  Scalar length = b.wrap(size);
  bool isSum = isPlainSum(*op.getBody());
  auto getPosition = [&](Scalar i) {
    return op.getReverse() ? length - 1 - i : i;
  };
  auto scan = [&](ArrayRef<Scalar> position, ArrayRef<Scalar> lines,
                  ArrayRef<Scalar> outputs) {
    ArrayRef<Scalar> batch = position.take_front(op.getBatchRank());
    auto read = [&](Scalar at) {
      return isSum ? Scalars{b.extract(lines[0].getValue(), at)}
                   : readAll(b, lines, at);
    };
    auto step = [&](Scalar i, ArrayRef<Scalar> carried) {
      Scalar at = getPosition(i);
      Scalars pair = join(carried.take_back(lines.size()), read(at));
      Scalars totals = isSum ? Scalars{pair[0] + pair[1]}
                             : inlineBody(b, *op.getBody(), join(pair, batch));
      return join(writeAll(b, totals, carried.take_front(lines.size()), at),
                  totals);
    };
    auto scanAll = [&] {
      Scalar at = getPosition(0);
      Scalars totals = read(at);
      Scalars results = b.loop(
          1, length, join(writeAll(b, totals, outputs, at), totals), step);
      results.truncate(lines.size());
      return results;
    };
    return isa<Value>(size) ? b.when(length > 0, scanAll, outputs) : scanAll();
  };
  return mapLines(b, op, op.getInputs(), axis, /*keepApart=*/false, scan);
}

void vmap::populateCombinatorLowerings(RewritePatternSet &patterns) {
  // A body keeps the rounding that its own ops ask for.
  addLowering(patterns, lowerSort, Fusing::Forbidden);
  addLowering(patterns, lowerScan, Fusing::Forbidden);
  addLowering(patterns, lowerScatterWindows, Fusing::Forbidden);
  addLowering(patterns, lowerGatherWindows);
}
