//===- Runtime.h - What compiled code links against -------------*- C++ -*-===//
//
// The archive libVmapRuntime.a is position independent and needs neither LLVM
// nor the C++ library. Link it with `-lm`.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_RUNTIME_H
#define VMAP_RUNTIME_RUNTIME_H

#include <cstddef>
#include <cstdint>

extern "C" {

enum VmapStatus : int {
  VmapSuccess = 0,
  VmapAssertionFailed = 1,
  VmapOutOfMemory = 2,
  VmapDeviceError = 5,
};

//===----------------------------------------------------------------------===//
// For the callers of compiled code
//===----------------------------------------------------------------------===//

/// Calls `body(closure)`, which calls compiled code and reads its results, and
/// then frees all that the code allocated. Any number of threads may do so at
/// once.
///
/// A failure leaves `body` by `longjmp`, so no object with a destructor may be
/// alive in it while compiled code runs.
VmapStatus vmapRun(void (*body)(void *), void *closure);

/// Returns the message of this thread's last failed vmapRun. It stays valid
/// as long as the compiled code is loaded.
const char *vmapLastError();

/// Sets the number of threads of later calls, in place of OMP_NUM_THREADS. With
/// 0, it follows the caller's affinity mask and the quota of its control group.
void vmapSetThreads(int64_t numThreads);

struct VmapOffer {
  void *memory;
  size_t size;
};

/// Lets the code that the current vmapRun calls build its results in `offers`,
/// which has an entry for each. It need not do so.
void vmapOfferResults(const VmapOffer *offers);

struct VmapSymbol {
  const char *name;
  void *address;
};

/// Returns the symbols that a JIT must define, ended by a null name. Those of
/// the system libraries are found in the process.
const VmapSymbol *vmapGetSymbols();

//===----------------------------------------------------------------------===//
// For compiled code
//===----------------------------------------------------------------------===//

/// Ends the current vmapRun. `message` must outlive it.
[[noreturn]] void vmapFail(VmapStatus status, const char *message);

/// Returns memory aligned to a cache line, or fails. Inside a task of
/// vmapParallelFor it lives no longer than the task.
void *vmapAllocate(size_t size);
void vmapFree(void *memory);

/// Returns memory for the result number `position`, which is never freed. It is
/// aligned only as far as its elements need.
void *vmapAllocateResult(int64_t position, size_t size);

/// Returns how many threads vmapParallelFor would use here.
int64_t vmapCountThreads();

/// Calls `task` on ranges that together cover [0, count), each of at least
/// `grain` iterations if there are that many. The caller takes ranges, and so
/// do any threads that are idle.
void vmapParallelFor(int64_t count, int64_t grain,
                     void (*task)(void *closure, int64_t begin, int64_t end),
                     void *closure);

/// One loop of a contraction, with the step that it takes through each
/// operand, in elements. A loop that does not move the result is summed over.
struct VmapLoop {
  int64_t extent;
  int64_t lhsStride;
  int64_t rhsStride;
  int64_t resultStride;
};

/// Runs `*result += *lhs * *rhs` in a nest of `numLoops` loops. This covers
/// matrix products and convolutions in any layout. With `overwrite`, the sums
/// start from zero and the old result is not read.
///
/// How a sum is rounded depends only on the loops that it runs over: on their
/// extents and their order, in which the last is the innermost.
void vmapContractF32(const VmapLoop *loops, int64_t numLoops, const float *lhs,
                     const float *rhs, float *result, int64_t overwrite);
void vmapContractF64(const VmapLoop *loops, int64_t numLoops, const double *lhs,
                     const double *rhs, double *result, int64_t overwrite);

/// Runs `*target = *source` on elements of 4 or 8 bytes, where the source takes
/// the strides of lhs. The first loop steps through the target by 1, and the
/// second through the source. The two must not overlap.
void vmapTranspose(const VmapLoop *loops, int64_t numLoops, const void *source,
                   void *target, int64_t elementSize);

} // extern "C"

#endif // VMAP_RUNTIME_RUNTIME_H
