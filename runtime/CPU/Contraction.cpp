//===- Contraction.cpp - Cut a contraction into tasks ---------------------===//

#include "CPU/Contraction.h"
#include "CPU/Simd.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <unistd.h>

using namespace vmap::runtime;

/// Fewer multiplications than this are not worth waking a thread.
static constexpr int64_t kMinTaskWork = 1 << 18;
/// So few are not even worth a plan.
static constexpr int64_t kMaxTinyWork = 1 << 14;
/// A longer segment rounds worse, and a shorter one visits the result more.
static constexpr int64_t kMaxSegment = 1024;
/// It does not pay to pack rhs for so few rows, or if it has so few bytes.
static constexpr int64_t kMaxUnpackedRows = 3, kMaxUnpackedBytes = 16 << 10;
/// So few rows may go along the lanes, if their sums are at least so deep.
static constexpr int64_t kMaxSwappedRows = 32, kMinSwappedDepth = 256;

/// Returns whether lhs alone moves with the result's smallest step.
static bool runsAlongLhs(const VmapLoop *loops, int64_t numLoops) {
  const VmapLoop *innermost = nullptr;
  for (const VmapLoop *loop = loops; loop != loops + numLoops; ++loop) {
    if (loop->extent == 1 || !loop->resultStride ||
        (loop->lhsStride && loop->rhsStride))
      continue;
    if (!innermost ||
        std::abs(loop->resultStride) < std::abs(innermost->resultStride))
      innermost = loop;
  }
  return innermost && innermost->lhsStride;
}

/// If `swap` is set, the operand that is given as lhs goes along the lanes.
static Contraction groupLoops(const VmapLoop *loops, int64_t numLoops,
                              bool swap) {
  Contraction plan;
  for (int64_t i = numLoops - 1; i >= 0; --i) {
    VmapLoop loop = loops[i];
    if (loop.extent == 1)
      continue;
    if (swap)
      std::swap(loop.lhsStride, loop.rhsStride);
    plan.lastRhsOffset +=
        std::max<int64_t>(0, (loop.extent - 1) * loop.rhsStride);
    if (!loop.resultStride)
      plan.depth.append(loop);
    else if (!loop.lhsStride)
      plan.columns.insert(loop, kResult);
    else if (!loop.rhsStride)
      plan.rows.insert(loop, kResult);
    else
      plan.batch.insert(loop, kResult);
  }
  return plan;
}

/// Packing transposes an rhs that runs along the depth, as PyTorch's weights
/// do. A few rows are cheaper to pack, even though their sums are scattered.
static bool isBetterSwapped(const Contraction &plan) {
  return plan.rows.extent <= kMaxSwappedRows &&
         plan.columns.extent >= 4 * kMaxSwappedRows &&
         plan.depth.extent >= kMinSwappedDepth && plan.depth.isContiguous(kRhs);
}

/// Returns the least multiple of `unit` that cuts `extent` into `numBlocks`.
static int64_t getBlockSize(int64_t extent, int64_t numBlocks, int64_t unit) {
  return divideCeil(divideCeil(extent, numBlocks), unit) * unit;
}

/// Returns the size of the second-level cache.
static int64_t getCacheBytes() {
  // Asking runs `cpuid`, which is slow in a virtual machine.
  static std::atomic<int64_t> bytes = 0;
  if (bytes == 0)
    bytes =
        std::clamp<int64_t>(sysconf(_SC_LEVEL2_CACHE_SIZE), 256 << 10, 1 << 20);
  return bytes;
}

/// Returns the size of the least number of equal parts of `depth` that have at
/// most `most` steps.
static int64_t cutDepth(int64_t depth, int64_t most, int64_t elementSize) {
  if (depth <= most)
    return depth;
  return getBlockSize(depth, divideCeil(depth, most), kCacheLine / elementSize);
}

static bool needsPacking(const Contraction &plan, int64_t elementSize) {
  int64_t rowBytes = plan.columns.extent * elementSize;
  return plan.rows.numLoops > 1 || plan.depth.numLoops > 1 ||
         plan.isVeryDeep() || rowBytes % getVectorBytes() != 0 ||
         !plan.columns.isContiguous(kRhs) ||
         !plan.columns.isContiguous(kResult) ||
         (plan.rows.extent > kMaxUnpackedRows &&
          plan.depth.extent * rowBytes > kMaxUnpackedBytes);
}

