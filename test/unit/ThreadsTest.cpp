//===- ThreadsTest.cpp - Parallel loops, and loops within them ------------===//

#include "CPU/LoopRecord.h"
#include "CPU/Processors.h"
#include "RunCall.h"
#include "llvm/Support/FileSystem.h"
#include "gmock/gmock.h"

#include <atomic>
#include <cfenv>
#include <cfloat>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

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

/// Runs `body` on this thread and on another, at the same time.
template <typename Body>
static void onTwoThreads(Body body) {
  std::atomic<int> numStarted = 0;
  parallelFor(2, [&](int64_t) {
    ++numStarted;
    waitUntil([&] { return numStarted == 2; });
    body();
  });
}

template <typename Body>
static void onAnotherThread(Body body) {
  std::thread::id owner = std::this_thread::get_id();
  onTwoThreads([&] {
    if (std::this_thread::get_id() != owner)
      body();
  });
}

template <typename Body>
static VmapStatus runOnWorker(Body body) {
  return runCall([&] { onAnotherThread(body); });
}

/// Returns whether `predicate` holds after a `fork`, and does not hang.
template <typename Predicate>
static bool holdsInChild(Predicate predicate) {
  pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(!predicate());
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

/// Runs `help` on an idle thread, from a loop within another.
template <typename Help>
static VmapStatus runOnHelper(Help help) {
  int64_t numThreads = vmap::runtime::getProcessors().numThreads;
  auto runLongExample = [&] {
    // Until the other example is done, the count may still fall.
    waitUntil([&] { return vmapCountThreads() == numThreads; });
    onAnotherThread(help);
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
  void SetUp() override { vmapSetThreads(5); }
  void TearDown() override { vmapSetThreads(0); }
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

TEST_F(ThreadsTest, LetsTheCallerHelpItsHelper) {
  std::thread::id caller = std::this_thread::get_id();
  std::atomic<bool> hasHelped = false;
  auto runLongExample = [&] {
    waitUntil([] { return vmapCountThreads() > 1; });
    onTwoThreads([&] {
      if (std::this_thread::get_id() == caller)
        hasHelped = true;
    });
  };
  // In a child, which has no workers left over from other tests.
  EXPECT_TRUE(holdsInChild([&] {
    vmapSetThreads(2);
    return runOnWorker(runLongExample) == VmapSuccess && hasHelped;
  }));
}

TEST_F(ThreadsTest, ServesManyCallersAtOnce) {
  std::atomic<int> numVisits = 0;
  std::vector<std::thread> callers;
  callers.reserve(8);
  for (int caller = 0; caller < 8; ++caller)
    callers.emplace_back([&] {
      for (int call = 0; call < 200; ++call)
        runCall([&] {
          parallelFor(3, [&](int64_t) {
            parallelFor(4, [&](int64_t) { ++numVisits; });
          });
        });
    });
  for (std::thread &caller : callers)
    caller.join();
  EXPECT_EQ(numVisits, 8 * 200 * 3 * 4);
}

TEST_F(ThreadsTest, GivesWorkersTheRoundingOfEachCall) {
  for (int wanted : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TONEAREST}) {
    volatile float one = 1, tiny = 1e-20F, above = 0, below = 0;
    std::fesetround(wanted);
    VmapStatus status = runOnWorker([&] {
      above = one + tiny;
      below = one - tiny;
    });
    std::fesetround(FE_TONEAREST);
    ASSERT_EQ(status, VmapSuccess);
    EXPECT_EQ(above > 1, wanted == FE_UPWARD);
    EXPECT_EQ(below < 1, wanted == FE_DOWNWARD);
  }
}

#ifdef __x86_64__
TEST_F(ThreadsTest, FlushesSubnormalsWhenTheCallerDoes) {
  for (int mode : {_MM_FLUSH_ZERO_OFF, _MM_FLUSH_ZERO_ON, _MM_FLUSH_ZERO_OFF}) {
    volatile float least = FLT_MIN, half = 1;
    _MM_SET_FLUSH_ZERO_MODE(mode);
    VmapStatus status = runOnWorker([&] { half = least / 2; });
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_OFF);
    ASSERT_EQ(status, VmapSuccess);
    EXPECT_EQ(half, mode == _MM_FLUSH_ZERO_ON ? 0 : FLT_MIN / 2);
  }
}
#endif

TEST_F(ThreadsTest, LeavesSignalsToTheHost) {
  sigset_t worker, caller;
  ASSERT_EQ(runOnWorker([&] { pthread_sigmask(SIG_BLOCK, nullptr, &worker); }),
            VmapSuccess);
  pthread_sigmask(SIG_BLOCK, nullptr, &caller);
  EXPECT_TRUE(sigismember(&worker, SIGALRM));
  EXPECT_FALSE(sigismember(&worker, SIGSEGV));
  EXPECT_FALSE(sigismember(&caller, SIGALRM));
}

TEST_F(ThreadsTest, FollowsANewAffinityMask) {
  EXPECT_TRUE(holdsInChild([] {
    runOnWorker([] {});
    cpu_set_t one = {}, worker = {};
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    vmapSetThreads(0);
    if (runCall([] { waitUntil([] { return vmapCountThreads() == 1; }); }))
      return false;
    // A quota of one processor gives that count before the mask is read.
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    vmapSetThreads(2);
    runOnWorker([&] { sched_getaffinity(0, sizeof worker, &worker); });
    return bool(CPU_EQUAL(&worker, &one));
  }));
}

TEST_F(ThreadsTest, WorksAloneIfTheSystemRefusesThreads) {
  EXPECT_TRUE(holdsInChild([] {
    pthread_attr_t usual, huge;
    pthread_getattr_default_np(&usual);
    pthread_attr_init(&huge);
    pthread_attr_setstacksize(&huge, size_t(1) << 60);
    pthread_setattr_default_np(&huge);
    std::thread::id caller = std::this_thread::get_id();
    std::atomic<int> numOwn = 0;
    runCall([&] {
      parallelFor(1000, [&](int64_t) {
        numOwn += std::this_thread::get_id() == caller;
      });
    });
    pthread_setattr_default_np(&usual);
    return numOwn == 1000 && runOnWorker([] {}) == VmapSuccess;
  }));
}

// The other thread spends its time on the locks of the threads and the memory.
TEST_F(ThreadsTest, SurvivesAForkDuringAnotherCall) {
  auto allocate = [] { vmapFree(vmapAllocate(size_t(2) << 20)); };
  std::atomic<bool> isDone = false;
  std::thread other([&] {
    while (!isDone)
      runCall([&] { parallelFor(50, [&](int64_t) { allocate(); }); });
  });
  for (int child = 0; child < 20; ++child)
    EXPECT_TRUE(
        holdsInChild([&] { return runOnWorker(allocate) == VmapSuccess; }));
  isDone = true;
  other.join();
}

TEST_F(ThreadsTest, RunsEachIterationOfAShortLoopOnce) {
  for (int64_t count : {2, 3, 7, 100}) {
    std::vector<std::atomic<int>> visits(count);
    for (int call = 0; call < 2000; ++call)
      runCall([&] { parallelFor(count, [&](int64_t i) { ++visits[i]; }); });
    EXPECT_THAT(std::vector<int>(visits.begin(), visits.end()),
                testing::Each(2000));
  }
}

// Whether or not the short runs have left it to start alone.
TEST_F(ThreadsTest, HelpsAShortLoopThatTurnsOutLong) {
  bool isLong = false;
  std::atomic<int> numWaiting = 0;
  auto call = [&] {
    parallelFor(3, [&](int64_t i) {
      if (isLong && i == 0) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      } else if (isLong) {
        ++numWaiting;
        waitUntil([&] { return numWaiting == 2; });
      }
    });
  };
  for (int run = 0; run < 5000; ++run)
    runCall(call);
  isLong = true;
  EXPECT_EQ(runCall(call), VmapSuccess) << vmapLastError();
}

