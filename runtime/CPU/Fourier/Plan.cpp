//===- Plan.cpp - The tables of a Fourier transform -----------------------===//

#include "CPU/Fourier/Plan.h"

#include "CPU/Axis.h"
#include "CPU/Dispatch.h"
#include "CPU/Fourier/Smooth.h"
#include "CPU/Simd.h"
#include "Scope.h"

#include <algorithm>
#include <cmath>

using namespace vmap::runtime;

/// From this length on, a signal fills the lanes by itself. Along another axis
/// than the last its neighbours do, until they outgrow the cache.
static constexpr int64_t kMinSplitRow = 256, kMinSplitColumn = 4096;
/// Each thread takes a plan of its own out of the cache, so many are kept.
static constexpr int kMaxKeptPlans = 128;
static constexpr size_t kMaxKeptBytes = 128 << 20;

static bool hasFactorsUpTo(int limit, int64_t length) {
  for (int factor = 2; factor <= limit; ++factor)
    while (length % factor == 0)
      length /= factor;
  return length == 1;
}

/// Returns a number whose powers modulo `length` are all from 1 to length - 1,
/// if that is smooth. Only a prime has one. Otherwise returns 0.
static int64_t findGenerator(int64_t length) {
  if (length > INT32_MAX || !hasFactorsUpTo(kMaxRadix, length - 1))
    return 0;
  auto raise = [&](int64_t base, int64_t exponent) {
    int64_t power = 1;
    for (; exponent > 0; exponent /= 2, base = base * base % length)
      power = exponent % 2 ? power * base % length : power;
    return power;
  };
  // The least is small, and the first that fails Fermat's test ends the search.
  for (int64_t base = 2; base < length && raise(base, length - 1) == 1;
       ++base) {
    bool generates = true;
    for (int factor = 2; factor <= kMaxRadix; ++factor)
      if ((length - 1) % factor == 0 && raise(base, (length - 1) / factor) == 1)
        generates = false;
    if (generates)
      return base;
  }
  return 0;
}

/// Returns a quick length that a convolution of `length` does not wrap around.
static int64_t getPaddedLength(int64_t length) {
  int64_t best = INT64_MAX;
  for (int64_t padded : {1, 3, 5, 9, 15, 25, 27}) {
    for (padded *= 4; padded < 2 * length - 1;)
      padded *= 2;
    best = std::min(best, padded);
  }
  return best;
}

/// Returns the number of columns of the matrix that a signal is seen as: near
/// the square root, unless another would leave fewer lanes idle.
static int64_t chooseWidth(int64_t length, int64_t lanes) {
  auto getCost = [&](int64_t width) {
    int64_t height = length / width;
    return (divideCeil(width, lanes) * height +
            divideCeil(height, lanes) * width) *
           (64 + std::log2(double(height) / width));
  };
  int64_t best = 1;
  for (int64_t width = 2; width * width <= length; ++width)
    if (length % width == 0 && getCost(width) < getCost(best))
      best = width;
  // A short signal that would leave many idle does better beside its
  // neighbours.
  int64_t numVectors = divideCeil(best, lanes) * (length / best) +
                       divideCeil(length / best, lanes) * best;
  bool isWasteful = numVectors * lanes > 2.4 * length;
  return isWasteful && length < 2 * kMinSplitRow ? 1 : best;
}

/// Returns exp(-2 pi i k / n), exactly at the quarter turns.
template <typename T>
static Complex<T> getRoot(int64_t k, int64_t n) {
  int64_t quarters = (8 * k + n) / (2 * n);
  double angle = M_PI_2 * (double(4 * k - quarters * n) / n);
  Complex<T> root = {T(std::cos(angle)), T(-std::sin(angle))};
  for (quarters %= 4; quarters > 0; --quarters)
    root = {root.im, -root.re};
  return root;
}

