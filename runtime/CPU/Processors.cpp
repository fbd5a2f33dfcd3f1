//===- Processors.cpp - What the host lets a call use ---------------------===//
//
// A container mostly has a quota of time, and sees every processor. Threads
// beyond the quota would only use it up sooner, and then all be stopped.
//
// The files are those of cgroups(7) and proc_pid_mountinfo(5).
//
//===----------------------------------------------------------------------===//

#include "CPU/Processors.h"
#include "Runtime.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <unistd.h>

using namespace vmap::runtime;

/// Calls `visit` on each line of a file, if there is one.
template <typename Visit>
static void forEachLine(const char *folder, const char *name, Visit visit) {
  char *path;
  if (asprintf(&path, "%s/%s", folder, name) < 0)
    return;
  // The host may cancel this thread, or start a program from another.
  FILE *file = std::fopen(path, "rce");
  std::free(path);
  if (!file)
    return;
  char *line = nullptr;
  for (size_t capacity = 0; getline(&line, &capacity, file) > 0;) {
    line[std::strcspn(line, "\n")] = '\0';
    visit(line);
  }
  std::free(line);
  std::fclose(file);
}

/// Returns whether the commas of `list` set off `word`.
static bool isListed(const char *word, char *list) {
  while (const char *item = strsep(&list, ","))
    if (!std::strcmp(item, word))
      return true;
  return false;
}

/// Decodes the octal escapes in a path of the table of mounts.
static char *unescape(char *path) {
  for (char *next = path; (next = std::strchr(next, '\\')); ++next) {
    if (strnlen(next, 4) < 4)
      break;
    *next = (next[1] - '0') * 64 + (next[2] - '0') * 8 + (next[3] - '0');
    std::memmove(next + 1, next + 4, std::strlen(next + 4) + 1);
  }
  return path;
}

/// Returns the quota of one group. Version 2 writes "max" for none, and
/// version 1 writes -1.
static int64_t readGroupQuota(const char *folder, bool isVersion2) {
  int64_t time = 0, period = 0;
  auto take = [](char *&text) { return std::strtoll(text, &text, 10); };
  if (isVersion2) {
    forEachLine(folder, "cpu.max", [&](char *line) {
      time = take(line);
      period = take(line);
    });
  } else {
    forEachLine(folder, "cpu.cfs_quota_us",
                [&](char *line) { time = take(line); });
    forEachLine(folder, "cpu.cfs_period_us",
                [&](char *line) { period = take(line); });
  }
  return time > 0 && period > 0 ? (time - 1) / period + 1 : INT64_MAX;
}

/// Returns the least quota of `group` and those above it, as far as the line
/// `mount` of the table of mounts shows them.
static int64_t readQuotaThrough(char *mount, const char *root,
                                const char *group, bool isVersion2) {
  // ID PARENT DEVICE TOP POINT OPTIONS... - TYPE SOURCE CONTROLLERS
  const char *type = isVersion2 ? " - cgroup2 " : " - cgroup ";
  if (!std::strstr(mount, type) ||
      !(isVersion2 || isListed("cpu", std::strrchr(mount, ' ') + 1)))
    return INT64_MAX;
  char *fields[5];
  for (char *&field : fields)
    field = strsep(&mount, " ");
  if (!mount)
    return INT64_MAX;

  const char *top = unescape(fields[3]), *point = unescape(fields[4]);
  size_t numShared = std::strcmp(top, "/") ? std::strlen(top) : 0;
  char *folder;
  if (std::strncmp(group, top, numShared) != 0 ||
      (group[numShared] && group[numShared] != '/') ||
      asprintf(&folder, "%s%s%s", root, point, group + numShared) < 0)
    return INT64_MAX;
  char *belowPoint = folder + std::strlen(root) + std::strlen(point);
  int64_t quota = readGroupQuota(folder, isVersion2);
  while (char *slash = std::strrchr(belowPoint, '/')) {
    *slash = '\0';
    quota = std::min(quota, readGroupQuota(folder, isVersion2));
  }
  std::free(folder);
  return quota;
}

int64_t vmap::runtime::readProcessorQuota(const char *root) {
  int64_t quota = INT64_MAX;
  // ID:CONTROLLERS:GROUP
  forEachLine(root, "proc/self/cgroup", [&](char *group) {
    strsep(&group, ":");
    char *controllers = strsep(&group, ":");
    if (!group)
      return;
    bool isVersion2 = !*controllers;
    if (!isVersion2 && !isListed("cpu", controllers))
      return;
    forEachLine(root, "proc/self/mountinfo", [&](char *mount) {
      quota = std::min(quota, readQuotaThrough(mount, root, group, isVersion2));
    });
  });
  return quota;
}

static int64_t getProcessorQuota(time_t second) {
  static std::atomic<int64_t> quota = INT64_MAX;
  static std::atomic<time_t> lastRead = -1;
  if (lastRead != second) {
    quota = readProcessorQuota("");
    lastRead = second;
  }
  return quota;
}

/// Zero leaves the choice to us, and -1 says that nobody has looked yet.
static std::atomic<int64_t> requestedThreads = -1;

void vmapSetThreads(int64_t numThreads) {
  requestedThreads = std::clamp<int64_t>(numThreads, 0, CPU_SETSIZE);
}

Processors vmap::runtime::getProcessors() {
  // In a list, OpenMP's first number is for the outermost loop.
  if (requestedThreads < 0) {
    const char *text = std::getenv("OMP_NUM_THREADS");
    vmapSetThreads(text ? std::strtoll(text, nullptr, 10) : 0);
  }

  // Asking the system takes longer than a small call, and this clock does not.
  static thread_local Processors allowed;
  static thread_local timespec lastAsked;
  timespec now;
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  if (now.tv_nsec != lastAsked.tv_nsec || now.tv_sec != lastAsked.tv_sec ||
      allowed.numThreads == 0) {
    lastAsked = now;
    allowed.numThreads =
        sched_getaffinity(0, sizeof(cpu_set_t), &allowed.affinity) == 0
            ? CPU_COUNT(&allowed.affinity)
            : std::max<int64_t>(sysconf(_SC_NPROCESSORS_ONLN), 1);
  }

  int64_t requested = requestedThreads;
  return {allowed.affinity,
          requested > 0
              ? requested
              : std::min(allowed.numThreads, getProcessorQuota(now.tv_sec))};
}
