//===- ContractionKernel.cpp - The tasks of a contraction -----------------===//
//
// A task goes through each segment of the depth in blocks. For each it packs
// rhs, and then covers the result with tiles.
//
//===----------------------------------------------------------------------===//

#include "CPU/ContractionPacking.h"
#include "CPU/ContractionTile.h"

using namespace vmap::runtime;

namespace {
template <typename T, int VectorBytes>
class Kernel {
  /// AVX-512 has twice as many registers.
  static constexpr int kPanelVectors = VectorBytes == 64 ? 4 : 2;
  using S = Simd<T, VectorBytes>;
  static constexpr int64_t kLanes = S::kLanes;
  static constexpr int64_t kPanel = kLanes * kPanelVectors;
  static constexpr int kNarrowColumns = kLanes / 4;

public:
  VMAP_INLINE static void run(void *plan, int64_t begin, int64_t end) {
    Kernel kernel(*static_cast<Contraction *>(plan));
    Corner corner = kernel.plan.getCorner(begin);
    for (int64_t task = begin; task < end; ++task)
      kernel.runTask(std::exchange(corner, kernel.getNext(corner)));
    vmapFree(kernel.packed);
    vmapFree(kernel.block.lhsRows);
    if (kernel.block.partial)
      vmapFree(kernel.block.partial);
    if (kernel.totals)
      vmapFree(kernel.totals);
  }

private:
  template <typename U>
  static U *allocate(int64_t count) {
    return static_cast<U *>(vmapAllocate(count * sizeof(U)));
  }

  VMAP_INLINE explicit Kernel(const Contraction &plan)
      : plan(plan), packed(allocate<T>(plan.depthBlock * plan.columnBlock)) {
    block.lhsRows = allocate<int64_t>(2 * (plan.rowBlock + plan.columnBlock) +
                                      3 * plan.depthBlock + kGroupedSteps);
    block.resultRows = block.lhsRows + plan.rowBlock;
    block.rhsColumns = block.resultRows + plan.rowBlock;
    block.resultColumns = block.rhsColumns + plan.columnBlock;
    block.lhsSteps = block.resultColumns + plan.columnBlock;
    block.rhsSteps = block.lhsSteps + plan.depthBlock;
    rhsLoads = block.rhsSteps + plan.depthBlock;

    // A tile writes its spare row too.
    block.partialStride = plan.columnBlock;
    if (plan.depthBlock < plan.segment || plan.isVeryDeep())
      block.partial = allocate<T>((plan.rowBlock + 1) * plan.columnBlock);
    if (plan.isVeryDeep())
      totals = allocate<double>(plan.rowBlock * plan.columnBlock);
  }

  VMAP_INLINE Corner getNext(Corner corner) const {
    auto [product, row, column] = corner;
    if (column + plan.columnBlock < plan.columns.extent)
      return {product, row, column + plan.columnBlock};
    if (row + plan.rowBlock < plan.rows.extent)
      return {product, row + plan.rowBlock, 0};
    return {product + 1, 0, 0};
  }

  VMAP_INLINE void runTask(Corner corner) {
    selectRows(corner.row);
    selectColumns(corner.column);

    for (int64_t step = 0; step < plan.depth.extent;) {
      selectSteps(corner.product, step);
      numPlainColumns = countPlainColumns();
      packPanels<S, kPanel>(block, numPlainColumns, numPanelColumns,
                            columnStride, packed);
      packLeftoverColumns();
      step += block.numSteps;
      if (step < plan.depth.extent)
        lookAheadTo(corner, step);
      else
        lookAheadTo(getNext(corner), 0);
      multiplyBlock();
      if (totals && step == getSegmentEnd(firstStep))
        addToTotals();
    }
    if (totals)
      storeTotals();
  }

  VMAP_INLINE int64_t getSegmentEnd(int64_t step) const {
    return std::min(step - step % plan.segment + plan.segment,
                    plan.depth.extent);
  }

  VMAP_INLINE void addToTotals() {
    bool isFirst = firstStep < plan.segment;
    for (int64_t row = 0; row < block.numRows; ++row) {
      const T *sums = block.getPartial(row, 0);
      double *rowTotals = totals + row * plan.columnBlock;
      for (int64_t i = 0, end = block.numColumns; i < end; ++i)
        rowTotals[i] = isFirst ? sums[i] : rowTotals[i] + sums[i];
    }
  }

  VMAP_INLINE void storeTotals() {
    for (int64_t row = 0; row < block.numRows; ++row)
      for (int64_t i = 0; i < block.numColumns; ++i) {
        T &result =
            block.result[block.resultRows[row] + block.resultColumns[i]];
        double total = totals[row * plan.columnBlock + i];
        result = plan.overwrite ? total : result + total;
      }
  }

