//===- Fourier.cpp - What we use of cuFFT ---------------------------------===//

#include "Emulator.h"

#include <cstring>
#include <deque>

namespace vmap::runtime::cuda {

static constexpr int kFftInvalidPlan = 1, kFftInvalidValue = 4,
                     kFftInvalidSize = 8, kFftNoWorkspace = 13;

namespace {
struct Plan {
  int kind = 0;
  int64_t length = 0, count = 0;
  bool allocates = true;
  void *work = nullptr;
  Handle stream = nullptr;

  size_t getWorkSize() const { return length * count; }
};
} // namespace

static std::deque<Plan> plans;

int cufftCreate(int *plan) {
  *plan = static_cast<int>(plans.size());
  plans.emplace_back();
  return enterUnsafe(__func__);
}

int cufftDestroy(int plan) {
  plans.at(plan) = {};
  return enter(__func__);
}

int cufftSetAutoAllocation(int plan, int allocates) {
  plans.at(plan).allocates = allocates;
  return enter(__func__);
}

int cufftMakePlanMany64(int handle, int rank, long long *lengths,
                        long long *inputExtents, long long inputStride,
                        long long inputDistance, long long *outputExtents,
                        long long outputStride, long long outputDistance,
                        int kind, long long count, size_t *workSize) {
  Plan &plan = plans.at(handle);
  if (plan.kind != 0)
    return kFftInvalidPlan;
  if (rank != 1 || inputExtents || outputExtents || *lengths < 1 || count < 1)
    return kFftInvalidSize;
  plan.kind = kind, plan.length = *lengths, plan.count = count;
  *workSize = plan.getWorkSize();
  return enterUnsafe(__func__);
}

int cufftSetStream(int plan, Handle stream) {
  plans.at(plan).stream = stream;
  return enter(__func__);
}

int cufftSetWorkArea(int plan, void *work) {
  plans.at(plan).work = work;
  return enter(__func__);
}

/// Whether the entries that are their own mirror images are real.
template <typename T>
static bool isHermitian(const Plan &plan, const T *parts) {
  for (int64_t i = 0; i < plan.count; ++i, parts += 2 * (plan.length / 2 + 1))
    if (parts[1] != 0 || (plan.length % 2 == 0 && parts[plan.length + 1] != 0))
      return false;
  return true;
}

static int execute(const char *function, int handle, int kind, void *input,
                   void *output, int direction) {
  if (int error = enter(function))
    return error;
  const Plan &plan = plans.at(handle);
  if (plan.kind != kind)
    return kFftInvalidPlan;
  if (!plan.allocates && !plan.work)
    return kFftNoWorkspace;
  int64_t partSize =
      kind == kFftD2Z || kind == kFftZ2D || kind == kFftZ2Z ? 8 : 4;
  for (void *array : {input, output})
    if (reinterpret_cast<uintptr_t>(array) % (2 * partSize) != 0)
      return kFftInvalidValue;
  checkStream(plan.stream);

  DeviceAccess access;
  if (plan.work)
    std::memset(plan.work, 0xff, plan.getWorkSize());
  bool startsReal = kind == kFftR2C || kind == kFftD2Z;
  bool endsReal = kind == kFftC2R || kind == kFftZ2D;
  if (endsReal &&
      !(partSize == 8 ? isHermitian(plan, static_cast<double *>(input))
                      : isHermitian(plan, static_cast<float *>(input))))
    complain("the spectrum of a real signal is not Hermitian");
  int64_t half = plan.length / 2 + 1;
  int64_t given = endsReal ? half : plan.length,
          made = startsReal ? half : plan.length;
  VmapAxis inputAxes[] = {{plan.count, given}, {given, 1}};
  VmapAxis outputAxes[] = {{plan.count, made}, {made, 1}};
  compute(vmapFourier,
          {{input, partSize, 2 - startsReal, 2, inputAxes},
           {output, partSize, 2 - endsReal, 2, outputAxes}},
          direction == kFftInverse ? VmapInverse : int64_t(0), /*axis=*/1);
  if (endsReal)
    std::memset(input, 0xff, plan.count * given * 2 * partSize);
  return 0;
}

int cufftExecC2C(int plan, void *input, void *output, int direction) {
  return execute(__func__, plan, kFftC2C, input, output, direction);
}

int cufftExecZ2Z(int plan, void *input, void *output, int direction) {
  return execute(__func__, plan, kFftZ2Z, input, output, direction);
}

int cufftExecR2C(int plan, void *input, void *output) {
  return execute(__func__, plan, kFftR2C, input, output, kFftForward);
}

int cufftExecD2Z(int plan, void *input, void *output) {
  return execute(__func__, plan, kFftD2Z, input, output, kFftForward);
}

int cufftExecC2R(int plan, void *input, void *output) {
  return execute(__func__, plan, kFftC2R, input, output, kFftInverse);
}

int cufftExecZ2D(int plan, void *input, void *output) {
  return execute(__func__, plan, kFftZ2D, input, output, kFftInverse);
}

} // namespace vmap::runtime::cuda
