//===- Fourier.cpp - Transforms of any length, real or complex ------------===//

#include "CPU/Axis.h"
#include "CPU/Dispatch.h"
#include "CPU/Fourier/Smooth.h"
#include "CPU/Simd.h"
#include "Kernels.h"

#include <algorithm>
#include <cmath>

using namespace vmap::runtime;

/// Fewer elements than this are not worth waking a thread.
static constexpr int64_t kMinTaskElements = 1 << 14;
/// Signals are taken in groups of about this many elements, which stay in the
/// cache from step to step.
static constexpr int64_t kGroupElements = 1 << 11;

namespace {
/// One pass over a signal, with a factor for each element.
template <typename T>
struct Weighing {
  Lines<Complex<T>> target, source;
  const Complex<T> *factors;
  int64_t length;
  bool conjugates;
  /// Whether this is the step between a real signal's transform and that of
  /// its pairs, which also reads the mirror image of each element.
  bool untangles;
};

template <typename T, int VectorBytes>
class Weigh {
public:
  VMAP_INLINE static void run(void *closure, int64_t begin, int64_t end) {
    const auto plan = *static_cast<Weighing<T> *>(closure);
    if (plan.target.step == 1 && plan.source.step == 1 &&
        plan.length > int64_t(VectorBytes / sizeof(Complex<T>)))
      weigh<VectorBytes>(plan, begin, end);
    else
      weigh<sizeof(Complex<T>)>(plan, begin, end);
  }

private:
  template <int Bytes>
  VMAP_INLINE static void weigh(const Weighing<T> &plan, int64_t begin,
                                int64_t end) {
    weigh<Simd<T, Bytes>>(plan, begin, end,
                          std::make_index_sequence<Bytes / sizeof(T)>());
  }

  /// A vector has whole complex numbers. The last overlaps the one before.
  template <typename S, size_t... Lane>
  VMAP_INLINE static void weigh(const Weighing<T> &plan, int64_t begin,
                                int64_t end, std::index_sequence<Lane...>) {
    using Vector = typename S::Vector;
    constexpr int64_t count = S::kLanes / 2;
    Vector conjugation = {T(Lane % 2 ? -1 : 1)...};
    Vector signs = plan.conjugates ? conjugation : -conjugation;
    for (int64_t line = begin; line < end; ++line) {
      for (int64_t next = plan.untangles; next < plan.length; next += count) {
        int64_t k = std::min(next, plan.length - count);
        Vector z, factor, image = {};
        S::load(z, &plan.source.at(line, k).re);
        S::load(factor, &plan.factors[k].re);
        if (plan.untangles) {
          S::load(image, &plan.source.at(line, plan.length - k - count + 1).re);
          image = conjugation * __builtin_shufflevector(
                                    image, image, (Lane ^ (S::kLanes - 2))...);
          z -= image;
        }
        z = image +
            z * __builtin_shufflevector(factor, factor, (Lane & ~1)...) +
            __builtin_shufflevector(z, z, (Lane ^ 1)...) *
                (signs *
                 __builtin_shufflevector(factor, factor, (Lane | 1)...));
        S::store(z, &plan.target.at(line, k).re);
      }
    }
  }
};

template <typename T>
class Transform {
public:
  explicit Transform(const VmapKernelCall &call);
  void run();

private:
  using Signals = Lines<Complex<T>>;

  Signals allocate(int64_t count, int64_t size) const {
    return {static_cast<Complex<T> *>(
                vmapAllocate(count * size * sizeof(Complex<T>))),
            size, 1};
  }
  void weigh(Signals to, Signals from, int64_t count, int64_t size,
             const Complex<T> *factors, bool untangles = false) const {
    Weighing<T> weighing = {to, from, factors, size, isInverse, untangles};
    Dispatch<Weigh, T>::get()(&weighing, 0, count);
  }
  void transformPrime(Signals to, Signals from, int64_t count) const;
  void transformComplex(Signals to, Signals from, int64_t count) const;
  void transformReal(Signals to, Lines<T> from, int64_t count) const;
  void transformToReal(Lines<T> to, Signals from, int64_t count) const;
  void runGroup(int64_t group) const;

  const VmapArray &source, &target;
  bool isInverse;
  /// The length of the signals, and of the complex transform that they take.
  int64_t length;
  PlanKey key;
  T scale;
  /// The signals of a group lie along `lines`.
  VmapLoop along, lines = {1, 0, 0, 0};
  Axis outer;
  int64_t groupSize = 1;
  const Plan<T> *plan = nullptr;
};
} // namespace

