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

#include <mutex>

namespace vmap::runtime::cuda {

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define DECLARE(name, parameters) extern "C" int name parameters;
VMAP_FOR_EACH_DRIVER_FUNCTION(DECLARE)
VMAP_FOR_EACH_BLAS_FUNCTION(DECLARE)
#undef DECLARE

inline constexpr int kInvalidValue = 1;

/// Traces a call of `function`, and returns the error that it should give.
int enter(const char *function);

/// Like `enter`, for a call that a graph could not repeat.
int enterUnsafe(const char *function);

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
