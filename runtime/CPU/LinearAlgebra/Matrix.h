//===- Matrix.h - Real and complex matrices ---------------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_LINEARALGEBRA_MATRIX_H
#define VMAP_RUNTIME_CPU_LINEARALGEBRA_MATRIX_H

#include "CPU/Axis.h"
#include "CPU/LinearAlgebra/Planes.h"
#include "CPU/Simd.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <new>

namespace vmap::runtime {

template <typename N>
using RealOf = decltype(std::real(N()));
template <typename N>
inline constexpr int kNumParts = std::is_same_v<N, RealOf<N>> ? 1 : 2;

template <typename N>
N conjugate(N z) {
  if constexpr (kNumParts<N> == 2)
    return std::conj(z);
  else
    return z;
}

/// A view of numbers of type N. An imaginary part lies `imagOffset` after its
/// real part.
template <typename N>
struct Matrix : Plane<RealOf<N>> {
  using T = RealOf<N>;
  int64_t imagOffset;
  bool isConjugated = false;

  N get(int64_t row, int64_t column = 0) const {
    const T *element = &this->at(row, column);
    if constexpr (kNumParts<N> == 2)
      return {*element, getImagSign() * element[imagOffset]};
    else
      return *element;
  }
  void set(int64_t row, int64_t column, N value) const {
    T *element = &this->at(row, column);
    *element = std::real(value);
    if constexpr (kNumParts<N> == 2)
      element[imagOffset] = getImagSign() * value.imag();
  }

  T getImagSign() const { return isConjugated ? -1 : 1; }
  Plane<T> getPart(int part) const {
    Plane<T> plane = *this;
    plane.data += part * imagOffset;
    return plane;
  }

  Matrix block(int64_t row, int64_t column, int64_t rows,
               int64_t columns) const {
    Matrix view = *this;
    view.data += row * this->rowStride + column * this->columnStride;
    view.rows = rows;
    view.columns = columns;
    return view;
  }
  /// Returns the block from an element to the last.
  Matrix from(int64_t row, int64_t column) const {
    return block(row, column, this->rows - row, this->columns - column);
  }
  Matrix left(int64_t columns) const {
    return block(0, 0, this->rows, columns);
  }
  Matrix top(int64_t rows) const { return block(0, 0, rows, this->columns); }
  Matrix column(int64_t column) const { return from(0, column).left(1); }

  Matrix transposed() const {
    Matrix view = *this;
    std::swap(view.rows, view.columns);
    std::swap(view.rowStride, view.columnStride);
    return view;
  }
  Matrix conjugated() const {
    Matrix view = *this;
    view.isConjugated = !isConjugated;
    return view;
  }
  Matrix adjoint() const { return transposed().conjugated(); }
  Matrix withColumnsReversed() const {
    Matrix view = block(0, this->columns - 1, this->rows, this->columns);
    view.columnStride = -view.columnStride;
    return view;
  }
};

/// Memory for one factorization. A failure frees it, as it does all that a call
/// has allocated, so it has no destructor.
class Workspace {
public:
  /// Returns zeros.
  template <typename T>
  T *allocateArray(int64_t count) {
    size_t bytes = count * sizeof(T) + kCacheLine;
    auto *block = static_cast<char *>(vmapAllocate(kCacheLine + bytes));
    last = new (block) Block{last};
    return static_cast<T *>(std::memset(block + kCacheLine, 0, bytes));
  }

  /// Returns a padded matrix of zeros.
  template <typename N>
  Matrix<N> allocate(int64_t rows, int64_t columns) {
    using T = RealOf<N>;
    // With an odd number of lines in a column, a row spreads over the cache.
    constexpr int64_t line = kCacheLine / sizeof(T);
    int64_t stride = (divideCeil(rows, line) | 1) * line;
    return {{allocateArray<T>(kNumParts<N> * stride * columns), rows, columns,
             1, stride},
            stride * columns};
  }

  template <typename N>
  Matrix<N> allocateCopy(const Matrix<N> &source) {
    Matrix<N> matrix = allocate<N>(source.rows, source.columns);
    copy(matrix, source);
    return matrix;
  }

  template <typename N>
  Matrix<N> allocateIdentity(int64_t rows, int64_t columns) {
    Matrix<N> matrix = allocate<N>(rows, columns);
    for (int64_t i = 0; i < columns; ++i)
      matrix.set(i, i, 1);
    return matrix;
  }

