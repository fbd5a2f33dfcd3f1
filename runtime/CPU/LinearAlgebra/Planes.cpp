//===- Planes.cpp - The inner loops of linear algebra ---------------------===//

#include "CPU/LinearAlgebra/Planes.h"

#include "CPU/Axis.h"
#include "CPU/Dispatch.h"
#include "CPU/Simd.h"

#include <algorithm>
#include <cstdlib>

using namespace vmap::runtime;

/// From this depth and width on, a product pays for being packed.
static constexpr int64_t kMinPackedDepth = 320, kMinPackedColumns = 64;
/// The part of the left operand that is read again for each few columns.
static constexpr int64_t kReusedBytes = 128 << 10;

template <typename T>
void vmap::runtime::copyPlane(const Plane<T> &target, const Plane<T> &source) {
  VmapLoop loops[] = {
      {target.rows, source.rowStride, 0, target.rowStride},
      {target.columns, source.columnStride, 0, target.columnStride}};
  if (loops[0].extent == 1 ||
      (loops[1].extent > 1 &&
       std::abs(loops[1].resultStride) < std::abs(loops[0].resultStride)))
    std::swap(loops[0], loops[1]);
  auto [inner, outer] = loops;
  if (inner.resultStride == 1 && outer.lhsStride == 1 && outer.extent > 1)
    return vmapTranspose(loops, 2, source.data, target.data, sizeof(T));
  for (int64_t j = 0; j < outer.extent; ++j) {
    const T *from = source.data + j * outer.lhsStride;
    T *to = target.data + j * outer.resultStride;
    if (inner.lhsStride == 1 && inner.resultStride == 1)
      std::copy_n(from, inner.extent, to);
    else
      for (int64_t i = 0; i < inner.extent; ++i)
        to[i * inner.resultStride] = from[i * inner.lhsStride];
  }
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

namespace {
template <typename T>
struct Product {
  const Plane<T> &c, &a, &b;
  T sign;
};

/// Adds up multiples of the columns of `a`, for the rows from `begin` to `end`.
template <typename T, int VectorBytes>
class CombineColumns {
public:
  VMAP_INLINE static void run(void *closure, int64_t begin, int64_t end) {
    const auto &product = *static_cast<Product<T> *>(closure);
    int64_t column = 0;
    for (; column + 6 <= product.c.columns; column += 6)
      addTiles<VectorBytes == 64 ? 4 : 2, 6>(product, begin, end, column);
    for (; column + 2 <= product.c.columns; column += 2)
      addTiles<4, 2>(product, begin, end, column);
    for (; column < product.c.columns; ++column)
      addTiles<8, 1>(product, begin, end, column);
  }

private:
  using S = Simd<T, VectorBytes>;
  using Vector = typename S::Vector;

  template <int Height, int Width>
  VMAP_INLINE static void addTiles(const Product<T> &product, int64_t row,
                                   int64_t end, int64_t column) {
    for (; row + (Height - 1) * S::kLanes < end; row += Height * S::kLanes)
      addTile<Height, Width>(product, row, end, column);
    if constexpr (Height > 1)
      if (row < end)
        addTiles<Height / 2, Width>(product, row, end, column);
  }

  template <int Height, int Width>
  VMAP_INLINE static void addTile(const Product<T> &product, int64_t row,
                                  int64_t end, int64_t column) {
    const Plane<T> a = product.a, b = product.b, c = product.c;
    const T *left = a.data + row, *right = &b.at(0, column);
    Vector sums[Width][Height] = {};
    for (int64_t step = 0; step < a.columns; ++step) {
      Vector terms[Height];
#pragma GCC unroll 8
      for (int i = 0; i < Height; ++i)
        S::load(terms[i], left + i * S::kLanes);
#pragma GCC unroll 6
      for (int j = 0; j < Width; ++j)
#pragma GCC unroll 8
        for (int i = 0; i < Height; ++i)
          sums[j][i] += terms[i] * right[j * b.columnStride];
      left += a.columnStride;
      right += b.rowStride;
    }

    T sign = product.sign;
    int64_t numLast = std::min(end - row - (Height - 1) * S::kLanes, S::kLanes);
#pragma GCC unroll 6
    for (int j = 0; j < Width; ++j) {
#pragma GCC unroll 8
      for (int i = 0; i < Height; ++i) {
        T *target =
            c.data + (column + j) * c.columnStride + row + i * S::kLanes;
        Vector old;
        S::load(old, target);
        Vector updated = old + sums[j][i] * sign;
        if (i == Height - 1)
          S::blendFrom(numLast, updated, old);
        S::store(updated, target);
      }
    }
  }
};

/// Multiplies the rows of `a` from `begin` to `end` by the column `b`.
template <typename T, int VectorBytes>
class DotRows {
public:
  VMAP_INLINE static void run(void *closure, int64_t row, int64_t end) {
    const auto &product = *static_cast<Product<T> *>(closure);
    for (; row + 8 <= end; row += 8)
      addDots<8>(product, row);
    for (; row + 2 <= end; row += 2)
      addDots<2>(product, row);
    if (row < end)
      addDots<1>(product, row);
  }

private:
  using S = Simd<T, VectorBytes>;
  using Vector = typename S::Vector;

  template <int Bytes>
  VMAP_INLINE static T addLanes(const typename Simd<T, Bytes>::Vector &vector) {
    if constexpr (Bytes == sizeof(T)) {
      return vector[0];
    } else {
      typename Simd<T, Bytes / 2>::Vector halves[2];
      std::memcpy(halves, &vector, Bytes);
      return addLanes<Bytes / 2>(halves[0] + halves[1]);
    }
  }

  template <int Count>
  VMAP_INLINE static void addDots(const Product<T> &product, int64_t row) {
    const Plane<T> a = product.a;
    const T *left = &a.at(row, 0), *right = product.b.data;
    Vector sums[Count] = {}, x, y, zero = {};
    int64_t step = 0;
    for (; step + S::kLanes <= a.columns; step += S::kLanes) {
      S::load(y, right + step);
#pragma GCC unroll 8
      for (int i = 0; i < Count; ++i) {
        S::load(x, left + i * a.rowStride + step);
        sums[i] += x * y;
      }
    }
    S::load(y, right + step);
    S::blendFrom(a.columns - step, y, zero);
#pragma GCC unroll 8
    for (int i = 0; i < Count; ++i) {
      S::load(x, left + i * a.rowStride + step);
      S::blendFrom(a.columns - step, x, zero);
      product.c.data[row + i] +=
          product.sign * addLanes<VectorBytes>(sums[i] + x * y);
    }
  }
};
} // namespace

template <typename T>
static void addPackedProduct(const Plane<T> &c, T sign, Plane<T> a,
                             const Plane<T> &b) {
  T *scaled = static_cast<T *>(vmapAllocate(a.rows * a.columns * sizeof(T)));
  for (int64_t j = 0; j < a.columns; ++j)
    for (int64_t i = 0; i < a.rows; ++i)
      scaled[j * a.rows + i] = sign * a.data[j * a.columnStride + i];
  VmapLoop loops[] = {{c.columns, 0, b.columnStride, c.columnStride},
                      {c.rows, 1, 0, 1},
                      {a.columns, a.rows, b.rowStride, 0}};
  if constexpr (sizeof(T) == 4)
    vmapContractF32(loops, 3, scaled, b.data, c.data, /*overwrite=*/false);
  else
    vmapContractF64(loops, 3, scaled, b.data, c.data, /*overwrite=*/false);
  vmapFree(scaled);
}

template <typename T>
void vmap::runtime::addProduct(const Plane<T> &c, T sign, const Plane<T> &a,
                               const Plane<T> &b) {
  if (c.rows == 0 || c.columns == 0 || a.columns == 0)
    return;
  Product<T> product = {c, a, b, sign};
  if (a.rowStride != 1)
    return Dispatch<DotRows, T>::get()(&product, 0, c.rows);
  if (a.columns >= kMinPackedDepth && c.columns >= kMinPackedColumns)
    return addPackedProduct(c, sign, a, b);

  // A whole number of tiles for any instruction set.
  constexpr int64_t unit = 4 * kCacheLine / sizeof(T);
  int64_t block = c.rows;
  if (c.columns > 4 && c.rows * a.columns * int64_t(sizeof(T)) > kReusedBytes)
    block = divideCeil(kReusedBytes, a.columns * unit * sizeof(T)) * unit;
  for (int64_t row = 0; row < c.rows; row += block)
    Dispatch<CombineColumns, T>::get()(&product, row,
                                       std::min(row + block, c.rows));
}

//===----------------------------------------------------------------------===//
// Rotations
//===----------------------------------------------------------------------===//

namespace {
template <typename T>
struct Rotations {
  const Plane<T> &matrix;
  const Sweep *sweeps;
  int64_t numSweeps;
  const Rotation<T> *rotations;
};

/// Takes a few rows through all sweeps while they are in the cache. The column
/// that two rotations share stays in registers.
template <typename T, int VectorBytes>
class RotateRows {
public:
  VMAP_INLINE static void run(void *closure, int64_t begin, int64_t end) {
    const auto &plan = *static_cast<Rotations<T> *>(closure);
    void *band = vmapAllocate(plan.matrix.columns * kHeight * VectorBytes);
    rotateBands<kHeight>(plan, begin, end, static_cast<Vector *>(band));
    vmapFree(band);
  }

private:
  using S = Simd<T, VectorBytes>;
  using Vector = typename S::Vector;
  static constexpr int kHeight = 4;

  template <int Height>
  VMAP_INLINE static void rotateBands(const Rotations<T> &plan, int64_t row,
                                      int64_t end, Vector *band) {
    const Plane<T> m = plan.matrix;
    for (; row + (Height - 1) * S::kLanes < end; row += Height * S::kLanes) {
      for (int64_t j = 0; j < m.columns; ++j)
        std::memcpy(band + j * Height, &m.at(row, j), Height * VectorBytes);
      const Rotation<T> *next = plan.rotations;
      for (int64_t i = 0; i < plan.numSweeps; ++i)
        rotateBand<Height>(plan.sweeps[i], next, band);
      for (int64_t j = 0; j < m.columns; ++j)
        std::memcpy(&m.at(row, j), band + j * Height, Height * VectorBytes);
    }
    if constexpr (Height > 1)
      if (row < end)
        rotateBands<Height - 1>(plan, row, end, band);
  }

  template <int Height>
  VMAP_INLINE static void rotateBand(Sweep sweep, const Rotation<T> *&next,
                                     Vector *band) {
    Vector shared[Height], *column = band + sweep.begin * Height;
    std::copy_n(column, Height, shared);
    for (; column < band + sweep.end * Height; column += Height) {
      auto [cosine, sine] = *next++;
#pragma GCC unroll 4
      for (int i = 0; i < Height; ++i) {
        Vector other = column[Height + i];
        Vector early = other * sine, late = other * cosine;
        column[i] = shared[i] * cosine + early;
        shared[i] = shared[i] * -sine + late;
      }
    }
    std::copy_n(shared, Height, column);
  }
};
} // namespace

template <typename T>
void vmap::runtime::rotateColumns(const Plane<T> &matrix, const Sweep *sweeps,
                                  int64_t numSweeps,
                                  const Rotation<T> *rotations) {
  Rotations<T> plan = {matrix, sweeps, numSweeps, rotations};
  Dispatch<RotateRows, T>::get()(&plan, 0, matrix.rows);
}

#define INSTANTIATE(T)                                                         \
  template void vmap::runtime::copyPlane(const Plane<T> &, const Plane<T> &);  \
  template void vmap::runtime::addProduct(const Plane<T> &, T,                 \
                                          const Plane<T> &, const Plane<T> &); \
  template void vmap::runtime::rotateColumns(const Plane<T> &, const Sweep *,  \
                                             int64_t, const Rotation<T> *);
INSTANTIATE(float)
INSTANTIATE(double)
