//===- Pool.cpp - Threads that come to help -------------------------------===//
//
// All calls share one list of jobs, and one set of workers. A worker starts
// when a job has a seat for it, and ends when it has long been idle. So a
// library at rest holds no thread, and keeps no process alive.
//
//===----------------------------------------------------------------------===//

#include "CPU/Pool.h"
#include "CPU/Clock.h"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <dlfcn.h>
#include <link.h>
#include <linux/futex.h>
#include <new>
#include <pthread.h>
#include <strings.h>
#include <sys/syscall.h>
#include <unistd.h>

using namespace vmap::runtime;

// What a thread with nothing to do does, by the nanoseconds that it has waited:
// it spins, then offers its processor to others between looks, and then sleeps.
static constexpr int64_t kSpinUntil = 50'000;
static constexpr int64_t kYieldUntil = 2'000'000;
/// With more threads than processors, moving more often would only cost time.
static constexpr int64_t kBetweenMoves = 2'000'000;
/// A worker ends after sleeping this long.
static constexpr timespec kLongestSleep = {3, 0};

/// Compiled code may count on as much as a main thread usually has.
static constexpr size_t kMinStackSize = size_t(8) << 20;

/// Whether OMP_WAIT_POLICY asks idle threads to sleep at once.
static bool isPassive;

namespace {
/// Counts notices. A thread reads the count, finds nothing to do, and waits for
/// the count to change. Unlike on a condition variable, the host cannot cancel
/// it there while helpers still use its stack.
class alignas(64) Event {
public:
  uint32_t read() const { return count; }

  /// Reaches all that spin, and all but `numSpare` of those that sleep.
  void notify(int64_t numSpare = 0) {
    ++count;
    if (int64_t numToWake = numSleepers - numSpare; numToWake > 0)
      syscall(SYS_futex, &count, FUTEX_WAKE_PRIVATE,
              numSpare ? int(numToWake) : INT_MAX);
  }

  /// Returns false if it slept for kLongestSleep. It may return early.
  bool wait(uint32_t seen, int64_t idleSince) {
    while (!isPassive) {
      int64_t waited = getNanoseconds() - idleSince;
      if (waited > kYieldUntil)
        break;
      if (waited > kSpinUntil)
        sched_yield();
      for (int look = 0; look < 64; ++look) {
        if (count != seen)
          return true;
#ifdef __x86_64__
        __builtin_ia32_pause();
#endif
      }
    }
    ++numSleepers;
    bool isTimedOut = syscall(SYS_futex, &count, FUTEX_WAIT_PRIVATE, seen,
                              &kLongestSleep) != 0 &&
                      errno == ETIMEDOUT;
    --numSleepers;
    return !isTimedOut;
  }

private:
  std::atomic<uint32_t> count = 0;
  std::atomic<int64_t> numSleepers = 0;
};

class Pool {
public:
  void run(Job &job);
  void runWorker();

private:
  void post(Job &job);
  void withdraw(Job &job);
  Job *takeSeat(const Job *within);
  void leave(Job &job);
  void waitForHelpers(Job &job);

  /// Guards `jobs`, their seats, and the workers that are about to be made.
  pthread_mutex_t mutex = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
  /// The newest is first.
  Job *jobs = nullptr;
  /// The free seats of all jobs.
  std::atomic<int64_t> numSeats = 0;
  std::atomic<int64_t> numWorkers = 0, numIdleWorkers = 0;
  /// Where the newest job was posted from.
  std::atomic<int> busyProcessor = -1;

  /// A job has seats.
  Event forWorkers;
  /// A job has lost its last helper, or a part of one has seats.
  Event forOwners;
};
} // namespace

static Pool pool;

/// glibc allocates a library's thread-local variables at their first use, and
/// exits if it cannot. So a worker that finds no memory gives up before that.
static bool prepareThreadLocals() {
  void *volatile room = std::malloc(size_t(16) << 10);
  if (!room)
    return false;
  std::free(room);
  static thread_local volatile bool isPrepared;
  isPrepared = true;
  return isPrepared;
}

/// Returns false if the system has no room for it.
static bool startWorker() {
  // A signal for the process should reach a thread that the host knows of.
  sigset_t blocked;
  sigfillset(&blocked);
  for (int fault : {SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP})
    sigdelset(&blocked, fault);

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  size_t stackSize = 0;
  pthread_attr_getstacksize(&attributes, &stackSize);
  pthread_attr_setstacksize(&attributes, std::max(stackSize, kMinStackSize));

  auto start = [](void *) -> void * {
    pthread_setname_np(pthread_self(), "vmap");
    pool.runWorker();
    return nullptr;
  };
  sigset_t own;
  pthread_sigmask(SIG_SETMASK, &blocked, &own);
  pthread_t thread;
  int error = pthread_create(&thread, &attributes, start, nullptr);
  pthread_sigmask(SIG_SETMASK, &own, nullptr);
  pthread_attr_destroy(&attributes);
  // If it is queued behind this thread, it can then move away.
  sched_yield();
  return error == 0;
}

