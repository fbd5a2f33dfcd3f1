//===- CudaFourier.cpp - Fourier transforms, through cuFFT ----------------===//
//
// A plan is for one number of signals, and a graph may use it at any later
// time, so none is ever destroyed. To keep them few, each is for a power of
// two.
//
//===----------------------------------------------------------------------===//

#include "CUDA/CudaCall.h"
#include "CUDA/CudaKernels.h"

#include <cstdlib>
#include <pthread.h>

using namespace vmap::runtime::cuda;

namespace {
VMAP_DEFINE_LIBRARY(Fft, VMAP_FOR_EACH_FFT_FUNCTION);

struct Plan {
  unsigned long long context;
  int kind;
  long long length, count;
  int handle = 0;
  size_t workSize = 0;
  const Plan *next = nullptr;
};
} // namespace

static thread_local Fft fft;

/// Guards the list, and each plan's stream and work area.
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static const Plan *plans;

static void check(int status) { checkStatus("cuFFT", status, kFftOutOfMemory); }

/// Fills in the rest of `plan`, and returns cuFFT's status.
static int findOrMake(Plan &plan) {
  for (const Plan *known = plans; known; known = known->next) {
    if (known->context == plan.context && known->kind == plan.kind &&
        known->length == plan.length && known->count == plan.count) {
      plan = *known;
      return 0;
    }
  }
  if (int status = fft.cufftCreate(&plan.handle))
    return status;
  // A work area of its own would be shared by all streams.
  int status = fft.cufftSetAutoAllocation(plan.handle, 0);
  if (status == 0)
    status = fft.cufftMakePlanMany64(plan.handle, 1, &plan.length, nullptr, 1,
                                     0, nullptr, 1, 0, plan.kind, plan.count,
                                     &plan.workSize);
  auto *kept =
      status ? nullptr : static_cast<Plan *>(std::malloc(sizeof(Plan)));
  if (!kept) {
    (void)fft.cufftDestroy(plan.handle);
    return status ? status : kFftOutOfMemory;
  }
  plan.next = plans;
  *kept = plan;
  plans = kept;
  return 0;
}

static int execute(const Plan &plan, void *input, void *output, int direction) {
  switch (plan.kind) {
  case kFftR2C:
    return fft.cufftExecR2C(plan.handle, input, output);
  case kFftD2Z:
    return fft.cufftExecD2Z(plan.handle, input, output);
  case kFftC2R:
    return fft.cufftExecC2R(plan.handle, input, output);
  case kFftZ2D:
    return fft.cufftExecZ2D(plan.handle, input, output);
  case kFftC2C:
    return fft.cufftExecC2C(plan.handle, input, output, direction);
  default:
    return fft.cufftExecZ2Z(plan.handle, input, output, direction);
  }
}

static void transform(Plan plan, void *input, void *output, int direction) {
  pthread_mutex_lock(&mutex);
  int status = findOrMake(plan);
  pthread_mutex_unlock(&mutex);
  check(status);

  void *work = vmapCudaAllocate(plan.workSize);
  pthread_mutex_lock(&mutex);
  status = fft.cufftSetStream(plan.handle, getCurrentCall().stream);
  if (status == 0)
    status = fft.cufftSetWorkArea(plan.handle, work);
  if (status == 0)
    status = execute(plan, input, output, direction);
  pthread_mutex_unlock(&mutex);
  check(status);
  vmapCudaFree(work);
}

void vmapCudaFourier(const VmapKernelCall *call) {
  const VmapArray &input = call->arrays[0], &output = call->arrays[1];
  int64_t count = countProblems(*call);
  int64_t inputStep = getProblemBytes(*call, input),
          outputStep = getProblemBytes(*call, output);
  if (count == 0 || inputStep == 0 || outputStep == 0)
    return;
  if (!fft.isReady)
    fft.load(openLibrary("cuFFT", "libcufft", 12));
  fft.isReady = true;

  bool isDouble = input.partSize == 8, endsReal = output.numParts == 1;
  int kind = input.numParts == 1 ? (isDouble ? kFftD2Z : kFftR2C)
             : endsReal          ? (isDouble ? kFftZ2D : kFftC2R)
                                 : (isDouble ? kFftZ2Z : kFftC2C);
  // Even real arrays must be aligned as complex ones, and a transform to a real
  // signal overwrites its input.
  auto place = [](const VmapArray &array, int64_t size, bool needsCopy) {
    needsCopy |=
        reinterpret_cast<uintptr_t>(array.data) % (2 * array.partSize) != 0;
    return static_cast<char *>(needsCopy ? vmapCudaAllocate(size) : array.data);
  };
  char *source = place(input, count * inputStep, endsReal);
  char *target = place(output, count * outputStep, false);
  if (source != input.data)
    vmapCudaCopy(source, input.data, count * inputStep);

  // The largest part comes first, so that each starts at an even signal.
  int64_t length = (endsReal ? output : input).axes[call->axis].extent;
  for (int64_t part = int64_t(1) << 62, done = 0; part > 0; part /= 2) {
    if (!(count & part))
      continue;
    transform({getCurrentCall().contextId, kind, length, part},
              source + done * inputStep, target + done * outputStep,
              call->flags & VmapInverse ? kFftInverse : kFftForward);
    done += part;
  }

  if (source != input.data)
    vmapCudaFree(source);
  if (target != output.data) {
    vmapCudaCopy(output.data, target, count * outputStep);
    vmapCudaFree(target);
  }
}
