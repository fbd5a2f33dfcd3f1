//===- Passes.cpp - A short transform in each lane ------------------------===//

#include "CPU/Fourier/Passes.h"

#include "CPU/Dispatch.h"

#include <cmath>

using namespace vmap::runtime;

namespace {
template <typename T>
struct Job {
  Passes<T> passes;
  void *from, *to;
  Prefetcher &ahead;
};

template <typename T, int VectorBytes>
class Kernel {
public:
  VMAP_INLINE static void run(void *closure, int64_t, int64_t) {
    auto &job = *static_cast<Job<T> *>(closure);
    auto *from = static_cast<Pack *>(job.from),
         *to = static_cast<Pack *>(job.to);
    Prefetcher ahead = job.ahead;
    const Complex<T> *roots = job.passes.roots;
    for (int64_t done = 1, count = job.passes.length; count > 1;) {
      // 16 is better cut as 4 * 4 than as 8 * 2.
      if (count % 8 == 0 && count % 32 != 16)
        runPass<8>(roots, to, from, done, count, ahead);
      else if (count % 4 == 0)
        runPass<4>(roots, to, from, done, count, ahead);
      else if (count % 5 == 0)
        runPass<5>(roots, to, from, done, count, ahead);
      else if (count % 3 == 0)
        runPass<3>(roots, to, from, done, count, ahead);
      else if (count % 2 == 0)
        runPass<2>(roots, to, from, done, count, ahead);
      else
        runPass<0>(roots, to, from, done, count, ahead,
                   count % 7 == 0    ? 7
                   : count % 11 == 0 ? 11
                                     : kMaxRadix);
      std::swap(from, to);
    }
    job.from = from;
    job.ahead.offset = ahead.offset;
  }

private:
  using Pack = vmap::runtime::Pack<T, VectorBytes>;

  /// Transforms `radix` elements, and writes them `stride` apart. A Radix of 0
  /// stands for any odd one.
  template <int Radix>
  VMAP_INLINE static void butterfly(Pack *target, int64_t stride, Pack *x,
                                    int radix, const Complex<T> *units) {
    if constexpr (Radix == 2) {
      target[0] = x[0] + x[1];
      target[stride] = x[0] - x[1];
    } else if constexpr (Radix == 4) {
      Pack evenSum = x[0] + x[2], evenGap = x[0] - x[2];
      Pack oddSum = x[1] + x[3], oddGap = (x[1] - x[3]).overI();
      target[0] = evenSum + oddSum;
      target[stride] = evenGap + oddGap;
      target[2 * stride] = evenSum - oddSum;
      target[3 * stride] = evenGap - oddGap;
    } else if constexpr (Radix == 8) {
      Pack sums[4], gaps[4];
      for (int p = 0; p < 4; ++p) {
        sums[p] = x[p] + x[p + 4];
        gaps[p] = x[p] - x[p + 4];
      }
      butterfly<4>(target, 2 * stride, sums, 4, units);
      gaps[1] = (gaps[1].overI() + gaps[1]).scaled(M_SQRT1_2);
      gaps[2] = gaps[2].overI();
      gaps[3] = (gaps[3].overI() - gaps[3]).scaled(M_SQRT1_2);
      butterfly<4>(target + stride, 2 * stride, gaps, 4, units);
    } else {
      // Terms p and radix - p have the same cosines, and opposite sines.
      Pack total = x[0];
      for (int p = 1; 2 * p < radix; ++p) {
        Pack gap = x[radix - p] - x[p];
        x[p] = x[p] + x[radix - p];
        x[radix - p] = gap.overI();
        total = total + x[p];
      }
      target[0] = total;
      for (int q = 1; 2 * q < radix; ++q) {
        Pack even = x[0], odd = {};
        for (int p = 1, turn = q; 2 * p < radix; ++p) {
          even = even + x[p].scaled(units[turn].re);
          odd = odd + x[radix - p].scaled(units[turn].im);
          turn += turn + q < radix ? q : q - radix;
        }
        target[q * stride] = even + odd;
        target[(radix - q) * stride] = even - odd;
      }
    }
  }

  /// The source holds `count` transforms of length `done`, one after another.
  /// The target gets those of `radix` times that length.
  template <int Radix>
  VMAP_INLINE static void runPass(const Complex<T> *roots, Pack *__restrict to,
                                  const Pack *__restrict from, int64_t &done,
                                  int64_t &count, Prefetcher &ahead,
                                  int radix = Radix) {
    count /= radix;
    int64_t apart = count * done;
    Complex<T> units[kMaxRadix];
    for (int p = 0; p < radix; ++p)
      units[p] = roots[p * apart];
    for (int64_t block = 0; block < count; ++block) {
      Pack x[Radix ? Radix : kMaxRadix];
      for (int p = 0; p < radix; ++p)
        x[p] = from[p * apart];
      butterfly<Radix>(to, done, x, radix, units);
      ahead.advance(radix * sizeof(Pack) / 2);
      for (int64_t k = 1; k < done; ++k) {
        x[0] = from[k];
        for (int p = 1; p < radix; ++p)
          x[p] = from[k + p * apart] * roots[p * k * count];
        butterfly<Radix>(to + k, done, x, radix, units);
        ahead.advance(radix * sizeof(Pack) / 2);
      }
      from += done;
      to += done * radix;
    }
    done *= radix;
  }
};
} // namespace

template <typename T>
void *vmap::runtime::runPasses(Passes<T> passes, void *from, void *to,
                               Prefetcher &ahead) {
  Job<T> job = {passes, from, to, ahead};
  Dispatch<Kernel, T>::get()(&job, 0, 1);
  return job.from;
}

template void *vmap::runtime::runPasses(Passes<float>, void *, void *,
                                        Prefetcher &);
template void *vmap::runtime::runPasses(Passes<double>, void *, void *,
                                        Prefetcher &);
