//===- Job.h - One call on all ranks of a communicator ----------*- C++ -*-===//
//
// The ranks *agree* before each collective, and at the end of the call: each
// says where it is, or that it has failed. A rank that fails goes straight to
// its last agreement, which meets whichever the others reach next. So they all
// fail with its cause, and no process has to be ended.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_MPI_JOB_H
#define VMAP_RUNTIME_MPI_JOB_H

#include "MPI/MpiApi.h"

#include <cstdint>

extern "C" {

/// A further value of VmapStatus.
enum { VmapMpiError = 7 };

/// Lets this thread call code that was compiled for MPI, once, on the ranks of
/// the MPI_Comm `communicator`. Each of them must then call vmapMpiEnd.
void vmapMpiBegin(void *communicator);

/// Takes what has become of this rank's call, even if it never started. Returns
/// the status of the first rank that has failed, or 0.
int vmapMpiEnd(int status, const char *message);

/// Returns the message that goes with this thread's last vmapMpiEnd.
const char *vmapMpiGetError();

} // extern "C"

namespace vmap::runtime::mpi {

struct Job {
  const Library *api;
  Comm comm;
  int rank, size;
  /// For each rank its first example, and then the batch size.
  const int64_t *firsts;
  /// Set once there is no more to agree on.
  int status;

  int64_t getBatchSize() const { return firsts[size]; }
  int64_t countExamples(int of) const { return firsts[of + 1] - firsts[of]; }
};

// These fail the current call, as vmapFail does.

Job &getJob();

/// Waits until all ranks are at the collective `site`. Whatever else could fail
/// has to come before this, or after the collective.
void agree(int64_t site);

/// Takes what an MPI function has returned.
void check(int result);

} // namespace vmap::runtime::mpi

#endif // VMAP_RUNTIME_MPI_JOB_H
