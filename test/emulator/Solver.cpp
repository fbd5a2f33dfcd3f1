//===- Solver.cpp - The factorizations of cuSOLVER and cuBLAS -------------===//
//
// The CPU's kernels do the arithmetic. The rest is as the manuals have it:
// matrices lie by columns and are overwritten, pivots count from 1, and
// whatever may serve as workspace is left as NaN.
//
//===----------------------------------------------------------------------===//

#include "Emulator.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstring>
#include <utility>
#include <vector>

namespace vmap::runtime::cuda {

static constexpr int kSolverInvalidValue = 3;

/// Of the one handle.
static Handle solverStream;

int cusolverDnCreate(Handle *solver) {
  *solver = static_cast<void *>(&solverStream);
  return enterUnsafe(__func__);
}

int cusolverDnSetStream(Handle solver, Handle stream) {
  solverStream = stream;
  return enter(__func__);
}

namespace {
template <typename T>
using RealOf = decltype(std::real(T()));

/// A matrix by columns, or with `columns` of -1, a vector.
template <typename T>
struct View {
  View(const void *data, int rows, int columns = -1, int leading = 0)
      : data(static_cast<T *>(const_cast<void *>(data))),
        rank(columns < 0 ? 1 : 2),
        axes{{rows, 1}, {std::max(columns, rank == 1 ? 1 : 0), leading}} {}

  operator VmapArray() const {
    constexpr int64_t numParts = std::is_arithmetic_v<T> ? 1 : 2;
    return {data, sizeof(T) / numParts, numParts, rank, axes};
  }
  template <typename Fn>
  void forEach(Fn visit) const {
    for (int64_t j = 0; j < axes[1].extent; ++j)
      for (int64_t i = 0; i < axes[0].extent; ++i)
        visit(i, j, data[i + j * axes[1].stride]);
  }
  /// Returns the same matrix in `storage`, and spoils this one.
  View moveTo(std::vector<T> &storage) const {
    forEach([&](int64_t, int64_t, T &x) {
      storage.push_back(std::exchange(x, T(NAN)));
    });
    int rows = axes[0].extent;
    return {storage.data(), rows, int(axes[1].extent), rows};
  }
  void requireFinite() const {
    forEach([](int64_t, int64_t, T x) {
      if (!std::isfinite(std::abs(x)))
        complain("an iteration on a matrix that is not finite need not end");
    });
  }

  T *data;
  int rank;
  VmapAxis axes[2];
};

/// The routines for one type. Each takes the parameters of NVIDIA's.
template <typename T>
struct Routines {
  using Matrix = View<T>;

  static int getWorkSize(int m, int n) { return 3 * m + n + 1; }
  static int measure(int m, int n, int leading, int *size) {
    *size = getWorkSize(m, n);
    return m < 0 || n < 0 || leading < std::max(1, m) ? kSolverInvalidValue : 0;
  }
  /// Checks what all of cuSOLVER's routines check, and uses up the work.
  static int begin(int m, int n, int leading, void *work, int size) {
    int needed = 0;
    if (measure(m, n, leading, &needed) || size < needed)
      return kSolverInvalidValue;
    checkStream(solverStream);
    std::memset(work, 0xff, needed * sizeof(T));
    return 0;
  }

  static void factorLu(Matrix a, int *pivots, int *info) {
    int m = a.axes[0].extent, k = std::min<int>(m, a.axes[1].extent);
    std::vector<T> given;
    std::vector<int> permutation(m);
    compute(vmapLu, {a.moveTo(given), a, View<int>(pivots, k),
                     View<int>(permutation.data(), m)});
    *info = 0;
    for (int i = k; i-- > 0;) {
      T pivot = a.data[i + i * a.axes[1].stride];
      // Nothing is promised of a search among NaNs.
      pivots[i] = std::isnan(std::abs(pivot)) ? 0 : pivots[i] + 1;
      *info = pivot == T(0) ? i + 1 : *info;
    }
  }

