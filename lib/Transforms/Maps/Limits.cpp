//===- Limits.cpp - Programs that are too large to batch ------------------===//

#include "Transforms/Maps/Maps.h"

#include "IR/BatchTypes.h"

using namespace mlir;
using namespace mlir::vmap;

/// As in NumPy.
static constexpr int64_t kMaxRank = 64;
/// The analyses recurse over regions.
static constexpr int64_t kMaxDepth = 200;
/// More than any machine can address, and so far below 2^63 that no size or
/// offset in bytes overflows.
static constexpr double kMaxElements = double(int64_t(1) << 48);

namespace {
/// What the regions around an op add up to.
struct Nesting {
  int64_t depth = 0;
  int64_t numMaps = 0;
  double numExamples = 1;
};
} // namespace

static LogicalResult checkValue(Value value, const Nesting &nesting) {
  ArrayRef<int64_t> shape = isa<RankedTensorType>(value.getType())
                                ? getExampleShape(value.getType())
                                : ArrayRef<int64_t>();
  if (int64_t rank = shape.size() + nesting.numMaps; rank > kMaxRank)
    return emitError(value.getLoc())
           << "this value would have rank " << rank
           << " when batched, but the limit is " << kMaxRank;
  double count = nesting.numExamples;
  for (int64_t extent : shape)
    count *= std::max<int64_t>(extent, 1);
  if (count > kMaxElements)
    return emitError(value.getLoc())
           << "this " << value.getType()
           << " would have more than 2^48 elements when batched";
  return success();
}

LogicalResult vmap::checkLimits(Operation *root) {
  SmallVector<std::pair<Operation *, Nesting>> pending = {{root, {}}};
  while (!pending.empty()) {
    auto [op, nesting] = pending.pop_back_val();
    auto check = [&nesting = nesting](ValueRange values) {
      return nesting.numMaps == 0 || llvm::all_of(values, [&](Value value) {
               return succeeded(checkValue(value, nesting));
             });
    };
    if (!check(op->getResults()))
      return failure();
    if (auto map = dyn_cast<MapOp>(op)) {
      ++nesting.numMaps;
      nesting.numExamples *= std::max<int64_t>(map.getStaticBatchSize(), 1);
    }
    if (nesting.numMaps > 0 && op->getNumRegions() > 0 &&
        ++nesting.depth > kMaxDepth)
      return emitError(op->getLoc())
             << "regions nest more than " << kMaxDepth << " deep here";
    for (Region &region : op->getRegions()) {
      if (!check(region.getArguments()))
        return failure();
      for (Operation &nested : region.getOps())
        pending.emplace_back(&nested, nesting);
    }
  }
  return success();
}
