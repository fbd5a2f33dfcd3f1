//===- ContractionUnpacked.cpp - Products too small or too thin to pack ---===//
//
// Packing and its tables pay only if many rows read a large rhs. These tiles
// read rhs where it lies, and add the same terms in the same order.
//
//===----------------------------------------------------------------------===//

#include "CPU/Contraction.h"
#include "CPU/Simd.h"

#include <algorithm>

using namespace vmap::runtime;

namespace {
template <typename T, int VectorBytes>
class Kernel {
  using S = Simd<T, VectorBytes>;
  using Vector = typename S::Vector;
  static constexpr int64_t kLanes = S::kLanes;
  /// The vectors of sums that leave registers for the operands.
  static constexpr int kNumSums = VectorBytes == 64 ? 24 : 12;

public:
  VMAP_INLINE static void run(void *closure, int64_t begin, int64_t end) {
    const auto &plan = *static_cast<Contraction *>(closure);
    const Kernel kernel(plan);
    for (int64_t task = begin; task < end; ++task) {
      Corner corner = plan.getCorner(task);
      auto getOffset = [&](Operand operand) {
        return plan.batch.getOffset(operand, corner.product) +
               plan.rows.getOffset(operand, corner.row) +
               plan.columns.getOffset(operand, corner.column);
      };
      kernel.multiplyRows(
          {static_cast<const T *>(plan.lhs) + getOffset(kLhs),
           static_cast<const T *>(plan.rhs) + getOffset(kRhs),
           static_cast<T *>(plan.result) + getOffset(kResult),
           std::min(plan.rowBlock, plan.rows.extent - corner.row),
           std::min(plan.columnBlock, plan.columns.extent - corner.column)});
    }
  }

private:
  /// What is left of a task.
  struct Block {
    const T *lhs, *rhs;
    T *result;
    int64_t numRows, numColumns;
  };

  VMAP_INLINE explicit Kernel(const Contraction &plan)
      : lhsRow(plan.rows.getOffset(kLhs, 1)),
        resultRow(plan.rows.getOffset(kResult, 1)),
        lhsStep(plan.depth.getOffset(kLhs, 1)),
        rhsStep(plan.depth.getOffset(kRhs, 1)), depth(plan.depth.extent),
        segment(plan.segment), overwrite(plan.overwrite) {}

  /// The fewer rows are left, the wider are the tiles.
  template <int Rows = kTileRows>
  VMAP_INLINE void multiplyRows(Block block) const {
    constexpr int fitting = kNumSums / Rows;
    for (; block.numRows >= Rows; block.numRows -= Rows) {
      multiplyColumns<Rows, fitting >= 8 ? 8 : fitting >= 4 ? 4 : 2>(block);
      block.lhs += Rows * lhsRow;
      block.result += Rows * resultRow;
    }
    if constexpr (Rows > 1)
      multiplyRows<Rows - 1>(block);
  }

  template <int Rows, int Vectors>
  VMAP_INLINE void multiplyColumns(Block block) const {
    constexpr int64_t width = Vectors * kLanes;
    for (; block.numColumns >= width; block.numColumns -= width) {
      for (int64_t step = 0; step < depth; step += segment)
        addSegment<Rows, Vectors>(block, step);
      block.rhs += width;
      block.result += width;
    }
    if constexpr (Vectors > 1)
      multiplyColumns<Rows, Vectors / 2>(block);
  }

  template <int Rows, int Vectors>
  VMAP_INLINE void addSegment(const Block &block, int64_t first) const {
    Vector sums[Rows][Vectors] = {};
#pragma GCC unroll 2
    for (int64_t step = first, end = std::min(first + segment, depth);
         step < end; ++step) {
      Vector rhs[Vectors];
#pragma GCC unroll 8
      for (int j = 0; j < Vectors; ++j)
        S::load(rhs[j], block.rhs + step * rhsStep + j * kLanes);
#pragma GCC unroll 8
      for (int i = 0; i < Rows; ++i)
#pragma GCC unroll 8
        for (int j = 0; j < Vectors; ++j)
          sums[i][j] += block.lhs[i * lhsRow + step * lhsStep] * rhs[j];
    }

#pragma GCC unroll 8
    for (int i = 0; i < Rows; ++i)
#pragma GCC unroll 8
      for (int j = 0; j < Vectors; ++j) {
        T *target = block.result + i * resultRow + j * kLanes;
        if (first > 0 || !overwrite) {
          Vector old;
          S::load(old, target);
          sums[i][j] += old;
        }
        S::store(sums[i][j], target);
      }
  }

  int64_t lhsRow, resultRow, lhsStep, rhsStep, depth, segment;
  bool overwrite;
};
} // namespace

template <typename T>
Task vmap::runtime::getUnpackedKernel() {
  return Dispatch<Kernel, T>::get();
}

template Task vmap::runtime::getUnpackedKernel<float>();
template Task vmap::runtime::getUnpackedKernel<double>();
