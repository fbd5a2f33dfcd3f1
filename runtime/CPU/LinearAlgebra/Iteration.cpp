//===- Iteration.cpp - Shifted QR on two diagonals ------------------------===//
//
// Each sweep makes a bulge at the top of a block, and chases it off the end.
//
//===----------------------------------------------------------------------===//

#include "CPU/LinearAlgebra/Iteration.h"

using namespace vmap::runtime;

/// Enough sweeps to pay for bringing the matrix into the cache.
static constexpr int64_t kLoggedSweeps = 96;
/// A value takes two sweeps on average.
static constexpr int64_t kMaxSweepsPerValue = 30;

template <typename T>
RotationLog<T>::RotationLog(const Plane<T> &matrix, Workspace &work)
    : matrix(matrix), sweeps(work.allocateArray<Sweep>(kLoggedSweeps)),
      rotations(work.allocateArray<Rotation<T>>(
          std::min(kLoggedSweeps, matrix.columns) * matrix.columns)) {}

template <typename T>
Rotation<T> *RotationLog<T>::addSweep(int64_t begin, int64_t end) {
  if (numSweeps == kLoggedSweeps ||
      numRotations + end - begin > matrix.columns * matrix.columns)
    flush();
  sweeps[numSweeps++] = {begin, end};
  return rotations + std::exchange(numRotations, numRotations + end - begin);
}

template <typename T>
void RotationLog<T>::flush() {
  if (matrix.rows > 0)
    rotateColumns(matrix, sweeps, numSweeps, rotations);
  numSweeps = numRotations = 0;
}

namespace {
/// The rotation that takes (x, y) to (length, 0).
struct Givens {
  Givens(double x, double y) {
    double square = x * x + y * y;
    if (square > 0x1p-900 && square < 0x1p900) {
      // The root and the division do not wait for each other.
      length = std::sqrt(square);
      double inverse = 1 / square;
      cosine = x * inverse * length;
      sine = y * inverse * length;
    } else if ((length = std::hypot(x, y)) > 0) {
      cosine = x / length;
      sine = y / length;
    }
  }
  template <typename T>
  operator Rotation<T>() const {
    return {T(cosine), T(sine)};
  }

  double cosine = 1, sine = 0, length;
};
} // namespace

/// Calls `sweep(first, last, negligible)` on the last block that is not yet
/// diagonal, until there is none.
template <typename T, typename Fn>
static bool deflate(Diagonals matrix, Fn sweep) {
  auto [d, e, size] = matrix;
  int64_t budget = kMaxSweepsPerValue * size, numInVain = 0;
  for (int64_t last = size - 1; last > 0;) {
    int64_t first = last;
    double largest = std::abs(d[last]);
    for (; first > 0 && e[first - 1] != 0; --first)
      largest = std::max(
          largest, std::max(std::abs(d[first - 1]), std::abs(e[first - 1])));
    // Values that differ by a rounding error defeat any shift, so each sweep in
    // vain allows one more. The whole matrix has been scaled to about 1.
    double error = largest * std::numeric_limits<T>::epsilon() / 2;
    double negligible = std::max(error * (1 + numInVain), 0x1p-960);
    bool hasSplit = false;
    for (int64_t i = first; i < last; ++i) {
      if (std::abs(e[i]) <= negligible) {
        e[i] = 0;
        hasSplit = true;
      }
    }
    if (hasSplit || first == last) {
      last -= first == last;
      numInVain = 0;
      continue;
    }
    if (budget-- == 0)
      return false;
    sweep(first, last, negligible);
    ++numInVain;
  }
  return true;
}

template <typename T>
bool vmap::runtime::iterateTridiagonal(Diagonals matrix,
                                       RotationLog<T> &vectors) {
  double *d = matrix.main, *e = matrix.next;
  bool hasConverged =
      deflate<T>(matrix, [&](int64_t first, int64_t last, double) {
        // Wilkinson's shift: the nearer eigenvalue of the last two rows.
        double ratio = (d[last - 1] - d[last]) / (2 * e[last - 1]);
        double shift =
            d[last] -
            e[last - 1] /
                (ratio + std::copysign(std::sqrt(ratio * ratio + 1), ratio));
        Rotation<T> *log = vectors.addSweep(first, last);
        double x = d[first] - shift, bulge = e[first];
        double diagonal = d[first], beside = e[first];
        for (int64_t k = first; k < last; ++k) {
          Givens g(x, bulge);
          *log++ = g;
          if (k > first)
            e[k - 1] = g.length;
          double moved =
              g.sine * (d[k + 1] - diagonal) + g.cosine * (2 * beside);
          d[k] = diagonal + g.sine * moved;
          diagonal = d[k + 1] - g.sine * moved;
          x = g.cosine * moved - beside;
          bulge = g.sine * e[k + 1];
          beside = g.cosine * e[k + 1];
        }
        d[last] = diagonal;
        e[last - 1] = x;
      });
  vectors.flush();
  return hasConverged;
}

