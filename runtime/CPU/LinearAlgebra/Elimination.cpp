//===- Elimination.cpp - LU, Cholesky and triangular systems --------------===//
//
// Each takes its columns in blocks, so that nearly all its work is products.
//
//===----------------------------------------------------------------------===//

#include "CPU/LinearAlgebra/Batch.h"

using namespace vmap::runtime;

/// Up to this many columns are taken one by one.
static constexpr int64_t kNarrow = 8;
/// A Cholesky factor advances by this many columns. Products reach above the
/// diagonal by as much.
static constexpr int64_t kCholeskyBlock = 48;

/// Cuts at a multiple of kNarrow, which keeps vectors aligned.
static int64_t getFirstHalf(int64_t columns) {
  return divideCeil(columns, 2 * kNarrow) * kNarrow;
}

/// Solves x * upper = b in place, for a padded `x`.
template <typename N>
static void solveUpper(const Matrix<N> &x, const Matrix<N> &upper,
                       bool isUnit) {
  int64_t n = x.columns;
  if (n > kNarrow) {
    int64_t half = getFirstHalf(n);
    solveUpper(x.left(half), upper, isUnit);
    addProduct(x.from(0, half), -1, x.left(half),
               upper.block(0, half, half, n - half));
    return solveUpper(x.from(0, half), upper.from(half, half), isUnit);
  }
  for (int64_t j = 0; j < n; ++j) {
    addProduct(x.column(j), -1, x.left(j), upper.block(0, j, j, 1));
    if (!isUnit)
      divide(x.column(j), upper.get(j, j));
  }
}

template <typename N>
static void swapRows(const Matrix<N> &a, const int64_t *pivots, int64_t begin,
                     int64_t end) {
  for (int part = 0; part < kNumParts<N>; ++part) {
    for (int64_t j = 0; j < a.columns; ++j) {
      RealOf<N> *column = &a.getPart(part).at(0, j);
      for (int64_t i = begin; i < end; ++i)
        std::swap(column[i], column[pivots[i]]);
    }
  }
}

/// Returns the first of the largest entries, by the measure that LAPACK has.
template <typename N>
static int64_t findPivot(const Matrix<N> &column) {
  auto measure = [&](int64_t i) {
    N z = column.get(i);
    return kNumParts<N> == 1 ? std::abs(std::real(z))
                             : std::abs(std::real(z)) + std::abs(std::imag(z));
  };
  int64_t pivot = 0;
  RealOf<N> largest = measure(0);
  for (int64_t i = 1; i < column.rows; ++i) {
    if (RealOf<N> size = measure(i); size > largest) {
      largest = size;
      pivot = i;
    }
  }
  return pivot;
}

/// Carries the steps from `begin` to `end` over to the columns of `rest`.
template <typename N>
static void eliminate(const Matrix<N> &a, const int64_t *pivots, int64_t begin,
                      int64_t end, const Matrix<N> &rest) {
  swapRows(rest, pivots, begin, end);
  Matrix<N> factors = a.from(begin, begin).left(end - begin);
  Matrix<N> upper = rest.from(begin, 0).top(end - begin);
  Workspace work;
  Matrix<N> solved = work.allocateCopy(upper.transposed());
  solveUpper(solved, factors.transposed(), /*isUnit=*/true);
  copy(upper.transposed(), solved);
  work.release();
  addProduct(rest.from(end, 0), -1, factors.from(end - begin, 0), upper);
}

/// Factors the columns from `begin` to `end`, and leaves the others alone.
template <typename N>
static void factorLu(const Matrix<N> &a, int64_t *pivots, int64_t begin,
                     int64_t end) {
  Matrix<N> panel = a.left(end).from(0, begin);
  if (end - begin > kNarrow) {
    int64_t half = getFirstHalf(end - begin), middle = begin + half;
    factorLu(a, pivots, begin, middle);
    eliminate(a, pivots, begin, middle, panel.from(0, half));
    factorLu(a, pivots, middle, end);
    return swapRows(panel.left(half), pivots, middle, end);
  }
  for (int64_t k = begin; k < end; ++k) {
    pivots[k] = k + findPivot(a.from(k, k).left(1));
    swapRows(panel, pivots, k, k + 1);
    Matrix<N> rest = a.left(end).from(k, k), factors = rest.from(1, 0).left(1);
    if (rest.get(0, 0) != N(0))
      divide(factors, rest.get(0, 0));
    addProduct(rest.from(1, 1), -1, factors, rest.from(0, 1).top(1));
  }
}