  /// The offsets in the tables of steps count from that of `origin`.
  VMAP_INLINE void selectProduct(int64_t product, int64_t origin) {
    auto getOffset = [&](Operand operand) {
      return plan.batch.getOffset(operand, product) +
             plan.depth.getOffset(operand, origin);
    };
    int64_t rhsOffset = getOffset(kRhs);
    block.lhs = static_cast<const T *>(plan.lhs) + getOffset(kLhs);
    block.rhs = static_cast<const T *>(plan.rhs) + rhsOffset;
    block.result =
        static_cast<T *>(plan.result) + plan.batch.getOffset(kResult, product);
    block.lastRhsOffset = plan.lastRhsOffset - rhsOffset;
  }

  VMAP_INLINE void selectRows(int64_t first) {
    if (std::exchange(firstRow, first) == first)
      return;
    block.numRows = std::min(plan.rowBlock, plan.rows.extent - first);
    plan.rows.getOffsets(kLhs, first, block.numRows, block.lhsRows);
    plan.rows.getOffsets(kResult, first, block.numRows, block.resultRows);
  }

  VMAP_INLINE void selectColumns(int64_t first) {
    if (std::exchange(firstColumn, first) == first)
      return;
    int64_t count = std::min(plan.columnBlock, plan.columns.extent - first);
    block.numColumns = numPanelColumns = count;
    plan.columns.getOffsets(kRhs, first, count, block.rhsColumns);
    plan.columns.getOffsets(kResult, first, count, block.resultColumns);

    // A narrow tile stores its sums one by one, which a long depth pays for.
    if (count % kLanes <= kNarrowColumns && plan.rowBlock >= kLanes &&
        plan.depthBlock >= 4 * kLanes && plan.depth.isContiguous(kLhs))
      numPanelColumns -= count % kLanes;

    for (numRunColumns = 0; numRunColumns < numPanelColumns;) {
      int64_t width = std::min(kPanel, numPanelColumns - numRunColumns);
      if (!areConsecutive(block.rhsColumns + numRunColumns, width))
        break;
      numRunColumns += width;
    }
    for (numDenseColumns = 0;
         numDenseColumns + kLanes <= count &&
         areConsecutive(block.resultColumns + numDenseColumns, kLanes);)
      numDenseColumns += kLanes;
  }

  /// A tile reads whole vectors, so those of a last, narrow panel must not go
  /// past the end of rhs.
  VMAP_INLINE int64_t countPlainColumns() const {
    int64_t numIdleLanes = -numRunColumns & (kLanes - 1);
    bool fits =
        numIdleLanes == 0 ||
        greatestStep + block.rhsColumns[numRunColumns - 1] + numIdleLanes <=
            block.lastRhsOffset;
    return fits ? numRunColumns : numRunColumns - numRunColumns % kPanel;
  }

  VMAP_INLINE void selectSteps(int64_t product, int64_t first) {
    firstStep = first;
    int64_t end = getSegmentEnd(first);
    block.numSteps = std::min(plan.depthBlock, end - first);
    block.resumes = first % plan.segment > 0;
    block.pauses = first + block.numSteps < end || totals;
    block.accumulates = first >= plan.segment || !plan.overwrite;

    // The tables are the same from each step of the outermost loop on.
    int64_t phase = first % period;
    selectProduct(product, first - phase);
    if (std::exchange(firstListedStep, phase) != phase ||
        block.numSteps > numListedSteps)
      listSteps();
    block.numGroupedSteps = std::min(
        numGroupedSteps, block.numSteps - block.numSteps % kGroupedSteps);
  }

  VMAP_INLINE void listSteps() {
    int64_t first = firstListedStep, count = numListedSteps = block.numSteps;
    plan.depth.getOffsets(kLhs, first, count, block.lhsSteps);
    plan.depth.getOffsets(kRhs, first, count, block.rhsSteps);
    greatestStep = block.rhsSteps[0];
    for (int64_t step = 1; step < count; ++step)
      greatestStep = std::max(greatestStep, block.rhsSteps[step]);
    numGroupedSteps = plan.depth.isContiguous(kLhs) ? count : 0;
    while (numGroupedSteps + kGroupedSteps <= count &&
           areConsecutive(block.lhsSteps + numGroupedSteps, kGroupedSteps))
      numGroupedSteps += kGroupedSteps;
    listLoads();
  }

  /// Lists a cache line for each step: those that packing a few columns reads.
  VMAP_INLINE void listLoads() {
    const int64_t *steps = block.rhsSteps;
    int64_t first = steps[0], stride = columnStride;
    for (int64_t step = 0, end = block.numSteps; step < end; ++step) {
      int64_t lane = std::abs(stride) > 2 ? step % kLanes : 0;
      rhsLoads[step] = steps[step - lane] - first + lane * stride;
    }
    // A tile that starts within the first group reads past the end.
    std::fill_n(rhsLoads + block.numSteps, kGroupedSteps, 0);
  }

  /// Says which block of rhs is packed next, on the guess that it is laid out
  /// as this one is.
  VMAP_INLINE void lookAheadTo(Corner corner, int64_t step) {
    nextRhs = static_cast<const T *>(plan.rhs) +
              plan.batch.getOffset(kRhs, corner.product) +
              plan.columns.getOffset(kRhs, corner.column) +
              plan.depth.getOffset(kRhs, step);
    fetchedStep = 0;
    numFetchedColumns =
        corner.product < plan.batch.extent ? 0 : block.numColumns;
  }