namespace {
/// The head of the one allocation that has a plan and its tables.
struct alignas(kCacheLine) Entry {
  uint64_t name;
  size_t bytes;
};

template <typename T>
class PlanBuilder {
public:
  explicit PlanBuilder(PlanKey key)
      : key(key), lanes(getVectorBytes() / sizeof(T)), padded(key.length) {
    if (!hasFactorsUpTo(kMaxRadix, key.length)) {
      generator = findGenerator(key.length);
      padded = generator ? key.length - 1 : getPaddedLength(key.length);
    }
    // A convolution has its signals in rows of its own.
    bool isRow = key.isLastAxis || padded != key.length;
    if (padded >= (isRow ? kMinSplitRow : kMinSplitColumn))
      width = chooseWidth(padded, lanes);
    height = padded / width;
    numTwiddles = width > 1 ? divideCeil(width, lanes) * lanes * height : 0;
  }

  size_t countBytes() const {
    int64_t count = height + width + numTwiddles +
                    (padded != key.length ? padded + lanes + key.length : 0) +
                    (key.isHalved ? key.length : 0);
    return divideCeil(sizeof(Entry) + kPlanBytes + count * sizeof(Complex<T>),
                      kCacheLine) *
           kCacheLine;
  }

  void build(Entry *entry) {
    auto *plan = reinterpret_cast<Plan<T> *>(entry + 1);
    next = reinterpret_cast<Complex<T> *>(reinterpret_cast<char *>(plan) +
                                          kPlanBytes);
    *plan = {};
    plan->smooth.twiddles = buildTwiddles();
    plan->smooth.columns = buildPasses(height);
    plan->smooth.rows = buildPasses(width);
    if (generator)
      buildPowers(*plan);
    else if (padded != key.length)
      buildChirp(*plan);
    if (key.isHalved)
      plan->weights = tabulate(key.length, [&](int64_t k) {
        Complex<double> root = getRoot<double>(k, 2 * key.length);
        return Complex<T>{T((1 + root.im) / 2), T(-root.re / 2)};
      });
  }

private:
  static constexpr size_t kPlanBytes = 2 * kCacheLine;
  static_assert(sizeof(Plan<T>) <= kPlanBytes);

  template <typename Fn>
  Complex<T> *tabulate(int64_t count, Fn get) {
    for (int64_t i = 0; i < count; ++i)
      next[i] = get(i);
    return std::exchange(next, next + count);
  }

  Passes<T> buildPasses(int64_t length) {
    return {length,
            tabulate(length, [&](int64_t k) { return getRoot<T>(k, length); })};
  }

  const T *buildTwiddles() {
    auto *parts =
        reinterpret_cast<T *>(std::exchange(next, next + numTwiddles));
    for (int64_t i = 0; i < numTwiddles; ++i) {
      int64_t lane = i % lanes, pack = i / lanes;
      Complex<T> root = getRoot<T>(
          pack % height * (getFirstLane(pack / height, lanes, width) + lane),
          padded);
      parts[2 * pack * lanes + lane] = root.re;
      parts[(2 * pack + 1) * lanes + lane] = root.im;
    }
    return parts;
  }

  /// Rader's way: with j = g^a and k = g^-b, jk depends only on b - a.
  void buildPowers(Plan<T> &plan) {
    auto *powers =
        reinterpret_cast<int64_t *>(std::exchange(next, next + key.length));
    powers[0] = 1;
    for (int64_t i = 1; i < key.length; ++i)
      powers[i] = powers[i - 1] * generator % key.length;
    plan.powers = powers;
    buildFilter(plan, [&](int64_t k) {
      return getRoot<T>(powers[padded - k], key.length);
    });
  }

  /// Bluestein's way: jk = (j^2 + k^2 - (k - j)^2) / 2
  void buildChirp(Plan<T> &plan) {
    int64_t length = key.length, square = 0;
    plan.chirp = tabulate(length, [&](int64_t k) {
      return getRoot<T>(
          std::exchange(square, (square + 2 * k + 1) % (2 * length)),
          2 * length);
    });
    buildFilter(plan, [&](int64_t k) {
      k = std::min(k, padded - k);
      return k < length ? Complex<T>{plan.chirp[k].re, -plan.chirp[k].im}
                        : Complex<T>{};
    });
  }

