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
/// Each number of rows has a function of its own. In one for all, a small
/// product would mostly wait for the strides of tiles that it does not use.
template <int Rows>
struct Strips {
  template <typename T, int VectorBytes>
  class Kernel;
};

template <int Rows>
template <typename T, int VectorBytes>
class Strips<Rows>::Kernel {
  using S = Simd<T, VectorBytes>;
  using Vector = typename S::Vector;
  static constexpr int64_t kLanes = S::kLanes;
  /// The vectors of sums in a row that leave registers for the operands.
  static constexpr int kFitting = (VectorBytes == 64 ? 24 : 12) / Rows;

public:
  /// Runs the rows from `begin` to `end` of a PlainProduct.
  VMAP_INLINE static void run(void *closure, int64_t begin, int64_t end) {
    const auto &product = *static_cast<PlainProduct<T> *>(closure);
    for (int64_t row = begin; row < end; row += Rows)
      multiply<kFitting >= 8 ? 8 : kFitting >= 4 ? 4 : 2>(product, row, 0);
  }

private:
  template <int Vectors>
  VMAP_INLINE static void multiply(const PlainProduct<T> &product, int64_t row,
                                   int64_t column) {
    constexpr int64_t width = Vectors * kLanes;
    for (; column + width <= product.numColumns; column += width)
      for (int64_t step = 0; step < product.depth.extent;
           step += product.segment)
        addSegment<Vectors>(product, row, column, step);
    if constexpr (Vectors > 1)
      multiply<Vectors / 2>(product, row, column);
  }

  template <int Vectors>
  VMAP_INLINE static void addSegment(const PlainProduct<T> &product,
                                     int64_t row, int64_t column,
                                     int64_t first) {
    const T *lhs = product.lhs + row * product.rows.lhsStride;
    Vector sums[Rows][Vectors] = {};
#pragma GCC unroll 2
    for (int64_t step = first,
                 end = std::min(first + product.segment, product.depth.extent);
         step < end; ++step) {
      Vector rhs[Vectors];
#pragma GCC unroll 8
      for (int j = 0; j < Vectors; ++j)
        S::load(rhs[j], product.rhs + step * product.depth.rhsStride + column +
                            j * kLanes);
#pragma GCC unroll 8
      for (int i = 0; i < Rows; ++i)
#pragma GCC unroll 8
        for (int j = 0; j < Vectors; ++j)
          sums[i][j] +=
              lhs[i * product.rows.lhsStride + step * product.depth.lhsStride] *
              rhs[j];
    }

    int64_t resultRow = product.rows.resultStride;
    T *result = product.result + row * resultRow + column;
    bool accumulates = first > 0 || !product.overwrite;
#pragma GCC unroll 8
    for (int i = 0; i < Rows; ++i)
#pragma GCC unroll 8
      for (int j = 0; j < Vectors; ++j) {
        T *target = result + i * resultRow + j * kLanes;
        if (accumulates) {
          Vector old;
          S::load(old, target);
          sums[i][j] += old;
        }
        S::store(sums[i][j], target);
      }
  }
};
} // namespace

/// The fewer rows are left, the wider are the tiles.
template <int Rows, typename T>
static void multiplyRows(PlainProduct<T> &product, int64_t first) {
  int64_t end = product.rows.extent - (product.rows.extent - first) % Rows;
  if (end > first)
    Dispatch<Strips<Rows>::template Kernel, T>::get()(&product, first, end);
  if constexpr (Rows > 1)
    if (end < product.rows.extent)
      multiplyRows<Rows - 1>(product, end);
}

template <typename T>
void vmap::runtime::multiplyUnpacked(PlainProduct<T> &product) {
  multiplyRows<kTileRows>(product, 0);
}

template <typename T>
static void runTasks(void *closure, int64_t begin, int64_t end) {
  const auto &plan = *static_cast<Contraction *>(closure);
  for (int64_t task = begin; task < end; ++task) {
    Corner corner = plan.getCorner(task);
    auto getOffset = [&](Operand operand) {
      return plan.batch.getOffset(operand, corner.product) +
             plan.rows.getOffset(operand, corner.row) +
             plan.columns.getOffset(operand, corner.column);
    };
    auto toLoop = [](const Axis &axis, int64_t extent) -> VmapLoop {
      return {extent, axis.getOffset(kLhs, 1), axis.getOffset(kRhs, 1),
              axis.getOffset(kResult, 1)};
    };
    PlainProduct<T> product = {
        static_cast<const T *>(plan.lhs) + getOffset(kLhs),
        static_cast<const T *>(plan.rhs) + getOffset(kRhs),
        static_cast<T *>(plan.result) + getOffset(kResult),
        toLoop(plan.rows,
               std::min(plan.rowBlock, plan.rows.extent - corner.row)),
        toLoop(plan.depth, plan.depth.extent),
        std::min(plan.columnBlock, plan.columns.extent - corner.column),
        plan.segment,
        plan.overwrite};
    multiplyUnpacked(product);
  }
}

template <typename T>
Task vmap::runtime::getUnpackedKernel() {
  return runTasks<T>;
}

template void vmap::runtime::multiplyUnpacked(PlainProduct<float> &);
template void vmap::runtime::multiplyUnpacked(PlainProduct<double> &);
template Task vmap::runtime::getUnpackedKernel<float>();
template Task vmap::runtime::getUnpackedKernel<double>();
