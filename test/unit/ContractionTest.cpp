//===- ContractionTest.cpp - The matrix kernel against plain loops --------===//

#include "CPU/Axis.h"
#include "RunCall.h"
#include "llvm/ADT/ArrayRef.h"
#include "gmock/gmock.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

using namespace vmap::runtime;

using Loops = std::vector<VmapLoop>;

template <typename T>
static void runLoops(llvm::ArrayRef<VmapLoop> loops, const T *lhs, const T *rhs,
                     T *result) {
  if (loops.empty()) {
    *result += *lhs * *rhs;
    return;
  }
  const VmapLoop &loop = loops.front();
  for (int64_t i = 0; i < loop.extent; ++i)
    runLoops(loops.drop_front(), lhs + i * loop.lhsStride,
             rhs + i * loop.rhsStride, result + i * loop.resultStride);
}

/// Calls `visit` on the offset of each element of `operand` that is used.
template <typename Visit>
static void forEachOffset(llvm::ArrayRef<VmapLoop> loops, Operand operand,
                          int64_t offset, Visit visit) {
  if (loops.empty())
    return visit(offset);
  int64_t stride = loops.front().*operand;
  for (int64_t i = 0; i < (stride ? loops.front().extent : 1); ++i)
    forEachOffset(loops.drop_front(), operand, offset + i * stride, visit);
}

namespace {
/// No larger than the loops need, so that a sanitizer sees each stray access.
/// Small integers make the sums exact in any order.
template <typename T>
struct Buffer {
  Buffer(const Loops &loops, Operand operand, T gap, std::mt19937 &random) {
    int64_t size = 1;
    for (const VmapLoop &loop : loops) {
      int64_t span = (loop.extent - 1) * (loop.*operand);
      size += std::abs(span);
      origin -= std::min<int64_t>(span, 0);
    }
    elements.assign(size, gap);
    forEachOffset(loops, operand, origin, [&](int64_t offset) {
      elements[offset] = int(random() % 9) - 4;
    });
  }

  T *get() { return elements.data() + origin; }

  std::vector<T> elements;
  int64_t origin = 0;
};

// NOLINTNEXTLINE(bugprone-random-generator-seed)
class ContractionTest : public testing::Test {
protected:
  int64_t pick(std::initializer_list<int64_t> choices) {
    return choices.begin()[random() % choices.size()];
  }

  /// Lays out the loops that move `operand` in any order, at times with gaps or
  /// backwards.
  void layOut(Loops &loops, Operand operand) {
    std::shuffle(loops.begin(), loops.end(), random);
    int64_t stride = pick({1, 1, 1, 1, 2, 3});
    for (VmapLoop &loop : loops) {
      if (!(loop.*operand))
        continue;
      loop.*operand = random() % 12 ? stride : -stride;
      stride = stride * loop.extent + pick({0, 0, 0, 3});
    }
  }

  template <typename T, auto Contract>
  void checkAs(const Loops &loops) {
    Buffer<T> lhs(loops, kLhs, NAN, random), rhs(loops, kRhs, NAN, random);
    Buffer<T> actual(loops, kResult, 99, random), expected = actual;
    bool overwrite = random() % 2;
    if (overwrite)
      forEachOffset(loops, kResult, 0,
                    [&](int64_t offset) { expected.get()[offset] = 0; });
    runLoops<T>(loops, lhs.get(), rhs.get(), expected.get());

    auto call = [&] {
      Contract(loops.data(), loops.size(), lhs.get(), rhs.get(), actual.get(),
               overwrite);
    };
    ASSERT_EQ(runCall(call), VmapSuccess);
    testing::Message nest;
    for (const VmapLoop &loop : loops)
      nest << loop.extent << " x (" << loop.lhsStride << ", " << loop.rhsStride
           << ", " << loop.resultStride << ") ";
    EXPECT_TRUE(actual.elements == expected.elements) << nest;
  }

  void check(const Loops &loops) {
    checkAs<float, vmapContractF32>(loops);
    checkAs<double, vmapContractF64>(loops);
  }

  std::mt19937 random;
};
} // namespace

TEST_F(ContractionTest, MultipliesMatricesInAnyLayout) {
  for (int round = 0; round < 400; ++round) {
    Loops loops = {{pick({1, 1, 3}), 1, 1, 1},
                   {pick({1, 2, 3, 5, 6, 7, 8, 13, 33}), 1, 0, 1},
                   {pick({1, 3, 10, 16, 17, 18, 36, 49, 64, 83}), 0, 1, 1},
                   {pick({1, 2, 15, 16, 27, 64, 77}), 1, 1, 0}};
    for (Operand operand : {kLhs, kRhs, kResult})
      layOut(loops, operand);
    check(loops);
  }
}

TEST_F(ContractionTest, CutsLongAxesIntoBlocks) {
  for (int round = 0; round < 12; ++round) {
    Loops loops = {{7, 1, 0, 1}, {19, 0, 1, 1}, {70, 1, 1, 0}};
    loops[round % 3].extent = 2100 + round;
    for (Operand operand : {kLhs, kRhs, kResult})
      layOut(loops, operand);
    check(loops);
  }
}

TEST_F(ContractionTest, Convolves) {
  for (int round = 0; round < 120; ++round) {
    int64_t size = pick({1, 3, 7, 14, 18}), window = pick({1, 2, 3});
    int64_t step = pick({1, 1, 2, 3}), input = (size - 1) * step + window;
    int64_t channels = pick({1, 3, 17}), filters = pick({1, 7, 20});
    int64_t area = window * window;
    if (round % 2)
      check({{2, channels * input * input, 0, filters * size * size},
             {filters, 0, channels * area, size * size},
             {size, step * input, 0, size},
             {size, step, 0, 1},
             {channels, input * input, area, 0},
             {window, input, window, 0},
             {window, 1, 1, 0}});
    else
      check({{size, step * input * channels, 0, size * filters},
             {size, step * channels, 0, filters},
             {filters, 0, area * channels, 1},
             {window, input * channels, window * channels, 0},
             {window, channels, channels, 0},
             {channels, 1, 1, 0}});
  }
}