  template <typename Fn>
  void buildFilter(Plan<T> &plan, Fn getTap) {
    // It is read by whole vectors.
    Complex<T> *filter =
        tabulate(padded + lanes, [&](int64_t k) { return getTap(k % padded); });
    Lines<Complex<T>> line = {filter, 0, 1};
    transformSmooth<T>(
        {plan.smooth, line, line, /*isInverse=*/false, T(1) / padded}, 1);
    plan.filter = filter;
  }

  PlanKey key;
  int64_t lanes, padded, height, width = 1, numTwiddles, generator = 0;
  Complex<T> *next = nullptr;
};

/// Whoever takes an entry out owns it, so no lock is held, and a `fork` can at
/// worst lose one. The name is only a hint of where to look.
struct Slot {
  std::atomic<uint64_t> name;
  std::atomic<Entry *> entry;
};
} // namespace

static Slot slots[kMaxKeptPlans];
static std::atomic<size_t> keptBytes;
static std::atomic<unsigned> nextVictim;

static Entry *takeOut(Slot &slot) {
  Entry *entry = slot.entry.exchange(nullptr);
  if (entry)
    keptBytes -= entry->bytes;
  return entry;
}

static void keep(Entry *entry) {
  for (int round = 0; round < kMaxKeptPlans && entry->bytes <= kMaxKeptBytes;
       ++round) {
    if (keptBytes.fetch_add(entry->bytes) + entry->bytes <= kMaxKeptBytes) {
      uint64_t name = entry->name;
      for (Slot &slot : slots) {
        Entry *none = nullptr;
        if (!slot.entry && slot.entry.compare_exchange_strong(none, entry)) {
          slot.name = name;
          return;
        }
      }
    }
    keptBytes -= entry->bytes;
    std::free(takeOut(slots[nextVictim++ % kMaxKeptPlans]));
  }
  std::free(entry);
}

static Entry *find(uint64_t name) {
  for (Slot &slot : slots) {
    Entry *entry = slot.name == name ? takeOut(slot) : nullptr;
    if (entry && entry->name == name)
      return entry;
    if (entry)
      keep(entry);
  }
  return nullptr;
}

[[gnu::destructor]] static void freePlans() {
  for (Slot &slot : slots)
    std::free(takeOut(slot));
}

template <typename T>
void vmap::runtime::withPlan(PlanKey key, void (*use)(const Plan<T> &, void *),
                             void *closure) {
  uint64_t name = key.length << 3 | key.isHalved << 2 | key.isLastAxis << 1 |
                  (sizeof(T) == 8);
  Entry *entry = find(name);
  bool isBuilt = entry;
  auto run = [&] {
    if (!isBuilt) {
      PlanBuilder<T> builder(key);
      size_t bytes = builder.countBytes();
      entry = static_cast<Entry *>(std::aligned_alloc(kCacheLine, bytes));
      if (!entry)
        vmapFail(VmapOutOfMemory, "out of memory");
      *entry = {name, bytes};
      builder.build(entry);
      isBuilt = true;
    }
    use(*reinterpret_cast<Plan<T> *>(entry + 1), closure);
  };
  // A failure has to come by here, or the plan would leak.
  Outcome outcome =
      runInScope([](void *body) { (*static_cast<decltype(run) *>(body))(); },
                 &run, getCurrentScope().loop);
  if (isBuilt)
    keep(entry);
  else
    std::free(entry);
  if (outcome.status != VmapSuccess)
    vmapFail(outcome.status, outcome.message);
}

#define INSTANTIATE(T)                                                         \
  template void vmap::runtime::withPlan(                                       \
      PlanKey, void (*)(const Plan<T> &, void *), void *);
INSTANTIATE(float)
INSTANTIATE(double)
