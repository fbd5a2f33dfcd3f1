//===- Driver.cpp - Contexts and streams ----------------------------------===//

#include "Emulator.h"
#include "Runtime.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace vmap::runtime::cuda {

static constexpr int kCaptureUnsupported = 900;

static std::atomic<Handle> capturedStream;
static thread_local int captureMode;
static int primaryContext;
/// Any address serves as a context.
static thread_local Handle currentContext;
static thread_local Handle currentStream;

int enter(const char *function) {
  if (std::getenv("VMAP_EMULATOR_TRACE"))
    std::fprintf(stderr, "%s\n", function);
  const char *failing = std::getenv("VMAP_EMULATOR_FAIL");
  size_t length = std::strlen(function);
  if (!failing || std::strncmp(failing, function, length) != 0 ||
      failing[length] != ':')
    return 0;
  return static_cast<int>(std::strtol(failing + length + 1, nullptr, 10));
}

int enterUnsafe(const char *function) {
  return capturedStream && captureMode != kRelaxedCapture ? kCaptureUnsupported
                                                          : enter(function);
}

void complain(const char *message) {
  std::fprintf(stderr, "emulator: %s\n", message);
}

void noteStream(Handle stream) { currentStream = stream; }

void checkStream(Handle stream) {
  if (stream != currentStream)
    complain("a library works on another stream than the call");
}

void compute(void (*kernel)(const VmapKernelCall *),
             std::initializer_list<VmapArray> arrays, int64_t flags,
             int64_t axis) {
  struct Job {
    void (*kernel)(const VmapKernelCall *);
    VmapKernelCall call;
  } job = {kernel, {arrays.begin(), int64_t(arrays.size()), axis, flags}};
  auto run = [](void *closure) {
    auto *own = static_cast<Job *>(closure);
    own->kernel(&own->call);
  };
  if (vmapRun(run, &job) != VmapSuccess)
    complain(vmapLastError());
}

int cuInit(unsigned flags) { return enter(__func__); }

int cuDriverGetVersion(int *version) {
  const char *text = std::getenv("VMAP_EMULATOR_VERSION");
  *version = text ? std::strtol(text, nullptr, 10) : 13000;
  return enter(__func__);
}

int cuStreamCreate(Handle *stream, unsigned flags) {
  *stream = new char;
  return enter(__func__);
}

int cuStreamDestroy_v2(Handle stream) {
  delete static_cast<char *>(stream);
  return enter(__func__);
}

int cuStreamSynchronize(Handle stream) {
  return stream && stream == capturedStream ? kCaptureUnsupported
                                            : enterUnsafe(__func__);
}

/// These are for the callers of a compiled library. A graph has already run.
extern "C" {
int cuStreamBeginCapture_v2(Handle stream, int mode) {
  capturedStream = stream;
  return enter(__func__);
}

int cuStreamEndCapture(Handle stream, Handle *graph) {
  *graph = stream;
  return capturedStream.exchange(nullptr) == stream ? enter(__func__)
                                                    : kInvalidValue;
}

int cuGraphInstantiateWithFlags(Handle *executable, Handle graph,
                                unsigned long long flags) {
  *executable = graph;
  return enter(__func__);
}

int cuGraphLaunch(Handle executable, Handle stream) { return enter(__func__); }
}

int cuThreadExchangeStreamCaptureMode(int *mode) {
  std::swap(*mode, captureMode);
  return enter(__func__);
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  *value = 8;
  return attribute == kComputeCapabilityMajor ? enter(__func__) : kInvalidValue;
}

int cuGetErrorString(int error, const char **text) {
  *text = "emulated error";
  return 0;
}

int cuDeviceGet(int *device, int ordinal) {
  *device = ordinal;
  return enter(__func__);
}

int cuDevicePrimaryCtxRetain(Handle *context, int device) {
  *context = &primaryContext;
  return enter(__func__);
}

int cuCtxGetCurrent(Handle *context) {
  *context = currentContext;
  return enter(__func__);
}

int cuCtxSetCurrent(Handle context) {
  currentContext = context;
  return enter(__func__);
}

int cuCtxGetDevice(int *device) {
  *device = 0;
  return currentContext ? enter(__func__) : kInvalidValue;
}

int cuCtxGetId(Handle context, unsigned long long *id) {
  *id = reinterpret_cast<uintptr_t>(context);
  return context ? enter(__func__) : kInvalidValue;
}

} // namespace vmap::runtime::cuda
