//===- Simd.h - Vectors of any width ----------------------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_SIMD_H
#define VMAP_RUNTIME_CPU_SIMD_H

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

// All of a kernel has to end up in the function that names its instruction set.
#define VMAP_INLINE [[gnu::always_inline]] inline

namespace vmap::runtime {

inline constexpr int64_t kCacheLine = 64;

/// Vectors go by reference, since by value their ABI would depend on the
/// instruction set.
template <typename T, int Bytes>
struct Simd {
  using Element = T;
  using Integer = std::conditional_t<sizeof(T) == 4, int32_t, int64_t>;
  // GCC ignores the attribute on a dependent alias declaration.
  // NOLINTBEGIN(modernize-use-using)
  typedef T Vector __attribute__((vector_size(Bytes)));
  typedef Integer Integers __attribute__((vector_size(Bytes)));
  // NOLINTEND(modernize-use-using)
  static constexpr int64_t kLanes = Bytes / sizeof(T);

  VMAP_INLINE static void load(Vector &vector, const T *source) {
    std::memcpy(&vector, source, sizeof vector);
  }

  VMAP_INLINE static void store(const Vector &vector, T *target) {
    std::memcpy(target, &vector, sizeof vector);
  }

  /// Reads two vectors' worth of `source`.
  VMAP_INLINE static void loadEveryOther(Vector &vector, const T *source) {
    Vector low, high;
    load(low, source);
    load(high, source + kLanes);
    takeEveryOther<0>(vector, low, high, Lanes());
  }

  /// Reads two vectors' worth of pairs, and writes them back.
  VMAP_INLINE static void loadPairs(Vector &first, Vector &second,
                                    const T *source) {
    Vector low, high;
    load(low, source);
    load(high, source + kLanes);
    takeEveryOther<0>(first, low, high, Lanes());
    takeEveryOther<1>(second, low, high, Lanes());
  }
  VMAP_INLINE static void storePairs(const Vector &first, const Vector &second,
                                     T *target) {
    Vector low, high;
    interleave(low, high, first, second, Lanes());
    store(low, target);
    store(high, target + kLanes);
  }

  /// Copies the lanes from `first` on.
  VMAP_INLINE static void blendFrom(Integer first, Vector &target,
                                    const Vector &source) {
    blendFrom(first, target, source, Lanes());
  }

  /// Interleaving the halves of a square log2(kLanes) times transposes it.
  VMAP_INLINE static void transpose(Vector (&square)[kLanes]) {
#pragma GCC unroll 4
    for (int round = 1; round < kLanes; round *= 2) {
      Vector next[kLanes];
#pragma GCC unroll 8
      for (int i = 0; i < kLanes / 2; ++i)
        interleave(next[2 * i], next[2 * i + 1], square[i],
                   square[i + kLanes / 2], Lanes());
      std::memcpy(square, next, sizeof next);
    }
  }

private:
  using Lanes = std::make_index_sequence<kLanes>;

  template <size_t First, size_t... Lane>
  VMAP_INLINE static void takeEveryOther(Vector &taken, const Vector &low,
                                         const Vector &high,
                                         std::index_sequence<Lane...>) {
    taken = __builtin_shufflevector(low, high, (2 * Lane + First)...);
  }

  template <size_t... Lane>
  VMAP_INLINE static void blendFrom(Integer first, Vector &target,
                                    const Vector &source,
                                    std::index_sequence<Lane...>) {
    Integers lanes = {Lane...};
    target = lanes >= first ? source : target;
  }

  template <size_t... Lane>
  VMAP_INLINE static void interleave(Vector &low, Vector &high, const Vector &a,
                                     const Vector &b,
                                     std::index_sequence<Lane...>) {
    low = __builtin_shufflevector(a, b, (Lane / 2 + Lane % 2 * kLanes)...);
    high = __builtin_shufflevector(
        a, b, ((kLanes + Lane) / 2 + Lane % 2 * kLanes)...);
  }
};

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_SIMD_H