template <typename T>
Transform<T>::Transform(const VmapKernelCall &call)
    : source(call.arrays[0]), target(call.arrays[1]),
      isInverse(call.flags & VmapInverse) {
  auto getLoop = [&](int64_t axis) {
    return VmapLoop{source.axes[axis].extent, source.axes[axis].stride, 0,
                    target.axes[axis].stride};
  };
  along = getLoop(call.axis);
  length = (target.numParts == 1 ? target : source).axes[call.axis].extent;
  bool isHalved = source.numParts != target.numParts && length % 2 == 0;
  key = {isHalved ? length / 2 : length, isHalved,
         call.axis == source.rank - 1};
  scale = (call.flags & VmapDivided         ? 1.0 / length
           : call.flags & VmapDividedByRoot ? 1 / std::sqrt(length)
                                            : 1) *
          (isHalved && isInverse ? 2 : 1);

  for (int64_t axis = source.rank - 1; axis >= 0; --axis) {
    VmapLoop loop = getLoop(axis);
    if (axis == call.axis || loop.extent == 1)
      continue;
    if (lines.extent == 1)
      lines = loop;
    else if (loop.lhsStride == lines.extent * lines.lhsStride &&
             loop.resultStride == lines.extent * lines.resultStride)
      lines.extent *= loop.extent;
    else
      outer.insert(loop, kResult);
  }
}

template <typename T>
void Transform<T>::transformPrime(Signals to, Signals from,
                                  int64_t count) const {
  // Element 0 has no place in the convolution, and is kept behind it.
  int64_t cycle = key.length - 1;
  const int64_t *powers = plan->powers;
  Signals work = allocate(count, divideCeil(key.length, 8) * 8);
  for (int64_t line = 0; line < count; ++line) {
    Complex<T> *permuted = &work.at(line, 0), first = from.at(line, 0);
    // The cycle is even, and two sums do not wait for each other.
    Complex<double> sums[2] = {{first.re, first.im}};
    for (int64_t i = 0; i < cycle; i += 2) {
      // No processor would guess the order of the powers.
      __builtin_prefetch(&from.at(line + 1, i), /*rw=*/0, /*locality=*/3);
      __builtin_prefetch(&to.at(line, i), /*rw=*/1, /*locality=*/3);
      for (int j : {0, 1}) {
        Complex<T> z = permuted[i + j] = from.at(line, powers[i + j]);
        sums[j] = {sums[j].re + z.re, sums[j].im + z.im};
      }
    }
    permuted[cycle] = {first.re * scale, first.im * scale};
    to.at(line, 0) = {T(sums[0].re + sums[1].re) * scale,
                      T(sums[0].im + sums[1].im) * scale};
  }
  transformSmooth<T>(
      {plan->smooth, work, work, isInverse, scale, plan->filter, cycle}, count);
  for (int64_t line = 0; line < count; ++line) {
    const Complex<T> *convolved = &work.at(line, 0), first = convolved[cycle];
    for (int64_t i = 0; i < cycle; ++i)
      to.at(line, powers[cycle - i]) = {convolved[i].re + first.re,
                                        convolved[i].im + first.im};
  }
  vmapFree(work.data);
}

template <typename T>
void Transform<T>::transformComplex(Signals to, Signals from,
                                    int64_t count) const {
  if (plan->powers)
    return transformPrime(to, from, count);
  if (!plan->chirp)
    return transformSmooth<T>({plan->smooth, to, from, isInverse, scale},
                              count);

  int64_t width = plan->smooth.rows.length;
  int64_t numUsed = divideCeil(key.length, width) * width;
  Signals work = allocate(count, numUsed);
  weigh(work, from, count, key.length, plan->chirp);
  for (int64_t line = 0; line < count; ++line)
    std::fill_n(&work.at(line, key.length), numUsed - key.length, Complex<T>{});
  transformSmooth<T>(
      {plan->smooth, work, work, isInverse, scale, plan->filter, numUsed},
      count);
  weigh(to, work, count, key.length, plan->chirp);
  vmapFree(work.data);
}

/// Returns whether real signals can be read as pairs where they are.
template <typename T>
static bool arePairs(Lines<T> signals) {
  return signals.step == 1 && signals.stride % 2 == 0;
}

template <typename T>
static Lines<Complex<T>> asPairs(Lines<T> signals) {
  return {reinterpret_cast<Complex<T> *>(signals.data), signals.stride / 2, 1};
}

