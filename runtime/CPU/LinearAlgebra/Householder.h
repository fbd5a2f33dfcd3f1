//===- Householder.h - Reflectors -------------------------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_LINEARALGEBRA_HOUSEHOLDER_H
#define VMAP_RUNTIME_CPU_LINEARALGEBRA_HOUSEHOLDER_H

#include "CPU/LinearAlgebra/Matrix.h"

namespace vmap::runtime {

/// How many reflectors are applied as one product.
inline constexpr int64_t kReflectorBlock = 32;

/// I - tau * v * adjoint(v), whose adjoint takes a column to `head` and zeros.
template <typename N>
struct Reflector {
  N tau;
  RealOf<N> head;
};

/// Turns the padded `column` into the v of its reflector, which starts with 1.
template <typename N>
Reflector<N> buildReflector(const Matrix<N> &column) {
  using T = RealOf<N>;
  Matrix<N> tail = column.from(1, 0);
  T power = 1, excess = std::real(dot(tail, tail));
  T sum = excess + std::norm(column.get(0));
  constexpr T safe =
      std::numeric_limits<T>::min() / std::numeric_limits<T>::epsilon();
  if (!(excess > safe && sum < 1 / safe)) {
    bool isDone = std::imag(column.get(0)) == 0;
    forEachPart(tail, [&](T x) { isDone &= x == 0; });
    if (isDone) {
      T head = std::real(column.get(0));
      column.set(0, 0, 1);
      return {0, head};
    }
    power = normalize(column);
    sum = std::real(dot(column, column));
  }
  N alpha = column.get(0);
  T beta = -std::copysign(std::sqrt(sum), std::real(alpha));
  scale(tail, conjugate(alpha - beta) / std::norm(alpha - beta));
  column.set(0, 0, 1);
  return {(beta - alpha) / beta, beta * power};
}

/// Multiplies the padded `target` by the product of the reflectors that lie
/// below the diagonal of `packed`, or by its adjoint.
template <typename N>
void applyReflectorBlock(const Matrix<N> &packed, const Matrix<N> &taus,
                         const Matrix<N> &target, bool isAdjoint) {
  int64_t count = packed.columns;
  Workspace work;
  Matrix<N> v = work.allocateCopy(packed);
  for (int64_t j = 0; j < count; ++j) {
    fill(v.block(0, j, j, 1), 0);
    v.set(j, j, 1);
  }
  Matrix<N> vAdjoint = work.allocateCopy(v.adjoint());

  // The product is I - v * t * adjoint(v), for a triangular t.
  Matrix<N> gram = work.allocate<N>(count, count);
  Matrix<N> t = work.allocate<N>(count, count);
  addProduct(gram, 1, vAdjoint, v);
  for (int64_t j = 0; j < count; ++j) {
    Matrix<N> column = t.block(0, j, j, 1);
    addProduct(column, -1, t.block(0, 0, j, j), gram.block(0, j, j, 1));
    scale(column, taus.get(j));
    t.set(j, j, taus.get(j));
  }
  if (isAdjoint)
    t = work.allocateCopy(t.adjoint());

  Matrix<N> projections = work.allocate<N>(count, target.columns);
  Matrix<N> weights = work.allocate<N>(count, target.columns);
  addProduct(projections, 1, vAdjoint, target);
  addProduct(weights, 1, t, projections);
  addProduct(target, -1, v, weights);
  work.release();
}

/// Multiplies `target` by the product of as many reflectors as there are
/// `taus`. If it `isIdentity`, there is less to do.
template <typename N>
void applyReflectors(const Matrix<N> &packed, const Matrix<N> &taus,
                     const Matrix<N> &target, bool isIdentity) {
  for (int64_t block = divideCeil(taus.rows, kReflectorBlock); block-- > 0;) {
    int64_t k = block * kReflectorBlock;
    applyReflectorBlock(
        packed.from(k, k).left(std::min(kReflectorBlock, taus.rows - k)),
        taus.from(k, 0), target.from(k, isIdentity ? k : 0),
        /*isAdjoint=*/false);
  }
}

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_LINEARALGEBRA_HOUSEHOLDER_H
