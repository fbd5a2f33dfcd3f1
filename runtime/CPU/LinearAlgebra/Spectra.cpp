//===- Spectra.cpp - Eigenvalues and singular values ----------------------===//
//
// Reflectors bring a matrix to two real diagonals, and rotations bring those to
// one. The vectors are the product of both.
//
//===----------------------------------------------------------------------===//

#include "CPU/LinearAlgebra/Batch.h"
#include "CPU/LinearAlgebra/Householder.h"
#include "CPU/LinearAlgebra/Iteration.h"

#include <numeric>

using namespace vmap::runtime;

namespace {
/// The matrix `stored - left * adjoint(right)`. Its updates wait in the two
/// factors until they are enough for a matrix product. Each step needs only the
/// block from some row and column on, and keeps only that up to date.
template <typename N>
class LazyMatrix {
public:
  LazyMatrix(const Matrix<N> &stored, Workspace &work)
      : stored(stored), left(work.allocate<N>(stored.rows, kCapacity)),
        right(work.allocate<N>(stored.columns, kCapacity)),
        weights(work.allocate<N>(kCapacity, 1)) {}

  LazyMatrix adjoint() const {
    LazyMatrix view = *this;
    view.stored = stored.adjoint();
    std::swap(view.left, view.right);
    return view;
  }

  /// Brings `column` up to date, which holds what is stored from an element
  /// down.
  void update(const Matrix<N> &column, int64_t row, int64_t position) const {
    addProduct(column, -1, left.from(row, 0).left(count),
               right.block(position, 0, 1, count).adjoint());
  }

  /// Sets `y` to the last rows and columns times `x`. `isHermitian` lets it
  /// read the matrix in the order that it lies.
  void multiply(const Matrix<N> &y, const Matrix<N> &x,
                bool isHermitian = false) const {
    int64_t row = stored.rows - y.rows, column = stored.columns - x.rows;
    Matrix<N> block = stored.from(row, column), w = weights.top(count);
    setProduct(y, isHermitian ? block.adjoint() : block, x);
    setProduct(w, right.from(column, 0).left(count).adjoint(), x);
    addProduct(y, -1, left.from(row, 0).left(count), w);
  }

  /// Takes `x * adjoint(y)` from the last rows and columns.
  void subtract(const Matrix<N> &x, const Matrix<N> &y) {
    int64_t row = stored.rows - x.rows, column = stored.columns - y.rows;
    copy(left.from(row, count).left(1), x);
    copy(right.from(column, count).left(1), y);
    if (++count < kCapacity)
      return;
    addProduct(stored.from(row, column), -1, left.from(row, 0),
               right.from(column, 0).adjoint());
    count = 0;
  }

private:
  /// It is even, since a step makes two updates.
  static constexpr int64_t kCapacity = 16;
  Matrix<N> stored, left, right, weights;
  int64_t count = 0;
};
} // namespace

static Diagonals allocateDiagonals(int64_t size, Workspace &work) {
  return {work.allocateArray<double>(size), work.allocateArray<double>(size),
          size};
}

/// Leaves the reflectors below the subdiagonal of the Hermitian `a`.
template <typename N>
static Diagonals tridiagonalize(const Matrix<N> &a, const Matrix<N> &taus,
                                Workspace &work) {
  int64_t n = a.rows;
  Diagonals result = allocateDiagonals(n, work);
  LazyMatrix<N> rest(a, work);
  Matrix<N> spare = work.allocate<N>(n, 1);
  for (int64_t k = 0; k < n; ++k) {
    rest.update(a.from(k, k).left(1), k, k);
    result.main[k] = std::real(a.get(k, k));
    if (k == n - 1)
      break;
    Matrix<N> v = a.from(k + 1, k).left(1), w = spare.top(v.rows);
    auto [tau, head] = buildReflector(v);
    taus.set(k, 0, tau);
    result.next[k] = head;

    rest.multiply(w, v, /*isHermitian=*/true);
    scale(w, tau);
    N weight = tau * dot(w, v) / RealOf<N>(2);
    addProduct(
        w, -1, v,
        Matrix<N>{{reinterpret_cast<RealOf<N> *>(&weight), 1, 1, 1, 1}, 1});
    rest.subtract(v, w);
    rest.subtract(w, v);
  }
  return result;
}

/// Leaves the left reflectors below the diagonal of `a`, which is not wider
/// than tall, and the right ones below the subdiagonal of `rows`.
template <typename N>
static Diagonals bidiagonalize(const Matrix<N> &a, const Matrix<N> &rows,
                               const Matrix<N> &taus, Workspace &work) {
  int64_t n = a.columns;
  Diagonals result = allocateDiagonals(n, work);
  LazyMatrix<N> rest(a, work);
  Matrix<N> spare = work.allocate<N>(a.rows, 1);
  for (int64_t k = 0; k < n; ++k) {
    Matrix<N> v = a.from(k, k).left(1), w = spare.top(n - k - 1);
    rest.update(v, k, k);
    Reflector<N> down = buildReflector(v);
    taus.set(k, 0, down.tau);
    result.main[k] = down.head;
    if (k == n - 1)
      break;
    rest.adjoint().multiply(w, v);
    scale(w, down.tau);
    rest.subtract(v, w);

    v = rows.from(k + 1, k).left(1);
    w = spare.top(a.rows - k - 1);
    copy(v, a.from(k, k + 1).top(1).adjoint());
    rest.adjoint().update(v, k + 1, k);
    Reflector<N> across = buildReflector(v);
    taus.set(k, 1, across.tau);
    result.next[k] = across.head;
    rest.multiply(w, v);
    scale(w, across.tau);
    rest.subtract(w, v);
  }
  return result;
}

