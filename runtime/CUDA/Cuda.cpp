//===- Cuda.cpp - Memory and kernels, through the CUDA driver -------------===//

#include "CUDA/CudaCall.h"
#include "Scope.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <pthread.h>

using namespace vmap::runtime;
using namespace vmap::runtime::cuda;

/// Kernels stride over their work, so any grid will do. This one is far below
/// the limit of 2^31 - 1, and still fills every device many times over.
static constexpr int64_t kMaxBlocks = 1 << 20;

static thread_local Call *currentCall;

Call &cuda::getCurrentCall() { return *currentCall; }

void cuda::fail(VmapStatus status, const char *format, ...) {
  static thread_local char message[400];
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(message, sizeof(message), format, arguments);
  va_end(arguments);
  vmapFail(status, message);
}

//===----------------------------------------------------------------------===//
// The driver
//===----------------------------------------------------------------------===//

namespace {
VMAP_DEFINE_LIBRARY(Driver, VMAP_FOR_EACH_DRIVER_FUNCTION);
} // namespace

static thread_local Driver driver;

static void check(int result, const char *function) {
  if (result == 0)
    return;
  if (result == kOutOfMemory)
    fail(VmapOutOfMemory, "out of GPU memory in %s", function);
  if (result == kNoDevice)
    fail(VmapDeviceError, "there is no CUDA device");
  const char *text = nullptr;
  if (driver.cuGetErrorString(result, &text) != 0)
    text = "unknown error";
  fail(VmapDeviceError, "%s failed: %s (CUDA error %d)", function, text,
       result);
}

#define CALL(function, ...) check(driver.function(__VA_ARGS__), #function)

void *cuda::findFunction(void *library, const char *name) {
  void *address = dlsym(library, name);
  if (!address)
    fail(VmapDeviceError, "there is no %s; CUDA 12 or later is needed", name);
  return address;
}

static void loadDriver() {
  if (driver.isReady)
    return;
  void *library = dlopen("libcuda.so.1", RTLD_NOW);
  if (!library)
    fail(VmapDeviceError, "cannot load the NVIDIA driver: %s", dlerror());
  driver.load(library);
  CALL(cuInit, 0);
  driver.isReady = true;
}

static void enterContext() {
  Handle context = nullptr;
  CALL(cuCtxGetCurrent, &context);
  if (!context) {
    int device = 0;
    CALL(cuDeviceGet, &device, 0);
    CALL(cuDevicePrimaryCtxRetain, &context, device);
    CALL(cuCtxSetCurrent, context);
  }
  CALL(cuCtxGetId, context, &currentCall->contextId);
  CALL(cuCtxGetDevice, &currentCall->device);
}

/// While any stream is captured, the driver refuses the calls that a graph
/// could not repeat. Ours fill caches that outlive it, so it need not.
static void relaxCapture() {
  int mode = kRelaxedCapture;
  CALL(cuThreadExchangeStreamCaptureMode, &mode);
  currentCall->callersCaptureMode = mode;
}

int cuda::getComputeCapability() {
  int major = 0;
  CALL(cuDeviceGetAttribute, &major, kComputeCapabilityMajor,
       currentCall->device);
  return major;
}

//===----------------------------------------------------------------------===//
// Libraries
//===----------------------------------------------------------------------===//

void cuda::checkStatus(const char *title, int status, int outOfMemory) {
  if (status == outOfMemory)
    fail(VmapOutOfMemory, "out of GPU memory in %s", title);
  if (status != 0)
    fail(VmapDeviceError, "%s failed with status %d", title, status);
}

void *cuda::openLibrary(const char *title, const char *stem, int newest) {
  int driverVersion = 0;
  CALL(cuDriverGetVersion, &driverVersion);
  // One of CUDA 13 loads beside an older driver, and only then fails.
  bool takesNewest = driverVersion >= 13000;
  for (int version = newest - !takesNewest; version >= newest - 1; --version) {
    char name[64];
    std::snprintf(name, sizeof(name), "%s.so.%d", stem, version);
    if (void *library = dlopen(name, RTLD_NOW))
      return library;
  }
  if (takesNewest)
    fail(VmapDeviceError, "cannot load %s %d or %d: %s", title, newest - 1,
         newest, dlerror());
  fail(VmapDeviceError,
       "cannot load %s %d, the newest that this driver supports: %s", title,
       newest - 1, dlerror());
}