  static int getrfBatched(Handle, int n, void *const *a, int leading,
                          int *pivots, int *info, int count) {
    if (n < 0 || count < 0 || leading < n)
      return kBlasInvalidValue;
    checkStream(getBlasStream());
    for (int64_t i = 0; i < count; ++i)
      factorLu({a[i], n, n, leading}, pivots + i * n, info + i);
    return 0;
  }

  static int trsmBatched(Handle, int side, int fill, int operation, int isUnit,
                         int m, int n, const void *alpha, const void *const *a,
                         int leadingA, void *const *b, int leadingB,
                         int count) {
    int order = side == kSideLeft ? m : n;
    if (m < 0 || n < 0 || leadingA < std::max(1, order) ||
        leadingB < std::max(1, m))
      return kBlasInvalidValue;
    checkStream(getBlasStream());
    int64_t flags = (fill == kFillLower) * VmapLower |
                    isUnit * VmapUnitDiagonal |
                    (operation != 0) * VmapTransposed |
                    (operation == kAdjoint) * VmapConjugated |
                    (side == kSideRight) * VmapRightSide;
    for (int i = 0; i < count; ++i) {
      Matrix x(b[i], m, n, leadingB);
      x.forEach(
          [&](int64_t, int64_t, T &y) { y *= *static_cast<const T *>(alpha); });
      std::vector<T> given;
      compute(vmapTriangularSolve,
              {Matrix(a[i], order, order, leadingA), x.moveTo(given), x},
              flags);
    }
    return 0;
  }

  static int potrfBatched(Handle, int fill, int n, void **a, int leading,
                          int *info, int count) {
    if (n < 0 || leading < std::max(1, n) || count < 1)
      return kSolverInvalidValue;
    checkStream(solverStream);
    for (int position = 0; position < count; ++position) {
      Matrix factor(a[position], n, n, leading);
      std::vector<T> given;
      compute(vmapCholesky, {factor.moveTo(given), factor},
              (fill == kFillLower) * VmapLower);
      // Only `info` tells of a failure, and the other triangle is workspace.
      info[position] = n > 0 && std::isnan(std::real(*factor.data));
      factor.forEach([&](int64_t i, int64_t j, T &x) {
        if (fill == kFillLower ? i < j : i > j)
          x = NAN;
        else if (info[position])
          x = 1;
      });
    }
    return 0;
  }

  static int measureInPlace(Handle, int m, int n, void *, int leading,
                            int *size) {
    return measure(m, n, leading, size);
  }

  static int getrf(Handle, int m, int n, void *a, int leading, void *work,
                   int *pivots, int *info) {
    if (int error = begin(m, n, leading, work, getWorkSize(m, n)))
      return error;
    factorLu({a, m, n, leading}, pivots, info);
    return 0;
  }

  static int geqrf(Handle, int m, int n, void *a, int leading, void *taus,
                   void *work, int size, int *info) {
    if (int error = begin(m, n, leading, work, size))
      return error;
    Matrix packed(a, m, n, leading);
    std::vector<T> given;
    compute(vmapHouseholderQr,
            {packed.moveTo(given), packed, Matrix(taus, std::min(m, n))});
    return *info = 0;
  }

  static int measureOrgqr(Handle, int m, int n, int k, const void *,
                          int leading, const void *, int *size) {
    return k < 0 || k > n || n > m ? kSolverInvalidValue
                                   : measure(m, n, leading, size);
  }

  static int orgqr(Handle, int m, int n, int k, void *a, int leading,
                   const void *taus, void *work, int size, int *info) {
    if (k < 0 || k > n || n > m || begin(m, n, leading, work, size))
      return kSolverInvalidValue;
    Matrix q(a, m, n, leading);
    std::vector<T> given;
    compute(vmapHouseholderProduct, {q.moveTo(given), Matrix(taus, k), q});
    return *info = 0;
  }

  static int measureSyevd(Handle, int, int, int n, const void *, int leading,
                          const void *, int *size) {
    return measure(n, n, leading, size);
  }