using vmap::runtime::LoopRecord;

/// Returns how many of `numRuns` start alone.
static int countAlone(LoopRecord &record, int numRuns, int64_t alone,
                      int64_t shared) {
  int count = 0;
  for (int run = 0; run < numRuns; ++run) {
    count += record.startsAlone();
    record.addRun(record.startsAlone() ? alone : shared);
  }
  return count;
}

TEST(LoopRecordTest, KeepsTheFasterWay) {
  LoopRecord slowerWithHelp, fasterWithHelp;
  EXPECT_GT(countAlone(slowerWithHelp, 1000, 1000, 2000), 900);
  EXPECT_LT(countAlone(fasterWithHelp, 100'000, 6000, 3000), 1000);
}

TEST(LoopRecordTest, WaitsForDataToComeBack) {
  LoopRecord record;
  while (!record.startsAlone())
    record.addRun(3000);
  EXPECT_EQ(countAlone(record, 30, 6000, 3000), 30);
  EXPECT_EQ(countAlone(record, 1000, 2500, 3000), 1000);
}

TEST(LoopRecordTest, IsNotMisledByShortRunsAmongLongOnes) {
  LoopRecord record;
  for (int round = 0; round < 10; ++round) {
    EXPECT_EQ(countAlone(record, round == 0 ? 10 : 500, 1000, 2000), 0);
    EXPECT_EQ(countAlone(record, 1, 2'000'000, 1'000'000), 0);
  }
}

namespace {
/// The files that say what a process's quota is, in a folder of their own.
class QuotaTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("quota", root));
  }
  void TearDown() override { std::filesystem::remove_all(root.c_str()); }

  void write(const char *name, const char *text) {
    std::filesystem::path path = std::filesystem::path(root.c_str()) / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text;
  }

  int64_t read() { return vmap::runtime::readProcessorQuota(root.c_str()); }

private:
  llvm::SmallString<128> root;
};
} // namespace