/// Factors the first columns of a Hermitian matrix. Returns false if it is not
/// positive definite.
template <typename N>
static bool factorCholesky(const Matrix<N> &a) {
  int64_t n = a.columns;
  int64_t step = n > kCholeskyBlock ? kCholeskyBlock
                 : n > kNarrow      ? kNarrow
                                    : 1;
  for (int64_t j = 0; j < n; j += step) {
    Matrix<N> panel = a.from(j, j).left(std::min(step, n - j));
    Matrix<N> done = a.from(j, 0).left(j);
    addProduct(panel, -1, done, done.top(panel.columns).adjoint());
    if (step > 1) {
      if (!factorCholesky(panel))
        return false;
      continue;
    }
    RealOf<N> square = std::real(panel.get(0, 0));
    if (!(square > 0) || std::isinf(square))
      return false;
    divide(panel, N(std::sqrt(square)));
    panel.set(0, 0, std::sqrt(square));
  }
  return true;
}

namespace {
template <typename N>
struct Lu {
  static void run(const Problem &problem, Workspace &work) {
    Matrix<N> a = work.allocateCopy(problem.get<N>(0));
    int64_t numSteps = std::min(a.rows, a.columns);
    auto *pivots = work.allocateArray<int64_t>(numSteps);
    factorLu(a, pivots, 0, numSteps);
    if (a.columns > numSteps)
      eliminate(a, pivots, 0, numSteps, a.from(0, numSteps));
    copy(problem.get<N>(1), a);

    Plane<int32_t> steps = problem.getIntegers(2),
                   order = problem.getIntegers(3);
    for (int64_t i = 0; i < a.rows; ++i)
      order.at(i, 0) = i;
    for (int64_t i = 0; i < numSteps; ++i) {
      steps.at(i, 0) = pivots[i];
      std::swap(order.at(i, 0), order.at(pivots[i], 0));
    }
  }
};

template <typename N>
struct Cholesky {
  static void run(const Problem &problem, Workspace &work) {
    // The transpose of a Hermitian matrix is one too.
    auto getLower = [&](int64_t number) {
      Matrix<N> matrix = problem.get<N>(number);
      return problem.has(VmapLower) ? matrix : matrix.transposed();
    };
    Matrix<N> a = work.allocateCopy(getLower(0));
    if (!factorCholesky(a))
      fillWithNaN(a);
    for (int64_t j = 1; j < a.columns; ++j)
      fill(a.block(0, j, j, 1), 0);
    copy(getLower(1), a);
  }
};

template <typename N>
struct TriangularSolve {
  static void run(const Problem &problem, Workspace &work) {
    Matrix<N> t = problem.get<N>(0), b = problem.get<N>(1),
              x = problem.get<N>(2);
    bool isLeft = !problem.has(VmapRightSide), isLower = problem.has(VmapLower);
    t.isConjugated = problem.has(VmapConjugated);
    // t * x = b is transpose(x) * transpose(t) = transpose(b).
    if (problem.has(VmapTransposed) != isLeft) {
      t = t.transposed();
      isLower = !isLower;
    }
    if (isLeft || problem.isVector(1)) {
      b = b.transposed();
      x = x.transposed();
    }
    // Backwards, a lower triangle is an upper one.
    if (isLower) {
      t = t.withColumnsReversed()
              .transposed()
              .withColumnsReversed()
              .transposed();
      b = b.withColumnsReversed();
      x = x.withColumnsReversed();
    }
    Matrix<N> solved = work.allocateCopy(b);
    solveUpper(solved, t, problem.has(VmapUnitDiagonal));
    copy(x, solved);
  }
};
} // namespace

void vmapLu(const VmapKernelCall *call) { forEachProblem<Lu>(*call); }

void vmapCholesky(const VmapKernelCall *call) {
  forEachProblem<Cholesky>(*call);
}

void vmapTriangularSolve(const VmapKernelCall *call) {
  forEachProblem<TriangularSolve>(*call);
}