/// Returns the positions of `values` in the order of `comesFirst`.
template <typename Fn>
static int64_t *sortPositions(Diagonals values, Workspace &work,
                              Fn comesFirst) {
  auto *order = work.allocateArray<int64_t>(values.size);
  std::iota(order, order + values.size, 0);
  std::sort(order, order + values.size, [&](int64_t i, int64_t j) {
    return comesFirst(values.main[i], values.main[j]);
  });
  return order;
}

/// Returns the identity, with the columns of `vectors` in its first corner.
template <typename N>
static Matrix<N> arrangeVectors(const Matrix<RealOf<N>> &vectors,
                                const int64_t *order, int64_t rows,
                                int64_t columns, Workspace &work) {
  Matrix<N> result = work.allocateIdentity<N>(rows, columns);
  for (int64_t j = 0; j < vectors.columns; ++j)
    std::copy_n(&vectors.at(0, order[j]), vectors.rows, &result.at(0, j));
  return result;
}

/// Returns the matrix that rotations start from, which has no rows if the call
/// wants no vectors.
template <typename T>
static Matrix<T> startVectors(const Problem &problem, int64_t n,
                              Workspace &work) {
  return problem.hasArray(2) ? work.allocateIdentity<T>(n, n)
                             : work.allocate<T>(0, n);
}

template <typename N>
static void giveUp(const Problem &problem) {
  fillWithNaN(problem.get<RealOf<N>>(1));
  for (int64_t number = 2; problem.hasArray(number); ++number)
    fillWithNaN(problem.get<N>(number));
}

namespace {
template <typename N>
struct Eigh {
  using T = RealOf<N>;

  static void run(const Problem &problem, Workspace &work) {
    Matrix<N> a = problem.get<N>(0);
    int64_t n = a.rows;
    if (n == 0)
      return;
    a = work.allocateCopy(problem.has(VmapLower) ? a : a.adjoint());
    for (int64_t j = 0; j < n; ++j) {
      a.set(j, j, std::real(a.get(j, j)));
      copy(a.block(0, j, j, 1), a.block(j, 0, 1, j).adjoint());
    }
    T power = normalize(a);
    if (std::isnan(power))
      return giveUp<N>(problem);

    Matrix<N> taus = work.allocate<N>(n - 1, 1);
    Diagonals values = tridiagonalize(a, taus, work);
    Matrix<T> rotated = startVectors<T>(problem, n, work);
    RotationLog<T> log(rotated, work);
    if (!iterateTridiagonal(values, log))
      return giveUp<N>(problem);

    int64_t *order = sortPositions(values, work, std::less());
    Matrix<T> sorted = problem.get<T>(1);
    for (int64_t i = 0; i < n; ++i)
      sorted.set(i, 0, values.main[order[i]] * power);
    if (!problem.hasArray(2))
      return;
    Matrix<N> vectors = arrangeVectors<N>(rotated, order, n, n, work);
    applyReflectors(a.from(1, 0), taus, vectors.from(1, 0),
                    /*isIdentity=*/false);
    copy(problem.get<N>(2), vectors);
  }
};

template <typename N>
struct Svd {
  using T = RealOf<N>;

  static void run(const Problem &problem, Workspace &work) {
    // A wide matrix is decomposed as its adjoint.
    Matrix<N> a = problem.get<N>(0);
    bool isWide = a.rows < a.columns;
    a = work.allocateCopy(isWide ? a.adjoint() : a);
    int64_t n = a.columns;
    T power = normalize(a);
    if (std::isnan(power))
      return giveUp<N>(problem);

    Matrix<N> rows = work.allocate<N>(n, n), taus = work.allocate<N>(n, 2);
    Diagonals values = bidiagonalize(a, rows, taus, work);
    Matrix<T> left = startVectors<T>(problem, n, work);
    Matrix<T> right = startVectors<T>(problem, n, work);
    RotationLog<T> leftLog(left, work), rightLog(right, work);
    if (!iterateBidiagonal(values, leftLog, rightLog))
      return giveUp<N>(problem);
    for (int64_t j = 0; j < n; ++j) {
      scale(right.column(j), T(values.main[j] < 0 ? -1 : 1));
      values.main[j] = std::abs(values.main[j]);
    }

    int64_t *order = sortPositions(values, work, std::greater());
    Matrix<T> sorted = problem.get<T>(1);
    for (int64_t i = 0; i < n; ++i)
      sorted.set(i, 0, values.main[order[i]] * power);
    if (!problem.hasArray(2))
      return;
    Matrix<N> uResult = problem.get<N>(2),
              vResult = problem.get<N>(3).adjoint();
    if (isWide)
      std::swap(uResult, vResult);
    Matrix<N> u = arrangeVectors<N>(left, order, a.rows, uResult.columns, work);
    applyReflectors(a, taus, u, /*isIdentity=*/false);
    copy(uResult, u);
    if (n == 0)
      return;
    Matrix<N> v = arrangeVectors<N>(right, order, n, n, work);
    applyReflectors(rows.from(1, 0), taus.from(0, 1).top(n - 1), v.from(1, 0),
                    /*isIdentity=*/false);
    copy(vResult, v);
  }
};
} // namespace

void vmapEigh(const VmapKernelCall *call) { forEachProblem<Eigh>(*call); }

void vmapSvd(const VmapKernelCall *call) { forEachProblem<Svd>(*call); }