int64_t cuda::countProblems(const VmapKernelCall &call) {
  int64_t count = 1;
  for (int64_t axis = 0; axis < call.axis; ++axis)
    count *= call.arrays[call.numArrays - 1].axes[axis].extent;
  return count;
}

int64_t cuda::getProblemBytes(const VmapKernelCall &call,
                              const VmapArray &array) {
  int64_t bytes = array.partSize * array.numParts;
  for (int64_t axis = call.axis; axis < array.rank; ++axis)
    bytes *= array.axes[axis].extent;
  return bytes;
}

//===----------------------------------------------------------------------===//
// Caches
//===----------------------------------------------------------------------===//

/// An entry never changes once others can see it.
struct VmapCache {
  unsigned long long owner;
  Handle handle;
  VmapCache *next;
};

Handle cuda::lookUp(VmapCache *const *cache, unsigned long long owner) {
  for (VmapCache *entry = __atomic_load_n(cache, __ATOMIC_ACQUIRE); entry;
       entry = entry->next)
    if (entry->owner == owner)
      return entry->handle;
  return nullptr;
}

Handle cuda::remember(VmapCache **cache, Handle handle,
                      unsigned long long owner) {
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  auto *entry = static_cast<VmapCache *>(std::malloc(sizeof(VmapCache)));
  if (!entry)
    vmapFail(VmapOutOfMemory, "out of memory");
  pthread_mutex_lock(&mutex);
  if (lookUp(cache, owner)) {
    std::free(entry);
  } else {
    *entry = {owner, handle, *cache};
    __atomic_store_n(cache, entry, __ATOMIC_RELEASE);
  }
  pthread_mutex_unlock(&mutex);
  return lookUp(cache, owner);
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

/// Our own, since the default pool gives its memory back at each wait. A pool
/// outlives any context, so all those of a device share one.
static Handle getPool() {
  static VmapCache *cache;
  PoolProperties properties;
  properties.device = currentCall->device;
  if (Handle known = lookUp(&cache, properties.device))
    return known;
  Handle pool = nullptr;
  CALL(cuMemPoolCreate, &pool, &properties);
  uint64_t keptBytes = UINT64_MAX;
  CALL(cuMemPoolSetAttribute, pool, kPoolReleaseThreshold, &keptBytes);
  return remember(&cache, pool, properties.device);
}

void *vmapCudaAllocate(size_t size) {
  Call &call = *currentCall;
  if (call.numBlocks == call.capacity) {
    size_t capacity = 2 * call.capacity + 16;
    void *grown = std::realloc(static_cast<void *>(call.blocks),
                               capacity * sizeof(void *));
    if (!grown)
      vmapFail(VmapOutOfMemory, "out of memory");
    call.blocks = static_cast<void **>(grown);
    call.capacity = capacity;
  }
  void *memory = nullptr;
  CALL(cuMemAllocFromPoolAsync, &memory, std::max<size_t>(size, 1), getPool(),
       call.stream);
  return call.blocks[call.numBlocks++] = memory;
}

void *vmapCudaAllocateResult(int64_t position, size_t size) {
  void *offered = findOfferedBuffer(position, size);
  return offered ? offered : vmapCudaAllocate(size);
}

void vmapCudaFree(void *memory) {
  Call &call = *currentCall;
  call.numBlocks =
      std::remove(call.blocks, call.blocks + call.numBlocks, memory) -
      call.blocks;
  CALL(cuMemFreeAsync, memory, call.stream);
}

void vmapCudaCopy(void *target, const void *source, size_t size) {
  if (size > 0)
    CALL(cuMemcpyAsync, target, source, size, currentCall->stream);
}

void vmapCudaWrite(void *target, const void *source, size_t size) {
  for (size_t i = 0; i < size; ++i)
    CALL(cuMemsetD8Async, static_cast<char *>(target) + i,
         static_cast<const unsigned char *>(source)[i], 1, currentCall->stream);
}

void vmapCudaWait() {
  Call &call = *currentCall;
  uint32_t status = 0;
  if (call.status)
    vmapCudaCopy(&status, call.status, sizeof(status));
  CALL(cuStreamSynchronize, call.stream);
  if (status != 0)
    vmapFail(VmapAssertionFailed, call.messages + status - 1);
}

void vmapCudaRead(void *target, const void *source, size_t size) {
  vmapCudaCopy(target, source, size);
  vmapCudaWait();
}

/// On a stream of its own. The call's may be captured into a graph, which would
/// put off the copy and forbid the wait.
static int copyAtOnce(void *target, const void *source, size_t size) {
  Handle stream = nullptr;
  if (int error = driver.cuStreamCreate(&stream, kNonBlockingStream))
    return error;
  int error = driver.cuMemcpyAsync(target, source, size, stream);
  if (!error)
    error = driver.cuStreamSynchronize(stream);
  (void)driver.cuStreamDestroy_v2(stream);
  return error;
}

void *vmapCudaGetGlobal(VmapCache **cache, const void *data, size_t size) {
  if (Handle known = lookUp(cache))
    return known;
  void *memory = nullptr;
  CALL(cuMemAlloc_v2, &memory, std::max<size_t>(size, 1));
  int error = size > 0 ? copyAtOnce(memory, data, size) : 0;
  Handle kept = error ? nullptr : remember(cache, memory);
  if (kept != memory)
    (void)driver.cuMemFree_v2(memory);
  check(error, "the copy of a constant");
  return kept;
}

//===----------------------------------------------------------------------===//
// Kernels and calls
//===----------------------------------------------------------------------===//

void vmapCudaLaunch(VmapCache **imageCache, const char *image,
                    const char *messages, VmapCache **kernelCache,
                    const char *name, int64_t numBlocks, void **parameters) {
  if (numBlocks <= 0)
    return;
  Handle kernel = lookUp(kernelCache);
  if (!kernel) {
    Handle module = lookUp(imageCache);
    if (!module) {
      CALL(cuModuleLoadData, &module, image);
      module = remember(imageCache, module);
    }
    CALL(cuModuleGetFunction, &kernel, module, name);
    kernel = remember(kernelCache, kernel);
  }

  Call &call = *currentCall;
  if (*messages && !call.status) {
    call.status = vmapCudaAllocate(sizeof(uint32_t));
    call.messages = messages;
    CALL(cuMemsetD8Async, call.status, 0, sizeof(uint32_t), call.stream);
  }
  parameters[0] = static_cast<void *>(&call.status);
  CALL(cuLaunchKernel, kernel, std::min(numBlocks, kMaxBlocks), 1, 1,
       kVmapBlockSize, 1, 1, 0, call.stream, parameters, nullptr);
}

static void runCall(void *) {
  loadDriver();
  enterContext();
  relaxCapture();
  Call &call = *currentCall;
  call.body(call.closure);
  if (call.status)
    vmapCudaWait();
  while (call.numBlocks > 0)
    vmapCudaFree(call.blocks[call.numBlocks - 1]);
}

VmapStatus vmapCudaRun(void (*body)(void *), void *closure, void *stream) {
  Call call{body, closure, stream};
  Call *outer = currentCall;
  currentCall = &call;
  VmapStatus status = vmapRun(runCall, nullptr);
  currentCall = outer;
  // Blocks are left only by a failure, which is the one to report.
  for (size_t i = 0; i < call.numBlocks; ++i)
    (void)driver.cuMemFreeAsync(call.blocks[i], stream);
  std::free(static_cast<void *>(call.blocks));
  if (call.callersCaptureMode >= 0)
    (void)driver.cuThreadExchangeStreamCaptureMode(&call.callersCaptureMode);
  return status;
}