  static int syevd(Handle, int job, int fill, int n, void *a, int leading,
                   void *values, void *work, int size, int *info) {
    if (int error = begin(n, n, leading, work, size))
      return error;
    Matrix vectors(a, n, n, leading);
    vectors.requireFinite();
    std::vector<T> storage;
    Matrix given = vectors.moveTo(storage);
    View<RealOf<T>> found(values, n);
    int64_t flags = (fill == kFillLower) * VmapLower;
    if (job == kWithVectors)
      compute(vmapEigh, {given, found, vectors}, flags);
    else
      compute(vmapEigh, {given, found}, flags);
    return *info = 0;
  }

  static int measureGesvd(Handle, int m, int n, int *size) {
    return measure(m, n, m, size);
  }

  static int gesvd(Handle, signed char jobU, signed char jobVh, int m, int n,
                   void *a, int leading, void *s, void *u, int leadingU,
                   void *vh, int leadingVh, void *work, int size, void *,
                   int *info) {
    if (m < n || jobU != jobVh || leadingU < m || leadingVh < n ||
        begin(m, n, leading, work, size))
      return kSolverInvalidValue;
    Matrix(a, m, n, leading).requireFinite();
    std::vector<T> storage;
    Matrix given = Matrix(a, m, n, leading).moveTo(storage);
    View<RealOf<T>> found(s, n);
    if (jobU == 'N')
      compute(vmapSvd, {given, found});
    else
      compute(vmapSvd,
              {given, found, Matrix(u, m, jobU == 'A' ? m : n, leadingU),
               Matrix(vh, n, n, leadingVh)});
    return *info = 0;
  }
};

/// Traces the call, and makes this thread the device for it.
template <const char *Name, auto Routine, typename... Arguments>
int run(Arguments... arguments) {
  if (int error = enter(Name))
    return error;
  DeviceAccess access;
  return Routine(arguments...);
}
} // namespace

// An indirect function needs no list of its parameters.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE(name, routine)                                                  \
  static constexpr char k##name[] = #name;                                     \
  extern "C" decltype(name) *resolve##name() { return run<k##name, routine>; } \
  extern "C" [[gnu::ifunc("resolve" #name)]] decltype(name) name;
#define DEFINE_ALL(prefix, ofReal, ofComplex, routine)                         \
  DEFINE(prefix##S##ofReal, Routines<float>::routine)                          \
  DEFINE(prefix##D##ofReal, Routines<double>::routine)                         \
  DEFINE(prefix##C##ofComplex, Routines<std::complex<float>>::routine)         \
  DEFINE(prefix##Z##ofComplex, Routines<std::complex<double>>::routine)
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_ALL(cublas, getrfBatched, getrfBatched, getrfBatched)
DEFINE_ALL(cublas, trsmBatched, trsmBatched, trsmBatched)
DEFINE_ALL(cusolverDn, potrfBatched, potrfBatched, potrfBatched)
DEFINE_ALL(cusolverDn, getrf_bufferSize, getrf_bufferSize, measureInPlace)
DEFINE_ALL(cusolverDn, getrf, getrf, getrf)
DEFINE_ALL(cusolverDn, geqrf_bufferSize, geqrf_bufferSize, measureInPlace)
DEFINE_ALL(cusolverDn, geqrf, geqrf, geqrf)
DEFINE_ALL(cusolverDn, orgqr_bufferSize, ungqr_bufferSize, measureOrgqr)
DEFINE_ALL(cusolverDn, orgqr, ungqr, orgqr)
DEFINE_ALL(cusolverDn, syevd_bufferSize, heevd_bufferSize, measureSyevd)
DEFINE_ALL(cusolverDn, syevd, heevd, syevd)
DEFINE_ALL(cusolverDn, gesvd_bufferSize, gesvd_bufferSize, measureGesvd)
DEFINE_ALL(cusolverDn, gesvd, gesvd, gesvd)

} // namespace vmap::runtime::cuda
