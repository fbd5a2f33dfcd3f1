//===- Sort.cpp - Lines of integers in order ------------------------------===//

#include "CPU/Dispatch.h"
#include "CPU/SortingNetwork.h"
#include "Kernels.h"
#include "Runtime.h"

#include <numeric>

using namespace vmap::runtime;

/// Fewer elements than this are not worth waking a thread.
static constexpr int64_t kMinTaskElements = 1 << 13;
/// The positions of a longer line leave a record of 32 bits too few for a key.
static constexpr int64_t kMaxNarrowLength = 1 << 14;
/// The digits of a radix sort, which cover a key of 32 bits.
static constexpr int kDigitBits = 11, kNumDigits = 3;

namespace {
/// One line of an array, along the axis of a call.
template <typename T>
struct Line {
  VMAP_INLINE Line(const VmapKernelCall &call, int64_t position,
                   int64_t number) {
    const VmapArray &array = call.arrays[position];
    first = static_cast<T *>(array.data);
    step = array.axes[call.axis].stride;
    for (int64_t axis = array.rank - 1; axis >= 0; --axis) {
      if (axis == call.axis)
        continue;
      first += number % array.axes[axis].extent * array.axes[axis].stride;
      number /= array.axes[axis].extent;
    }
  }

  T &operator[](int64_t i) const { return first[i * step]; }

  /// Calls `visit(i, element)` on the first `length`, in vectors if possible.
  template <typename Visit>
  VMAP_INLINE void forEach(int64_t length, Visit visit) const {
    T *elements = first;
    if (step == 1)
      for (int64_t i = 0; i < length; ++i)
        visit(i, elements[i]);
    else
      for (int64_t i = 0; i < length; ++i)
        visit(i, (*this)[i]);
  }

  T *first;
  int64_t step;
};
} // namespace

static int64_t getLength(const VmapKernelCall &call) {
  return call.arrays[0].axes[call.axis].extent;
}

static int countBits(uint64_t number) {
  return number ? 64 - __builtin_clzll(number) : 0;
}

/// `records` are in order but for their lowest `positionBits`, which say where
/// in `keys` they come from. Puts those that tie in the order of their keys.
template <typename Record, typename Key>
[[gnu::noinline]] static void breakTies(Record *records, int64_t length,
                                        int positionBits, Line<Key> keys) {
  Record mask = (Record(1) << positionBits) - 1;
  auto isBefore = [&](Record a, Record b) {
    return std::pair(keys[a & mask], a) < std::pair(keys[b & mask], b);
  };
  auto tie = [&](Record a, Record b) { return (a ^ b) <= mask; };
  Record *end = records + length;
  for (Record *run = records;
       (run = std::adjacent_find(run, end, tie)) != end;) {
    Record *next =
        std::find_if(run, end, [&](Record b) { return !tie(*run, b); });
    if (!std::is_sorted(run, next, isBefore))
      std::sort(run, next, isBefore);
    run = next;
  }
}

/// Sorts `records` by the digits above their lowest `positionBits`, and returns
/// them there or in `spare`.
static uint64_t *sortByDigits(uint64_t *records, uint64_t *spare,
                              int64_t length, int positionBits, int keyBits) {
  constexpr int64_t base = 1 << kDigitBits;
  auto *slots = static_cast<int64_t (*)[base]>(
      vmapAllocate(kNumDigits * base * sizeof(int64_t)));
  for (int place = 0; place < kNumDigits; ++place)
    std::fill_n(slots[place], base, 0);
  for (int64_t i = 0; i < length; ++i)
    for (int place = 0; place < kNumDigits; ++place)
      ++slots[place][(records[i] >> positionBits >> place * kDigitBits) % base];

  for (int place = 0; place * kDigitBits < keyBits; ++place) {
    int64_t *next = slots[place];
    std::exclusive_scan(next, next + base, next, int64_t(0));
    int shift = positionBits + place * kDigitBits;
    for (int64_t i = 0; i < length; ++i)
      spare[next[(records[i] >> shift) % base]++] = records[i];
    std::swap(records, spare);
  }
  vmapFree(slots);
  return records;
}

namespace {
template <typename T, int Bytes>
struct Sort {
  using Network = SortingNetwork<T, Bytes>;