TEST_F(QuotaTest, TakesTheLeastOfAGroupAndItsParents) {
  EXPECT_EQ(read(), INT64_MAX);
  write("proc/self/cgroup", "0::/pods/a b/c\n");
  write("proc/self/mountinfo",
        "22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n"
        "30 22 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
  write("cg/pods/a b/c/cpu.max", "max 100000\n");
  EXPECT_EQ(read(), INT64_MAX);
  write("cg/pods/cpu.max", "250000 100000\n");
  EXPECT_EQ(read(), 3);
  write("cg/pods/a b/c/cpu.max", "800000 100000\n");
  EXPECT_EQ(read(), 3);
  write("cg/pods/a b/cpu.max", "1000 100000\n");
  EXPECT_EQ(read(), 1);
}

TEST_F(QuotaTest, ReadsTheTopOfANamespace) {
  write("proc/self/cgroup", "0::/\n");
  write("proc/self/mountinfo", "30 22 0:26 / /cg ro - cgroup2 cgroup rw\n");
  write("cg/cpu.max", "200000 50000\n");
  EXPECT_EQ(read(), 4);
}

TEST_F(QuotaTest, ReadsVersion1ThroughAMountOfOneGroup) {
  write("proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/box\\x2d1/job\n0::/\n");
  write(
      "proc/self/mountinfo",
      "31 22 0:27 / /set rw - cgroup cgroup rw,cpuset\n"
      "32 22 0:28 /box /other rw - cgroup cgroup rw,cpu,cpuacct\n"
      "33 22 0:28 /box\\134x2d1 /c\\040g rw - cgroup cgroup rw,cpu,cpuacct\n");
  for (std::string folder : {"set", "other", "c g", "c g/job"}) {
    write((folder + "/cpu.cfs_period_us").c_str(), "100000\n");
    write((folder + "/cpu.cfs_quota_us").c_str(),
          folder[0] == 'c' ? "-1\n" : "100000\n");
  }
  EXPECT_EQ(read(), INT64_MAX);
  write("c g/job/cpu.cfs_quota_us", "600000\n");
  EXPECT_EQ(read(), 6);
}

TEST_F(ThreadsTest, SharesWhatIsLeftOfAnInnerLoop) {
  vmapSetThreads(2);
  std::atomic<bool> hasStarted = false, wasHelped = false;
  std::vector<int> visits(100);
  auto runLongExample = [&] {
    std::thread::id owner = std::this_thread::get_id();
    parallelFor(visits.size(), [&](int64_t i) {
      ++visits[i];
      hasStarted = true;
      if (std::this_thread::get_id() != owner)
        wasHelped = true;
      else if (i == 0)
        waitUntil([] { return vmapCountThreads() > 1; });
      else if (i >= 50)
        waitUntil([&] { return wasHelped.load(); });
    });
  };
  std::atomic<int> numArrived = 0;
  auto runBoth = [&] {
    if (numArrived++ == 0)
      return runLongExample();
    waitUntil([&] { return hasStarted.load(); });
  };
  ASSERT_EQ(runCall([&] { onTwoThreads(runBoth); }), VmapSuccess);
  EXPECT_TRUE(wasHelped);
  EXPECT_THAT(visits, testing::Each(1));
}
