//===- Planes.h - The inner loops of linear algebra -------------*- C++ -*-===//
//
// Only these are compiled for each instruction set. The factorizations around
// them are portable, and take a complex matrix part by part.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CPU_LINEARALGEBRA_PLANES_H
#define VMAP_RUNTIME_CPU_LINEARALGEBRA_PLANES_H

#include <cstdint>

namespace vmap::runtime {

/// A real matrix, or one part of a complex one. It is *padded* if it is from a
/// Workspace and its columns are contiguous, so that a whole vector may be read
/// and written back at any element.
template <typename T>
struct Plane {
  T *data;
  int64_t rows, columns, rowStride, columnStride;

  T &at(int64_t row, int64_t column) const {
    return data[row * rowStride + column * columnStride];
  }
};

template <typename T>
void copyPlane(const Plane<T> &target, const Plane<T> &source);

/// c += sign * a * b, where `sign` is 1 or -1, and `c` is padded. Either `a` is
/// padded, or its transpose is and `b` is one padded column. In the first case,
/// how a row of `c` is rounded does not depend on the other rows.
template <typename T>
void addProduct(const Plane<T> &c, T sign, const Plane<T> &a,
                const Plane<T> &b);

template <typename T>
struct Rotation {
  T cosine, sine;
};

/// Rotates columns i and i + 1, for each i from `begin` up to `end`.
struct Sweep {
  int64_t begin, end;
};

/// Applies `sweeps` to the padded `matrix`. They take one of `rotations` after
/// another.
template <typename T>
void rotateColumns(const Plane<T> &matrix, const Sweep *sweeps,
                   int64_t numSweeps, const Rotation<T> *rotations);

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_LINEARALGEBRA_PLANES_H