  VMAP_INLINE static void run(void *closure, int64_t begin, int64_t end) {
    const auto &call = *static_cast<VmapKernelCall *>(closure);
    int64_t length = getLength(call);
    auto *sorted = static_cast<T *>(
        vmapAllocate(Network::getCapacity(length) * sizeof(T)));
    for (int64_t line = begin; line < end; ++line) {
      Line<T>(call, 0, line).forEach(length, [=](int64_t i, T element) {
        sorted[i] = element;
      });
      Network::sort(sorted, length);
      Line<T>(call, 1, line).forEach(length, [=](int64_t i, T &element) {
        element = sorted[i];
      });
    }
    vmapFree(sorted);
  }
};

/// Sorts records that have a position in their low bits, and above it as many
/// of the leading bits in which the keys differ as fit. Few keys then tie that
/// are not equal.
template <typename Key>
struct Argsort {
  /// Records of 32 bits go through the network, and those of 64 a radix sort.
  template <typename Record, int Bytes>
  struct Kernel {
    using Network = SortingNetwork<uint32_t, Bytes>;
    using Distance = std::make_unsigned_t<Key>;
    static constexpr bool kIsNarrow = sizeof(Record) == 4;

    VMAP_INLINE static void run(void *closure, int64_t begin, int64_t end) {
      const auto &call = *static_cast<VmapKernelCall *>(closure);
      int64_t length = getLength(call);
      int64_t room = kIsNarrow ? Network::getCapacity(length) : 2 * length;
      auto *records =
          static_cast<Record *>(vmapAllocate(room * sizeof(Record)));
      for (int64_t line = begin; line < end; ++line)
        order(Line<Key>(call, 0, line), length, records,
              Line<int64_t>(call, 1, line));
      vmapFree(records);
    }

    VMAP_INLINE static void order(Line<Key> keys, int64_t length,
                                  Record *records, Line<int64_t> positions) {
      Key least = keys[0], greatest = least;
      keys.forEach(length, [&](int64_t, Key key) {
        least = std::min(least, key);
        greatest = std::max(greatest, key);
      });
      int positionBits = countBits(length - 1);
      int allBits = countBits(Distance(greatest) - Distance(least));
      int keyBits = std::min({allBits, int(8 * sizeof(Record)) - positionBits,
                              kNumDigits * kDigitBits});
      keys.forEach(length, [=](int64_t i, Key key) {
        Record leading =
            (Distance(key) - Distance(least)) >> (allBits - keyBits);
        records[i] = leading << positionBits | i;
      });

      if constexpr (kIsNarrow)
        Network::sort(records, length);
      else
        records = sortByDigits(records, records + length, length, positionBits,
                               keyBits);

      Record mask = (Record(1) << positionBits) - 1;
      if (keyBits < allBits) {
        Record closest = -1;
        for (int64_t i = 1; i < length; ++i)
          closest = std::min(closest, records[i - 1] ^ records[i]);
        if (closest <= mask)
          breakTies(records, length, positionBits, keys);
      }
      positions.forEach(length, [=](int64_t i, int64_t &position) {
        position = records[i] & mask;
      });
    }
  };

  static Task get(int64_t length) {
    return length <= kMaxNarrowLength ? Dispatch<Kernel, uint32_t>::get()
                                      : Dispatch<Kernel, uint64_t>::get();
  }
};
} // namespace

/// Calls `narrow` on all lines if their integers have 32 bits, or else `wide`.
static void forEachLine(VmapKernelCall call, Task narrow, Task wide) {
  const VmapArray &source = call.arrays[0];
  int64_t length = getLength(call), numLines = 1;
  for (int64_t axis = 0; axis < source.rank; ++axis)
    numLines *= axis == call.axis ? 1 : source.axes[axis].extent;
  if (length > 0 && numLines > 0)
    vmapParallelFor(numLines, kMinTaskElements / length + 1,
                    source.partSize == 8 ? wide : narrow, &call);
}

void vmapSort(const VmapKernelCall *call) {
  forEachLine(*call, Dispatch<Sort, int32_t>::get(),
              Dispatch<Sort, int64_t>::get());
}

void vmapArgsort(const VmapKernelCall *call) {
  int64_t length = getLength(*call);
  forEachLine(*call, Argsort<int32_t>::get(length),
              Argsort<int64_t>::get(length));
}