/// Returns the smaller singular value of [[first, corner], [0, second]].
static double getSmallerValue(double first, double corner, double second) {
  first = std::abs(first);
  second = std::abs(second);
  double larger = (Givens(first + second, corner).length +
                   Givens(first - second, corner).length) /
                  2;
  return first / larger * second;
}

template <typename T>
static void sweepWithShift(Diagonals block, Rotation<T> *left,
                           Rotation<T> *right) {
  auto [d, e, size] = block;
  int64_t last = size - 1;
  double shift = getSmallerValue(d[last - 1], e[last - 1], d[last]);
  double x = (std::abs(d[0]) - shift) * (std::copysign(1, d[0]) + shift / d[0]);
  double bulge = e[0], diagonal = d[0], beside = e[0];
  for (int64_t k = 0; k < last; ++k) {
    Givens across(x, bulge);
    if (k > 0)
      e[k - 1] = across.length;
    Givens down(across.cosine * diagonal + across.sine * beside,
                across.sine * d[k + 1]);
    beside = across.cosine * beside - across.sine * diagonal;
    diagonal = across.cosine * d[k + 1];
    d[k] = down.length;
    x = down.cosine * beside + down.sine * diagonal;
    diagonal = down.cosine * diagonal - down.sine * beside;
    bulge = down.sine * e[k + 1];
    beside = down.cosine * e[k + 1];
    right[k] = across;
    left[k] = down;
  }
  d[last] = diagonal;
  e[last - 1] = x;
}

/// The sweep of Demmel and Kahan, which subtracts nothing. So it takes a 0 on
/// the diagonal to the end, and splits it off.
template <typename T>
static void sweepWithoutShift(Diagonals block, Rotation<T> *left,
                              Rotation<T> *right) {
  auto [d, e, size] = block;
  int64_t last = size - 1;
  Givens across(1, 0), down(1, 0);
  for (int64_t k = 0; k < last; ++k) {
    across = Givens(d[k] * across.cosine, e[k]);
    if (k > 0)
      e[k - 1] = down.sine * across.length;
    down = Givens(down.cosine * across.length, d[k + 1] * across.sine);
    d[k] = down.length;
    right[k] = across;
    left[k] = down;
  }
  double rest = d[last] * across.cosine;
  d[last] = rest * down.cosine;
  e[last - 1] = rest * down.sine;
}

template <typename T>
bool vmap::runtime::iterateBidiagonal(Diagonals matrix, RotationLog<T> &left,
                                      RotationLog<T> &right) {
  bool hasConverged =
      deflate<T>(matrix, [&](int64_t first, int64_t last, double negligible) {
        Diagonals block = {matrix.main + first, matrix.next + first,
                           last - first + 1};
        bool isSingular = false;
        for (int64_t i = 0; i < block.size; ++i) {
          if (std::abs(block.main[i]) <= negligible) {
            block.main[i] = 0;
            isSingular = true;
          }
        }
        (isSingular ? sweepWithoutShift<T>
                    : sweepWithShift<T>)(block, left.addSweep(first, last),
                                         right.addSweep(first, last));
      });
  left.flush();
  right.flush();
  return hasConverged;
}

#define INSTANTIATE(T)                                                         \
  template class vmap::runtime::RotationLog<T>;                                \
  template bool vmap::runtime::iterateTridiagonal(Diagonals,                   \
                                                  RotationLog<T> &);           \
  template bool vmap::runtime::iterateBidiagonal(Diagonals, RotationLog<T> &,  \
                                                 RotationLog<T> &);
INSTANTIATE(float)
INSTANTIATE(double)
