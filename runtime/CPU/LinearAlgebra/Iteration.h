//===- Iteration.h - Shifted QR on two diagonals ----------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_LINEARALGEBRA_ITERATION_H
#define VMAP_RUNTIME_CPU_LINEARALGEBRA_ITERATION_H

#include "CPU/LinearAlgebra/Matrix.h"

namespace vmap::runtime {

/// Collects the rotations of the columns of a matrix, to apply many at once.
template <typename T>
class RotationLog {
public:
  /// A `matrix` with no rows wants none.
  RotationLog(const Plane<T> &matrix, Workspace &work);

  /// Returns where the rotations of a sweep are to be written.
  Rotation<T> *addSweep(int64_t begin, int64_t end);
  void flush();

private:
  Plane<T> matrix;
  Sweep *sweeps;
  Rotation<T> *rotations;
  int64_t numSweeps = 0, numRotations = 0;
};

/// A symmetric tridiagonal or an upper bidiagonal matrix. Both arrays have
/// `size` entries, and the last of `next` is 0.
struct Diagonals {
  double *main, *next;
  int64_t size;
};

// These leave the eigenvalues or, but for their signs, the singular values in
// `main`, to the precision of T. They return false if they give up.

template <typename T>
bool iterateTridiagonal(Diagonals matrix, RotationLog<T> &vectors);
template <typename T>
bool iterateBidiagonal(Diagonals matrix, RotationLog<T> &left,
                       RotationLog<T> &right);

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_LINEARALGEBRA_ITERATION_H