  /// A tile hides the wait for memory. So the first ones fetch the next block
  /// of rhs, and the others a row of lhs for the next row of tiles.
  VMAP_INLINE Lookahead<T> takeLookahead(int64_t nextRow, int64_t column) {
    if (numFetchedColumns >= block.numColumns) {
      int64_t row = nextRow + column / kPanel % kTileRows;
      return {block.lhs + block.lhsRows[std::min(row, block.numRows - 1)],
              block.lhsSteps};
    }
    int64_t offset = block.rhsColumns[numFetchedColumns] - block.rhsColumns[0];
    Lookahead<T> ahead = {nextRhs + offset, rhsLoads + fetchedStep};
    // A tile takes one step of each group, and the next tiles the others.
    if (block.numGroupedSteps == 0 || ++fetchedStep == kGroupedSteps) {
      fetchedStep = 0;
      numFetchedColumns += columnStride == 1 ? kCacheLine / sizeof(T) : kLanes;
    }
    return ahead;
  }

  VMAP_INLINE void packLeftoverColumns() {
    T *target = packed + numPanelColumns * block.numSteps;
    int64_t count = block.numColumns - numPanelColumns;
    for (int64_t i = 0; i < count; ++i) {
      const T *column = block.rhs + block.rhsColumns[numPanelColumns + i];
      for (int64_t step = 0; step < block.numSteps; ++step)
        target[step * count + i] = column[block.rhsSteps[step]];
    }
  }

  /// Narrow tiles follow close behind the others, while lhs is in the cache.
  VMAP_INLINE void multiplyBlock() {
    int64_t numLeftover = block.numColumns - numPanelColumns;
    for (int64_t row = 0, narrowRow = 0; row < block.numRows;) {
      row += multiplyRows(row, block.numRows - row);
      if constexpr (kNarrowColumns > 0)
        for (; numLeftover > 0 && narrowRow < row &&
               std::min(narrowRow + kLanes, block.numRows) <= row;
             narrowRow += kLanes)
          NarrowTile<S>(block, narrowRow)
              .template multiply<kNarrowColumns>(packed + numPanelColumns *
                                                              block.numSteps,
                                                 numPanelColumns, numLeftover);
    }
  }

  /// Computes some of the `rest` rows from `first` on, and returns how many.
  template <int Rows = kTileRows>
  VMAP_INLINE int64_t multiplyRows(int64_t first, int64_t rest) {
    // Two tiles of four rows are faster than one of six and one of two.
    if constexpr (Rows > 2)
      if (rest <= Rows - 2 || (Rows == 6 && (rest == 7 || rest == 8)))
        return multiplyRows<Rows - 2>(first, rest);

    int64_t numRows = std::min<int64_t>(Rows, rest);
    TileRow<S, Rows> tiles(block, first, numRows);
    for (int64_t column = 0; column < numPanelColumns; column += kPanel) {
      int64_t count = std::min(kPanel, numPanelColumns - column);
      T *panel = packed + column * block.numSteps;
      bool isDense = column + count <= numDenseColumns;
      if (first == 0 && column < numPlainColumns)
        tiles.template multiplyPanel<kPanelVectors, /*Packs=*/true>(
            panel, column, count, isDense, {});
      else
        tiles.template multiplyPanel<kPanelVectors>(
            panel, column, count, isDense,
            takeLookahead(first + numRows, column));
    }
    return numRows;
  }

  const Contraction &plan;
  ContractionBlock<T> block = {};
  T *packed;
  /// From one column of rhs to the next, in most places.
  const int64_t columnStride = plan.columns.getOffset(kRhs, 1);
  /// The steps of the depth in one of its outermost loop.
  const int64_t period = plan.depth.getInnerExtent();
  /// The sums of the segments so far, if the contraction is very deep.
  double *totals = nullptr;
  /// What the tables of the block were last made for.
  int64_t firstRow = -1, firstColumn = -1, firstListedStep = -1,
          numListedSteps = 0;
  int64_t firstStep = 0, numGroupedSteps = 0;
  /// The greatest of the block's offsets for a step in rhs.
  int64_t greatestStep = 0;
  /// How many of the first columns go into panels, make panels as they lie in
  /// rhs, are packed by the first tiles, and make whole vectors of the result.
  int64_t numPanelColumns = 0, numRunColumns = 0, numPlainColumns = 0,
          numDenseColumns = 0;

  const T *nextRhs = nullptr;
  int64_t *rhsLoads;
  int64_t numFetchedColumns = 0, fetchedStep = 0;
};
} // namespace

template <typename T>
Task vmap::runtime::getContractionKernel() {
  return Dispatch<Kernel, T>::get();
}

template Task vmap::runtime::getContractionKernel<float>();
template Task vmap::runtime::getContractionKernel<double>();
