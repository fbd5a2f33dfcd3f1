//===- SortingNetwork.h - Sorting integers in vectors -----------*- C++ -*-===//
//
// A bitonic sort in which every exchange puts the lesser element first. So the
// line may end anywhere, as if it went on with the highest number.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CPU_SORTINGNETWORK_H
#define VMAP_RUNTIME_CPU_SORTINGNETWORK_H

#include "CPU/Simd.h"

#include <algorithm>
#include <limits>

namespace vmap::runtime {

template <typename T, int Bytes>
class SortingNetwork {
  using Vector = typename Simd<T, Bytes>::Vector;
  static constexpr int kLanes = Simd<T, Bytes>::kLanes;
  /// The vectors that are sorted together in registers.
  static constexpr int64_t kBlock = 8;
  using Lanes = std::make_index_sequence<kLanes>;

public:
  /// Returns how many elements a line of `length` needs room for.
  static int64_t getCapacity(int64_t length) {
    constexpr int64_t unit = kBlock * kLanes;
    return (length + unit - 1) / unit * unit;
  }

  /// `elements` is aligned for vectors.
  VMAP_INLINE static void sort(T *elements, int64_t length) {
    int64_t capacity = getCapacity(length);
    std::fill(elements + length, elements + capacity,
              std::numeric_limits<T>::max());
    sortVectors(reinterpret_cast<Vector *>(elements), capacity / kLanes);
  }

private:
  VMAP_INLINE static void exchange(Vector &low, Vector &high) {
    Vector least = low < high ? low : high;
    high = low < high ? high : low;
    low = least;
  }

  /// Gives each lane the element of the one whose number differs in `Bits`.
  template <size_t Bits, size_t... Lane>
  VMAP_INLINE static void swapLanes(Vector &x, std::index_sequence<Lane...>) {
    x = __builtin_shufflevector(x, x, (Lane ^ Bits)...);
  }

  /// Exchanges those pairs of lanes. `Top` is the highest of `Bits`.
  template <size_t Bits, size_t Top, size_t... Lane>
  VMAP_INLINE static void exchangeLanes(Vector &x,
                                        std::index_sequence<Lane...> lanes) {
    Vector other = x;
    swapLanes<Bits>(other, lanes);
    exchange(x, other);
    x = __builtin_shufflevector(x, other,
                                (Lane & Top ? kLanes + Lane : Lane)...);
  }

  /// Makes two bitonic halves of two sorted ones, given one's vector and its
  /// mirror image. The lanes of `high` stay reversed, which is as bitonic.
  VMAP_INLINE static void fold(Vector &low, Vector &high) {
    swapLanes<kLanes - 1>(high, Lanes());
    exchange(low, high);
  }

  /// Sorts each bitonic run of `Size` elements.
  template <int Size>
  VMAP_INLINE static void sortBitonic(Vector (&block)[kBlock]) {
    if constexpr (Size > 1) {
      constexpr int half = Size / 2, distance = half / kLanes;
#pragma GCC unroll 8
      for (int i = 0; i < kBlock; ++i) {
        if constexpr (distance == 0)
          exchangeLanes<half, half>(block[i], Lanes());
        else if (!(i & distance))
          exchange(block[i], block[i | distance]);
      }
      sortBitonic<half>(block);
    }
  }

  /// Sorts each run of `Size` elements.
  template <int Size>
  VMAP_INLINE static void sortRuns(Vector (&block)[kBlock]) {
    if constexpr (Size > 1) {
      constexpr int half = Size / 2, distance = half / kLanes;
      sortRuns<half>(block);
#pragma GCC unroll 8
      for (int i = 0; i < kBlock; ++i) {
        if constexpr (distance == 0)
          exchangeLanes<Size - 1, half>(block[i], Lanes());
        else if (!(i & distance))
          fold(block[i], block[i ^ (2 * distance - 1)]);
      }
      sortBitonic<half>(block);
    }
  }

  template <bool IsBitonic>
  VMAP_INLINE static void sortBlock(Vector *vectors) {
    Vector block[kBlock];
#pragma GCC unroll 8
    for (int i = 0; i < kBlock; ++i)
      block[i] = vectors[i];
    if constexpr (IsBitonic)
      sortBitonic<kBlock * kLanes>(block);
    else
      sortRuns<kBlock * kLanes>(block);
#pragma GCC unroll 8
    for (int i = 0; i < kBlock; ++i)
      vectors[i] = block[i];
  }

  /// Cuts a bitonic run of `size` vectors, of which there are `count`, into
  /// runs that are in order among themselves. Returns their size.
  VMAP_INLINE static int64_t splitBitonic(Vector *vectors, int64_t size,
                                          int64_t count) {
    int64_t half = size / 2, quarter = size / 4;
    if (count < size || quarter < kBlock) {
      for (int64_t i = half; i < std::min(size, count); ++i)
        exchange(vectors[i - half], vectors[i]);
      return half;
    }
    // Two steps at once save half of the loads and stores.
    for (Vector *at = vectors; at != vectors + quarter; ++at) {
      Vector a = at[0], b = at[quarter], c = at[half], d = at[half + quarter];
      exchange(a, c);
      exchange(b, d);
      exchange(a, b);
      exchange(c, d);
      at[0] = a;
      at[quarter] = b;
      at[half] = c;
      at[half + quarter] = d;
    }
    return quarter;
  }

  /// Merges two sorted runs of `half` vectors, of which there are `count`. It
  /// goes depth first, so that most of the work is in the nearest cache.
  VMAP_INLINE static void merge(Vector *vectors, int64_t half, int64_t count) {
    for (int64_t i = half; i < count; ++i)
      fold(vectors[2 * half - 1 - i], vectors[i]);
    for (int64_t first = 0; first < count; first += kBlock) {
      int64_t size = first == 0 ? half : first & -first;
      while (size > kBlock)
        size = splitBitonic(vectors + first, size, count - first);
      sortBlock</*IsBitonic=*/true>(vectors + first);
    }
  }

  /// Merges two runs as soon as both are sorted.
  VMAP_INLINE static void sortVectors(Vector *vectors, int64_t count) {
    for (int64_t last = 0; last < count; last += kBlock) {
      sortBlock</*IsBitonic=*/false>(vectors + last);
      int64_t end = last + kBlock;
      for (int64_t half = kBlock; half <= last && (last & half || end == count);
           half *= 2)
        if (int64_t first = last & -(2 * half); last & half)
          merge(vectors + first, half, end - first);
    }
  }
};

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_SORTINGNETWORK_H