static void chooseBlocks(Contraction &plan, int64_t elementSize) {
  constexpr int64_t kMaxRowBlock = 256 * kTileRows;
  // Rows of lhs that run along the depth stream from anywhere, so a block of
  // rhs can be deep and narrow, and leave the cache to the next one. Any others
  // take a cache line for each step, which several panels should then use.
  bool streams = std::abs(plan.depth.getOffset(kLhs, 1)) <= 2;
  int64_t packedSteps = getCacheBytes() / (streams ? 16 : 4) / kMaxPanelBytes;
  int64_t maxDepth = streams ? 4 * packedSteps : 128;
  plan.depthBlock = cutDepth(plan.segment, maxDepth, elementSize);

  int64_t panel = kMaxPanelBytes / elementSize;
  int64_t numPanels = divideCeil(plan.columns.extent, panel);
  int64_t columnBlocks = divideCeil(
      numPanels, std::clamp<int64_t>(packedSteps / plan.depthBlock, 1, 16));
  int64_t rowBlocks = divideCeil(plan.rows.extent, kMaxRowBlock);

  // More tasks for the threads. Each block of rows packs rhs again, so the
  // columns are cut first.
  if (int64_t numThreads = vmapCountThreads(); numThreads > 1) {
    int64_t wanted = divideCeil(4 * numThreads, plan.batch.extent);
    columnBlocks = std::max(columnBlocks,
                            std::min(numPanels, divideCeil(wanted, rowBlocks)));
    if (plan.rows.extent > panel)
      rowBlocks = std::max(rowBlocks, std::min(divideCeil(wanted, columnBlocks),
                                               plan.rows.extent / panel));
  }
  plan.columnBlock = getBlockSize(plan.columns.extent, columnBlocks, panel);
  plan.rowBlock = getBlockSize(plan.rows.extent, rowBlocks, kTileRows);
}

/// A sum of no terms.
template <typename T>
static void fillWithZeros(const VmapLoop *loops, int64_t numLoops, T *result) {
  if (numLoops == 0) {
    *result = 0;
    return;
  }
  for (int64_t i = 0, e = loops->resultStride ? loops->extent : 1; i < e; ++i)
    fillWithZeros(loops + 1, numLoops - 1, result + i * loops->resultStride);
}

/// Returns whether `loops` are the rows, columns and depth of a PlainProduct
/// that takes less time than to plan it would.
static bool isTiny(const VmapLoop *loops, int64_t numLoops,
                   int64_t elementSize) {
  if (numLoops != 3)
    return false;
  const VmapLoop &rows = loops[0], &columns = loops[1], &depth = loops[2];
  return !rows.rhsStride && rows.resultStride && !columns.lhsStride &&
         columns.rhsStride == 1 && columns.resultStride == 1 &&
         !depth.resultStride &&
         (columns.extent * elementSize & (getVectorBytes() - 1)) == 0 &&
         depth.extent > 0 && depth.extent <= kMaxSegment &&
         rows.extent * columns.extent * depth.extent <= kMaxTinyWork;
}

template <typename T>
static void planAndRun(const VmapLoop *loops, int64_t numLoops, const T *lhs,
                       const T *rhs, T *result, bool overwrite) {
  bool swap = runsAlongLhs(loops, numLoops);
  Contraction plan = groupLoops(loops, numLoops, swap);
  if (!plan.batch.extent || !plan.rows.extent || !plan.columns.extent)
    return;
  if (isBetterSwapped(plan)) {
    swap = !swap;
    plan = groupLoops(loops, numLoops, swap);
  }
  plan.lhs = swap ? rhs : lhs;
  plan.rhs = swap ? lhs : rhs;
  plan.result = result;
  plan.overwrite = overwrite;
  if (plan.depth.extent == 0) {
    if (overwrite)
      fillWithZeros(loops, numLoops, result);
    return;
  }

  plan.segment = cutDepth(plan.depth.extent, kMaxSegment, sizeof(T));
  bool packs = needsPacking(plan, sizeof(T));
  if (packs) {
    chooseBlocks(plan, sizeof(T));
  } else {
    plan.rowBlock = std::min(plan.rows.extent, 16 * kTileRows);
    plan.columnBlock = 2 * kMaxPanelBytes / sizeof(T);
  }
  int64_t numTasks = plan.batch.extent *
                     divideCeil(plan.rows.extent, plan.rowBlock) *
                     divideCeil(plan.columns.extent, plan.columnBlock);
  int64_t taskWork = plan.rowBlock *
                     std::min(plan.columnBlock, plan.columns.extent) *
                     plan.depth.extent;
  vmapParallelFor(numTasks, divideCeil(kMinTaskWork, taskWork),
                  packs ? getContractionKernel<T>() : getUnpackedKernel<T>(),
                  &plan);
}

template <typename T>
static void contract(const VmapLoop *loops, int64_t numLoops, const T *lhs,
                     const T *rhs, T *result, bool overwrite) {
  if (!isTiny(loops, numLoops, sizeof(T)))
    return planAndRun(loops, numLoops, lhs, rhs, result, overwrite);
  const VmapLoop &rows = loops[0], &columns = loops[1], &depth = loops[2];
  PlainProduct<T> product = {lhs,
                             rhs,
                             result,
                             rows,
                             depth,
                             columns.extent,
                             /*segment=*/depth.extent,
                             overwrite};
  multiplyUnpacked(product);
}

void vmapContractF32(const VmapLoop *loops, int64_t numLoops, const float *lhs,
                     const float *rhs, float *result, int64_t overwrite) {
  contract(loops, numLoops, lhs, rhs, result, overwrite);
}

void vmapContractF64(const VmapLoop *loops, int64_t numLoops, const double *lhs,
                     const double *rhs, double *result, int64_t overwrite) {
  contract(loops, numLoops, lhs, rhs, result, overwrite);
}