  void release() {
    while (last)
      vmapFree(std::exchange(last, last->previous));
  }

private:
  struct Block {
    Block *previous;
  };
  Block *last = nullptr;
};

/// Calls `visit` on a reference to each element of `plane`.
template <typename T, typename Fn>
void forEachElement(Plane<T> plane, Fn visit) {
  for (int64_t j = 0; j < plane.columns; ++j) {
    T *column = plane.data + j * plane.columnStride;
    if (plane.rowStride == 1)
      std::for_each(column, column + plane.rows, visit);
    else
      for (int64_t i = 0; i < plane.rows; ++i)
        visit(column[i * plane.rowStride]);
  }
}

template <typename N, typename Fn>
void forEachPart(const Matrix<N> &matrix, Fn visit) {
  for (int part = 0; part < kNumParts<N>; ++part)
    forEachElement(matrix.getPart(part), visit);
}

/// Sets both parts of each element to `value`.
template <typename N>
void fill(const Matrix<N> &matrix, RealOf<N> value) {
  forEachPart(matrix, [value](RealOf<N> &x) { x = value; });
}

template <typename N>
void fillWithNaN(const Matrix<N> &matrix) {
  fill(matrix, std::numeric_limits<RealOf<N>>::quiet_NaN());
}

template <typename N>
void copy(const Matrix<N> &target, const Matrix<N> &source) {
  for (int part = 0; part < kNumParts<N>; ++part)
    copyPlane(target.getPart(part), source.getPart(part));
  if (kNumParts<N> == 2 && target.isConjugated != source.isConjugated)
    forEachElement(target.getPart(1), [](RealOf<N> &x) { x = -x; });
}

template <typename N>
void scale(const Matrix<N> &column, N factor) {
  RealOf<N> real = std::real(factor), imag = std::imag(factor);
  if (imag == 0)
    return forEachPart(column, [real](RealOf<N> &x) { x *= real; });
  for (int64_t i = 0; i < column.rows; ++i) {
    RealOf<N> &re = column.at(i, 0), &im = (&re)[column.imagOffset];
    re = re * real - std::exchange(im, im * real + re * imag) * imag;
  }
}

template <typename N>
void divide(const Matrix<N> &column, N divisor) {
  // A reciprocal could overflow.
  RealOf<N> real = std::real(divisor);
  if (std::imag(divisor) != 0) {
    real = std::max(std::abs(real), std::abs(std::imag(divisor)));
    divisor /= real;
    scale(column, conjugate(divisor) / std::norm(divisor));
  }
  forEachPart(column, [real](RealOf<N> &x) { x /= real; });
}

/// c += sign * a * b, with the layouts that it has on planes.
template <typename N>
void addProduct(const Matrix<N> &c, int sign, const Matrix<N> &a,
                const Matrix<N> &b) {
  for (int i = 0; i < kNumParts<N>; ++i)
    for (int j = 0; j < kNumParts<N>; ++j)
      addProduct<RealOf<N>>(c.getPart(i ^ j),
                            (i & j ? -sign : sign) * (i ? a.getImagSign() : 1) *
                                (j ? b.getImagSign() : 1),
                            a.getPart(i), b.getPart(j));
}

template <typename N>
void setProduct(const Matrix<N> &c, const Matrix<N> &a, const Matrix<N> &b) {
  fill(c, 0);
  addProduct(c, 1, a, b);
}

/// Returns adjoint(x) * y, of two padded columns.
template <typename N>
N dot(const Matrix<N> &x, const Matrix<N> &y) {
  RealOf<N> parts[2] = {};
  Matrix<N> product = {{parts, 1, 1, 1, 1}, 1};
  addProduct(product, 1, x.adjoint(), y);
  return product.get(0);
}

/// Scales `matrix` by a power of two so that its largest part is near 1.
/// Returns what undoes that, or NaN if the matrix is not finite.
template <typename N>
RealOf<N> normalize(const Matrix<N> &matrix) {
  using T = RealOf<N>;
  using Limits = std::numeric_limits<T>;
  // As integers, magnitudes keep their order, and NaN is the largest.
  using Bits = typename Simd<T, sizeof(T)>::Integer;
  Bits largest = 0;
  forEachPart(matrix, [&](T x) {
    Bits bits;
    std::memcpy(&bits, &x, sizeof x);
    largest = std::max(largest, bits & std::numeric_limits<Bits>::max());
  });
  largest &= -(Bits(1) << (Limits::digits - 1));
  T power;
  std::memcpy(&power, &largest, sizeof power);
  if (std::isinf(power))
    return Limits::quiet_NaN();
  power = std::clamp(power, Limits::min(), 1 / Limits::min());
  forEachPart(matrix, [shrink = 1 / power](T &x) { x *= shrink; });
  return power;
}

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_LINEARALGEBRA_MATRIX_H