/// Linux often starts or wakes a worker on the processor of the thread that it
/// should help, and takes milliseconds to part the two.
static void moveAwayFrom(int processor) {
  cpu_set_t all;
  if (sched_getaffinity(0, sizeof all, &all) != 0)
    return;
  cpu_set_t others = all;
  CPU_CLR(processor, &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0)
    sched_setaffinity(0, sizeof all, &all);
}

void Pool::post(Job &job) {
  busyProcessor.store(sched_getcpu(), std::memory_order_relaxed);
  pthread_mutex_lock(&mutex);
  job.next = jobs;
  jobs = &job;
  numSeats += job.numSeats;
  int64_t numSpare = numIdleWorkers - numSeats;
  int64_t numNew = std::max<int64_t>(
      std::min(-numSpare, job.processors->numThreads - 1 - numWorkers), 0);
  numWorkers += numNew;
  numIdleWorkers += numNew;
  pthread_mutex_unlock(&mutex);

  forWorkers.notify(std::max<int64_t>(numSpare, 0));
  if (job.parent)
    forOwners.notify();
  while (numNew > 0 && startWorker())
    --numNew;
  if (numNew > 0) {
    numWorkers -= numNew;
    numIdleWorkers -= numNew;
  }
}

void Pool::withdraw(Job &job) {
  pthread_mutex_lock(&mutex);
  Job **link = &jobs;
  while (*link != &job)
    link = &(*link)->next;
  *link = job.next;
  numSeats -= job.numSeats;
  pthread_mutex_unlock(&mutex);
}

static bool isPartOf(const Job *job, const Job *whole) {
  while (job && job != whole)
    job = job->parent;
  return job == whole;
}

/// Joins the oldest job that has a seat, and is part of `within` unless that is
/// null.
Job *Pool::takeSeat(const Job *within) {
  if (numSeats == 0)
    return nullptr;
  pthread_mutex_lock(&mutex);
  Job *found = nullptr;
  for (Job *job = jobs; job; job = job->next)
    if (job->numSeats > 0 && isPartOf(job, within))
      found = job;
  if (found) {
    numIdleWorkers -= !within;
    --numSeats;
    --found->numSeats;
    ++found->numHelpers;
  }
  pthread_mutex_unlock(&mutex);
  return found;
}

/// The owner may destroy `job` as soon as it has no helpers.
void Pool::leave(Job &job) {
  if (--job.numHelpers == 0)
    forOwners.notify();
}

/// Meanwhile it helps the helpers. Any other job might take longer than they
/// do.
void Pool::waitForHelpers(Job &job) {
  if (job.numHelpers == 0)
    return;
  int64_t idleSince = getNanoseconds();
  for (uint32_t seen = forOwners.read(); job.numHelpers > 0;
       seen = forOwners.read()) {
    if (Job *part = takeSeat(&job)) {
      part->work(*part);
      leave(*part);
      idleSince = getNanoseconds();
    } else {
      forOwners.wait(seen, idleSince);
    }
  }
}

void Pool::run(Job &job) {
  fegetmode(&job.floatingPointMode);
  post(job);
  job.work(job);
  withdraw(job);
  waitForHelpers(job);
}

void Pool::runWorker() {
  // One at a time, so that none takes the room that another has found.
  pthread_mutex_lock(&mutex);
  bool stays = prepareThreadLocals();
  pthread_mutex_unlock(&mutex);

  cpu_set_t affinity = {};
  int64_t idleSince = getNanoseconds(), lastMove = idleSince - kBetweenMoves;
  while (stays) {
    // With a seat, it would keep an owner waiting while it moves.
    if (int own = sched_getcpu();
        own == busyProcessor && getNanoseconds() - lastMove >= kBetweenMoves) {
      moveAwayFrom(own);
      lastMove = getNanoseconds();
    }
    uint32_t seen = forWorkers.read();
    Job *job = takeSeat(/*within=*/nullptr);
    if (!job) {
      stays = forWorkers.wait(seen, idleSince) || numSeats > 0;
      continue;
    }
    fesetmode(&job->floatingPointMode);
    if (!CPU_EQUAL(&affinity, &job->processors->affinity)) {
      affinity = job->processors->affinity;
      sched_setaffinity(0, sizeof affinity, &affinity);
    }
    job->work(*job);
    ++numIdleWorkers;
    leave(*job);
    idleSince = getNanoseconds();
  }
  --numIdleWorkers;
  --numWorkers;
}

void vmap::runtime::runWithHelpers(Job &job) { pool.run(job); }

[[gnu::constructor]] static void joinHost() {
  const char *policy = std::getenv("OMP_WAIT_POLICY");
  isPassive = policy && strcasecmp(policy, "passive") == 0;

  // A child has none of the other threads, nor their jobs, nor their lock.
  pthread_atfork(nullptr, nullptr, [] { new (&pool) Pool; });

  // Workers outlive a call, so their code has to outlive a `dlclose`.
  Dl_info symbol;
  link_map *library;
  if (dladdr1(&pool, &symbol, reinterpret_cast<void **>(&library),
              RTLD_DL_LINKMAP) &&
      *library->l_name)
    dlopen(library->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}
