//===- Driver.cpp - Contexts and streams, of which there is one -----------===//

#include "Emulator.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace vmap::runtime::cuda {

static int theContext;
static thread_local Handle currentContext;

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

int cuInit(unsigned flags) { return enter(__func__); }
int cuStreamSynchronize(Handle stream) { return enter(__func__); }

int cuGetErrorString(int error, const char **text) {
  *text = "emulated error";
  return 0;
}

int cuDeviceGet(int *device, int ordinal) {
  *device = ordinal;
  return enter(__func__);
}

int cuDevicePrimaryCtxRetain(Handle *context, int device) {
  *context = &theContext;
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
  *id = 1;
  return context ? enter(__func__) : kInvalidValue;
}

} // namespace vmap::runtime::cuda
