//===- Job.cpp - One call on all ranks of a communicator ------------------===//

#include "MPI/Job.h"

#include "Buffers.h"
#include "Runtime.h"

#include <cstdio>
#include <dlfcn.h>
#include <pthread.h>

using namespace vmap::runtime::mpi;

static Library library;
static bool isLoaded;

static void load() {
  // Open MPI's components need its symbols. A program that is linked against it
  // has its own copies of the handles, which only the global scope finds.
  isLoaded = dlopen(kLibrary, RTLD_NOW | RTLD_GLOBAL);
  auto find = [](auto &member, const char *name) {
    member = reinterpret_cast<decltype(+member)>(dlsym(RTLD_DEFAULT, name));
    isLoaded = isLoaded && member;
  };
#define VMAP_FIND(name, parameters) find(library.name, #name);
  VMAP_FOR_EACH_MPI_FUNCTION(VMAP_FIND)
#undef VMAP_FIND
#define VMAP_FIND(Type, name, symbol, standard) find(library.name, #symbol);
  VMAP_FOR_EACH_MPI_HANDLE(VMAP_FIND)
#undef VMAP_FIND
}

const Library *vmap::runtime::mpi::loadLibrary() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return isLoaded ? &library : nullptr;
}

namespace {
struct Failure {
  int status;
  char message[1020];
};
} // namespace

static constexpr int64_t kLastSite = -1;

static thread_local Job job;
static thread_local Failure failure;

/// Ends the job with what every rank knows, or what none can be told.
static void settle(int status, const char *message) {
  job.status = failure.status = status;
  std::snprintf(failure.message, sizeof(failure.message), "%s", message);
}

static bool succeeded(int result) {
  if (result != 0) {
    char text[kMaxErrorString] = "";
    int length;
    job.api->MPI_Error_string(result, text, &length);
    settle(VmapMpiError, text);
  }
  return result == 0;
}

static void meet(int64_t site, int status, const char *message) {
  const Library &api = *job.api;
  int64_t own[] = {status ? job.size - job.rank : 0, site, -site}, most[3];
  if (!succeeded(api.MPI_Allreduce(own, most, 3, api.i64, api.max, job.comm)))
    return;
  if (most[0] == 0) {
    if (most[1] != -most[2])
      settle(VmapMpiError, "the ranks have reached different collectives; do "
                           "they have the same function and shared arguments?");
    return;
  }
  int root = job.size - most[0];
  Failure cause = {status, ""};
  std::snprintf(cause.message, sizeof(cause.message), "rank %d: %s", root,
                message);
  if (succeeded(api.MPI_Bcast(&cause, sizeof(cause), api.byte, root, job.comm)))
    settle(cause.status, cause.message);
}

void vmapMpiBegin(void *communicator) {
  job = {loadLibrary(), static_cast<Comm>(communicator), 0, 0, nullptr, 0};
  failure.message[0] = '\0';
  if (!job.api)
    return settle(VmapMpiError, "cannot load libmpi.so.40; install Open MPI");
  const Library &api = *job.api;
  int hasStarted = 0, hasEnded = 0, joinsTwoGroups = 0;
  api.MPI_Initialized(&hasStarted);
  api.MPI_Finalized(&hasEnded);
  if (!hasStarted || hasEnded)
    return settle(VmapMpiError,
                  "the call has to come between MPI_Init and MPI_Finalize");
  if (!job.comm || job.comm == api.noComm ||
      api.MPI_Comm_test_inter(job.comm, &joinsTwoGroups) != 0 || joinsTwoGroups)
    return settle(VmapInvalidArgument,
                  "the communicator is null, or is an intercommunicator");
  if (succeeded(api.MPI_Comm_rank(job.comm, &job.rank)))
    succeeded(api.MPI_Comm_size(job.comm, &job.size));
}

int vmapMpiEnd(int status, const char *message) {
  if (!job.api && !job.status)
    settle(VmapInvalidArgument, "no call on the ranks has begun");
  if (!job.status)
    meet(kLastSite, status, message ? message : "");
  status = job.status;
  job = {};
  return status;
}

const char *vmapMpiGetError() { return failure.message; }

static void failIfSettled() {
  if (job.status)
    vmapFail(VmapStatus(job.status), failure.message);
}

Job &vmap::runtime::mpi::getJob() {
  failIfSettled();
  if (!job.api)
    vmapFail(VmapStatus(VmapInvalidArgument),
             "the function was compiled for MPI, and needs a communicator");
  return job;
}

void vmap::runtime::mpi::agree(int64_t site) {
  meet(site, VmapSuccess, "");
  failIfSettled();
}

void vmap::runtime::mpi::check(int result) {
  succeeded(result);
  failIfSettled();
}