// A signal of even length is transformed as pairs, and one of odd length with
// imaginary parts of 0.
template <typename T>
void Transform<T>::transformReal(Signals to, Lines<T> from,
                                 int64_t count) const {
  Signals work = allocate(count, key.length);
  bool isInPlace = key.isHalved && arePairs(from);
  for (int64_t line = 0; line < count && !isInPlace; ++line)
    for (int64_t k = 0; k < key.length; ++k)
      work.at(line, k) = key.isHalved ? Complex<T>{from.at(line, 2 * k),
                                                   from.at(line, 2 * k + 1)}
                                      : Complex<T>{from.at(line, k), 0};
  transformComplex(work, isInPlace ? asPairs(from) : work, count);

  if (key.isHalved)
    weigh(to, work, count, key.length, plan->weights, /*untangles=*/true);
  for (int64_t line = 0; line < count; ++line) {
    auto [re, im] = work.at(line, 0);
    to.at(line, 0) = {key.isHalved ? re + im : re, 0};
    if (key.isHalved)
      to.at(line, key.length) = {re - im, 0};
    else
      for (int64_t k = 1; 2 * k < length; ++k)
        to.at(line, k) = work.at(line, k);
  }
  vmapFree(work.data);
}

template <typename T>
void Transform<T>::transformToReal(Lines<T> to, Signals from,
                                   int64_t count) const {
  Signals work = allocate(count, key.length);
  if (key.isHalved)
    weigh(work, from, count, key.length, plan->weights, /*untangles=*/true);
  for (int64_t line = 0; line < count; ++line) {
    T mean = from.at(line, 0).re;
    if (key.isHalved) {
      T fastest = from.at(line, key.length).re;
      work.at(line, 0) = {(mean + fastest) / 2, (mean - fastest) / 2};
      continue;
    }
    work.at(line, 0) = {mean, 0};
    for (int64_t k = 1; 2 * k < length; ++k) {
      Complex<T> z = work.at(line, k) = from.at(line, k);
      work.at(line, length - k) = {z.re, -z.im};
    }
  }

  bool isInPlace = key.isHalved && arePairs(to);
  transformComplex(isInPlace ? asPairs(to) : work, work, count);
  for (int64_t line = 0; line < count && !isInPlace; ++line)
    for (int64_t k = 0; k < length; ++k)
      to.at(line, k) = !key.isHalved ? work.at(line, k).re
                       : k % 2       ? work.at(line, k / 2).im
                                     : work.at(line, k / 2).re;
  vmapFree(work.data);
}

template <typename T>
void Transform<T>::runGroup(int64_t group) const {
  int64_t numGroups = divideCeil(lines.extent, groupSize);
  int64_t first = group % numGroups * groupSize;
  int64_t count = std::min(groupSize, lines.extent - first);
  auto getSource = [&](auto *elements) {
    return Lines<std::decay_t<decltype(*elements)>>{
        elements + outer.getOffset(kLhs, group / numGroups), lines.lhsStride,
        along.lhsStride}
        .from(first);
  };
  auto getTarget = [&](auto *elements) {
    return Lines<std::decay_t<decltype(*elements)>>{
        elements + outer.getOffset(kResult, group / numGroups),
        lines.resultStride, along.resultStride}
        .from(first);
  };
  auto *from = static_cast<Complex<T> *>(source.data);
  auto *to = static_cast<Complex<T> *>(target.data);
  if (source.numParts == 1)
    transformReal(getTarget(to), getSource(&from->re), count);
  else if (target.numParts == 1)
    transformToReal(getTarget(&to->re), getSource(from), count);
  else
    transformComplex(getTarget(to), getSource(from), count);
}

template <typename T>
void Transform<T>::run() {
  if (length == 0 || lines.extent == 0 || outer.extent == 0)
    return;
  auto runGroups = [](void *self, int64_t begin, int64_t end) {
    for (int64_t group = begin; group < end; ++group)
      static_cast<Transform *>(self)->runGroup(group);
  };
  withPlan<T>(key, [&](const Plan<T> &tables) {
    plan = &tables;
    int64_t size = tables.smooth.getLength();
    int64_t unit = tables.smooth.isSplit() ? 1 : getVectorBytes() / sizeof(T);
    groupSize = divideCeil(kGroupElements, size * unit) * unit;
    vmapParallelFor(
        outer.extent * divideCeil(lines.extent, groupSize),
        divideCeil(kMinTaskElements, size * std::min(groupSize, lines.extent)),
        runGroups, this);
  });
}

void vmapFourier(const VmapKernelCall *call) {
  if (call->arrays[0].partSize == 4)
    Transform<float>(*call).run();
  else
    Transform<double>(*call).run();
}
