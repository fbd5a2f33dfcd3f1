//===- ThreadsTest.cpp - Parallel loops, and loops within them ------------===//

#include "RunCall.h"
#include "Scope.h"
#include "gmock/gmock.h"

#include <atomic>
#include <chrono>
#include <cmath>
#include <thread>
#include <vector>

extern "C" {
// NOLINTBEGIN(readability-identifier-naming)
int omp_get_max_threads();
void omp_set_num_threads(int);
// NOLINTEND(readability-identifier-naming)
}

template <typename Body>
static void parallelFor(int64_t count, Body body) {
  auto task = [](void *closure, int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i)
      (*static_cast<Body *>(closure))(i);
  };
  vmapParallelFor(count, /*grain=*/1, task, &body);
}

/// Fails the call, rather than hang, if `isDone` never holds.
template <typename Predicate>
static void waitUntil(Predicate isDone) {
  auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!isDone()) {
    if (std::chrono::steady_clock::now() > limit)
      vmapFail(VmapAssertionFailed, "no other thread came");
    std::this_thread::yield();
  }
}

/// Runs `help` on an idle thread, from a loop within another.
template <typename Help>
static VmapStatus runOnHelper(Help help) {
  std::atomic<int> numStarted = 0;
  auto runLongExample = [&] {
    waitUntil([] { return vmap::runtime::getAvailableThreads() > 1; });
    std::thread::id owner = std::this_thread::get_id();
    parallelFor(2, [&](int64_t) {
      ++numStarted;
      waitUntil([&] { return numStarted == 2; });
      if (std::this_thread::get_id() != owner)
        help();
    });
  };
  return runCall([&] {
    parallelFor(2, [&](int64_t example) {
      if (example == 0)
        runLongExample();
    });
  });
}

namespace {
class ThreadsTest : public testing::Test {
protected:
  void SetUp() override { omp_set_num_threads(5); }
  void TearDown() override { omp_set_num_threads(usualThreads); }

private:
  int usualThreads = omp_get_max_threads();
};
} // namespace

TEST_F(ThreadsTest, RunsEachNestedIterationOnce) {
  constexpr int64_t middle = 40, inner = 7;
  for (int64_t outer : {0, 1, 2, 3, 6, 200}) {
    std::vector<std::atomic<int>> visits(outer * middle * inner);
    auto call = [&] {
      parallelFor(outer, [&](int64_t i) {
        parallelFor(middle, [&](int64_t j) {
          std::this_thread::yield();
          parallelFor(inner, [&](int64_t k) {
            ++visits[(i * middle + j) * inner + k];
          });
        });
      });
    };
    ASSERT_EQ(runCall(call), VmapSuccess);
    EXPECT_THAT(std::vector<int>(visits.begin(), visits.end()),
                testing::Each(1));
  }
}

TEST_F(ThreadsTest, LetsAnIdleThreadHelp) {
  bool hasHelped = false;
  ASSERT_EQ(runOnHelper([&] { hasHelped = true; }), VmapSuccess)
      << vmapLastError();
  EXPECT_TRUE(hasHelped);
}

TEST_F(ThreadsTest, ReportsTheFailureOfAHelper) {
  EXPECT_EQ(runOnHelper([] { vmapFail(VmapOutOfMemory, "in the helper"); }),
            VmapOutOfMemory);
  EXPECT_STREQ(vmapLastError(), "in the helper");
}

// How many threads come to help differs from one call to the next.
TEST_F(ThreadsTest, RoundsAProductAlikeOnAnyNumberOfThreads) {
  constexpr int64_t rows = 301, columns = 194, depth = 1100;
  std::vector<float> data((rows + columns) * depth);
  for (size_t i = 0; i < data.size(); ++i)
    data[i] = std::sin(float(i));
  VmapLoop loops[] = {
      {rows, depth, 0, columns}, {columns, 0, 1, 1}, {depth, 1, columns, 0}};
  auto multiply = [&](int numThreads) {
    omp_set_num_threads(numThreads);
    std::vector<float> result(rows * columns);
    auto call = [&] {
      vmapContractF32(loops, 3, data.data(), &data[rows * depth], result.data(),
                      /*overwrite=*/1);
    };
    EXPECT_EQ(runCall(call), VmapSuccess);
    return result;
  };
  std::vector<float> alone = multiply(1);
  for (int numThreads : {2, 3, 5})
    EXPECT_TRUE(multiply(numThreads) == alone) << numThreads;
}
