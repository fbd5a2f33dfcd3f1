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
    interleave<1, kLanes>(low, high, first, second, Lanes());
    store(low, target);
    store(high, target + kLanes);
  }

  /// Copies the lanes from `first` on.
  VMAP_INLINE static void blendFrom(Integer first, Vector &target,
                                    const Vector &source) {
    blendFrom(first, target, source, Lanes());
  }

  /// First the small squares of 16 bytes a side, for which shuffles are the
  /// cheapest, and then the square of those.
  VMAP_INLINE static void transpose(Vector (&square)[kLanes]) {
    constexpr int64_t side = Bytes < 16 ? kLanes : 16 / sizeof(T);
#pragma GCC unroll 4
    for (int first = 0; first < kLanes; first += side)
      transposeUnits<1, side>(square + first);
#pragma GCC unroll 4
    for (int first = 0; first < side; ++first)
      transposeUnits<side, kLanes>(square + first);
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

  /// Interleaves units of `Unit` lanes, within each run of `Span` lanes.
  template <size_t Unit, size_t Span, size_t... Lane>
  VMAP_INLINE static void interleave(Vector &low, Vector &high, const Vector &a,
                                     const Vector &b,
                                     std::index_sequence<Lane...>) {
    constexpr auto pick = [](size_t lane) {
      size_t unit = lane % Span / Unit;
      return lane / Span * Span + unit / 2 * Unit + lane % Unit +
             unit % 2 * kLanes;
    };
    low = __builtin_shufflevector(a, b, pick(Lane)...);
    high = __builtin_shufflevector(a, b, (pick(Lane) + Span / 2)...);
  }

  /// Interleaving the halves of a square log2(side) times transposes it. Its
  /// rows are `Unit` apart.
  template <int Unit, int Span>
  VMAP_INLINE static void transposeUnits(Vector *rows) {
    constexpr int64_t side = Span / Unit;
    if constexpr (side > 1) {
#pragma GCC unroll 2
      for (int round = 1; round < side; round *= 2) {
        Vector next[side];
#pragma GCC unroll 2
        for (int64_t i = 0; i < side / 2; ++i)
          interleave<Unit, Span>(next[2 * i], next[2 * i + 1], rows[i * Unit],
                                 rows[(i + side / 2) * Unit], Lanes());
#pragma GCC unroll 4
        for (int64_t i = 0; i < side; ++i)
          rows[i * Unit] = next[i];
      }
    }
  }
};

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_SIMD_H
