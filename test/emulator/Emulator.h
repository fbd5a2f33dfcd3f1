//===- Emulator.h - A CUDA device that is the CPU ---------------*- C++ -*-===//
//
// It runs the LLVM IR from which the PTX would be made, thread by thread and
// warp by warp. Device memory is out of the host's reach, and has a guard page
// behind it. It says nothing of speed, or of what a real driver accepts.
//
// VMAP_EMULATOR_TRACE=1 prints each call. VMAP_EMULATOR_FAIL=cuInit:100 makes
// that function return that error. VMAP_EMULATOR_VERSION=12040 is a driver of
// CUDA 12.4.
//
// A captured stream runs its work at once, but refuses what a capture does.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_TEST_EMULATOR_EMULATOR_H
#define VMAP_TEST_EMULATOR_EMULATOR_H

#include "CUDA/CudaApi.h"
#include "Kernels.h"

#include <initializer_list>
#include <mutex>

namespace vmap::runtime::cuda {

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define DECLARE(name, parameters) extern "C" int name parameters;
VMAP_FOR_EACH_DRIVER_FUNCTION(DECLARE)
VMAP_FOR_EACH_BLAS_FUNCTION(DECLARE)
VMAP_FOR_EACH_SOLVER_FUNCTION(DECLARE)
VMAP_FOR_EACH_FFT_FUNCTION(DECLARE)
#undef DECLARE

inline constexpr int kInvalidValue = 1, kBlasInvalidValue = 7;

/// Traces a call of `function`, and returns the error that it should give.
int enter(const char *function);

/// Like `enter`, for a call that a graph could not repeat.
int enterUnsafe(const char *function);

/// Reports what a device would not, but might get wrong.
void complain(const char *message);

/// Notes the stream that this thread's work goes to.
void noteStream(Handle stream);

/// Complains if a library's `stream` is another.
void checkStream(Handle stream);

Handle getBlasStream();

/// Runs a kernel of the CPU's runtime.
void compute(void (*kernel)(const VmapKernelCall *),
             std::initializer_list<VmapArray> arrays, int64_t flags = 0,
             int64_t axis = 0);

/// While one exists, this thread is the device.
class DeviceAccess {
public:
  DeviceAccess();
  ~DeviceAccess();

private:
  std::lock_guard<std::mutex> lock;
};

} // namespace vmap::runtime::cuda

#endif // VMAP_TEST_EMULATOR_EMULATOR_H
