//===- ContractionTest.cpp - The matrix kernel against plain loops --------===//

#include "CPU/Axis.h"
#include "RunCall.h"
#include "llvm/ADT/ArrayRef.h"
#include "gmock/gmock.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <sys/mman.h>
#include <unistd.h>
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

  /// Takes random rows and columns of one large product, in a random layout and
  /// on any number of threads. Each sum must have the bits that it has alone.
  template <typename T, auto Contract>
  void checkRounding(int64_t outer, int64_t inner, int numRounds) {
    constexpr int64_t numSamples = 3;
    int64_t depth = outer * inner;
    std::uniform_real_distribution<T> draw(-1, 1);
    std::vector<T> samples(2 * numSamples * depth);
    std::generate(samples.begin(), samples.end(), [&] { return draw(random); });
    const T *lefts = samples.data(), *rights = lefts + numSamples * depth;
    T alone[numSamples][numSamples];
    VmapLoop dot = {depth, 1, 1, 0};
    for (int64_t i = 0; i < numSamples * numSamples; ++i) {
      int64_t row = i / numSamples, column = i % numSamples;
      alone[row][column] = T(0.3);
      runCall([&] {
        Contract(&dot, 1, lefts + row * depth, rights + column * depth,
                 &alone[row][column], /*overwrite=*/0);
      });
    }

    for (int round = 0; round < numRounds; ++round) {
      // The rows, the columns, and the two loops of the depth.
      Loops loops = {{pick({1, 2, 7, 17, 35}), 1, 0, 1},
                     {pick({1, 4, 9, 16, 17, 18, 48, 67, 131}), 0, 1, 1},
                     {outer, 1, 1, 0},
                     {inner, 1, 1, 0}};
      for (Operand operand : {kLhs, kRhs, kResult}) {
        int order[] = {3, 2, 1, 0};
        if (random() % 2)
          std::shuffle(order, order + 4, random);
        int64_t stride = 1;
        for (int i : order)
          if (loops[i].*operand)
            loops[i].*operand = std::exchange(stride, stride * loops[i].extent);
      }
      const VmapLoop &rows = loops[0], &columns = loops[1];
      auto arrange = [&](const T *from, const VmapLoop &loop, Operand operand) {
        std::vector<T> elements(loop.extent * depth);
        T *to = elements.data();
        int64_t across = loop.*operand, far = loops[2].*operand,
                near = loops[3].*operand;
        for (int64_t i = 0; i < loop.extent; ++i)
          for (int64_t step = 0; step < depth; ++step)
            to[i * across + step / inner * far + step % inner * near] =
                from[i % numSamples * depth + step];
        return elements;
      };
      std::vector<T> lhs = arrange(lefts, rows, kLhs),
                     rhs = arrange(rights, columns, kRhs),
                     result(rows.extent * columns.extent, T(0.3));
      vmapSetThreads(pick({1, 2, 5}));
      runCall([&] {
        Contract(loops.data(), 4, lhs.data(), rhs.data(), result.data(),
                 /*overwrite=*/0);
      });
      vmapSetThreads(0);
      for (int64_t i = 0; i < rows.extent; ++i)
        for (int64_t j = 0; j < columns.extent; ++j)
          ASSERT_EQ(result[i * rows.resultStride + j * columns.resultStride],
                    alone[i % numSamples][j % numSamples])
              << "at " << i << ", " << j << " of " << rows.extent << " x "
              << columns.extent << " x " << depth;
    }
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

TEST_F(ContractionTest, MultipliesThinMatricesWhereTheyLie) {
  for (int64_t rows : {1, 2, 3, 4, 5, 6, 11, 100})
    for (int64_t columns : {16, 112, 272})
      for (int64_t depth : {2, 13, 1100})
        check({{2, rows * depth, depth * columns, rows * columns},
               {rows, depth, 0, columns},
               {columns, 0, 1, 1},
               {depth, 1, columns, 0}});
}

TEST_F(ContractionTest, MultipliesTinyMatricesWithNoPlan) {
  for (int64_t rows : {1, 2, 5, 6, 13})
    for (int64_t columns : {2, 4, 8, 16, 48, 144})
      for (int64_t depth : {1, 2, 13}) {
        check({{rows, depth, 0, columns + 3},
               {columns, 0, 1, 1},
               {depth, 1, columns, 0}});
        check({{rows, -1, 0, columns},
               {columns, 0, 1, 1},
               {depth, rows, -columns - 1, 0}});
      }
}

// A batch decides whether its product is tiny.
TEST_F(ContractionTest, RoundsATinyProductAsALargeOne) {
  constexpr int64_t rows = 200, columns = 32, depth = 300;
  std::uniform_real_distribution<float> draw(-1, 1);
  std::vector<float> lhs(rows * depth), rhs(depth * columns);
  for (std::vector<float> *operand : {&lhs, &rhs})
    std::generate(operand->begin(), operand->end(),
                  [&] { return draw(random); });
  auto getFirstRow = [&](int64_t numRows) {
    std::vector<float> result(numRows * columns, 0.3F);
    Loops loops = {{numRows, depth, 0, columns},
                   {columns, 0, 1, 1},
                   {depth, 1, columns, 0}};
    runCall([&] {
      vmapContractF32(loops.data(), loops.size(), lhs.data(), rhs.data(),
                      result.data(), /*overwrite=*/0);
    });
    result.resize(columns);
    return result;
  };
  EXPECT_EQ(getFirstRow(1), getFirstRow(rows));
}

TEST_F(ContractionTest, MultipliesFewRowsByTransposedWeights) {
  for (int64_t rows : {1, 3, 8, 17, 32, 33})
    for (int64_t depth : {256, 1100}) {
      check({{rows, depth, 0, 131}, {131, 0, depth, 1}, {depth, 1, 1, 0}});
      check({{131, depth, 0, 1}, {rows, 0, depth, 131}, {depth, 1, 1, 0}});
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

TEST_F(ContractionTest, AddsUpVeryManySegments) {
  check({{2, 66'001, 0, 3}, {3, 0, 1, 1}, {66'001, 1, 3, 0}});
  check({{2, 1, 0, 1}, {3, 0, 1, 2}, {66'001, 2, 3, 0}});
}

TEST_F(ContractionTest, RoundsASumByItsDepthAlone) {
  for (auto [outer, inner, numRounds] : {std::tuple(3, 5, 30),
                                         {7, 11, 60},
                                         {3, 111, 40},
                                         {9, 229, 30},
                                         {1, 77, 60},
                                         {1, 2100, 60},
                                         {257, 257, 4}}) {
    checkRounding<float, vmapContractF32>(outer, inner, numRounds);
    checkRounding<double, vmapContractF64>(outer, inner, numRounds);
  }
}

TEST_F(ContractionTest, KeepsALongSumAccurate) {
  constexpr int64_t depth = 40'000'000;
  VmapLoop loop = {depth, 0, 0, 0};
  float tenth = 0.1F, one = 1, sum = NAN;
  runCall([&] { vmapContractF32(&loop, 1, &tenth, &one, &sum, 1); });
  // Adding the terms one after another would give 0.052.
  EXPECT_NEAR(sum / depth, 0.1, 2e-6);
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

TEST_F(ContractionTest, ReadsNothingPastANarrowOperand) {
  constexpr int64_t rows = 3, depth = 40;
  size_t page = sysconf(_SC_PAGESIZE);
  auto *pages =
      static_cast<char *>(mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  ASSERT_EQ(mprotect(pages + page, page, PROT_NONE), 0);
  for (int64_t columns = 1; columns < 25; ++columns) {
    float *rhs = reinterpret_cast<float *>(pages + page) - depth * columns;
    std::fill_n(rhs, depth * columns, 2);
    std::vector<float> lhs(rows * depth, 1), result(rows * columns);
    Loops loops = {
        {rows, depth, 0, columns}, {columns, 0, 1, 1}, {depth, 1, columns, 0}};
    runCall([&] {
      vmapContractF32(loops.data(), loops.size(), lhs.data(), rhs,
                      result.data(), /*overwrite=*/1);
    });
    EXPECT_THAT(result, testing::Each(2 * depth));
  }
  munmap(pages, 2 * page);
}
