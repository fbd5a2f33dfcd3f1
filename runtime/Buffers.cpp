//===- Buffers.cpp - Calls on the memory of the caller --------------------===//

#include "Buffers.h"

#include "CUDA/Cuda.h"
#include "Call.h"
#include "Runtime.h"

#include <algorithm>
#include <alloca.h>
#include <cinttypes>
#include <cstdarg>
#include <cstdio>

static thread_local char message[512];

[[gnu::format(printf, 2, 3)]] static int fail(int status, const char *format,
                                              ...) {
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(message, sizeof(message), format, arguments);
  va_end(arguments);
  return status;
}

static int64_t countElements(const int64_t *shape, int64_t rank) {
  int64_t count = 1;
  for (int64_t axis = 0; axis < rank; ++axis)
    count *= shape[axis];
  return count;
}

static int64_t getCapacity(const VmapBuffer &buffer) {
  return buffer.isOpen ? buffer.capacity
                       : countElements(buffer.shape, buffer.rank);
}

static int check(const VmapBuffer &buffer) {
  if (buffer.isOpen && !buffer.shape)
    return fail(VmapInvalidArgument, "%s_shape is null", buffer.name);

  // Strides have to be representable even if the array is empty.
  const int64_t *extents = buffer.isOpen ? &buffer.capacity : buffer.shape;
  int64_t rank = buffer.isOpen ? 1 : buffer.rank, bytes = buffer.elementSize;
  for (int64_t axis = 0; axis < rank; ++axis) {
    if (extents[axis] < 0)
      return fail(VmapInvalidArgument, "%s has the negative extent %" PRId64,
                  buffer.name, extents[axis]);
    if (__builtin_mul_overflow(bytes, std::max<int64_t>(extents[axis], 1),
                               &bytes))
      return fail(VmapInvalidArgument, "the size of %s overflows", buffer.name);
  }
  if (!buffer.data && countElements(extents, rank) > 0)
    return fail(VmapInvalidArgument, "%s is null", buffer.name);
  return VmapSuccess;
}

namespace {
struct BufferCall : VmapCall {
  static void copyResult(VmapCall *base, int64_t position, const void *data,
                         const int64_t *shape, const int64_t *strides) {
    auto &call = *static_cast<BufferCall *>(base);
    const VmapBuffer &result = call.results[position];
    int64_t count = countElements(shape, result.rank);
    int64_t capacity = getCapacity(result);
    if (result.isOpen)
      std::copy_n(shape, result.rank, result.shape);
    if (count > capacity) {
      call.status =
          fail(VmapResultTooLarge,
               "%s has %" PRId64 " elements, but there is room for %" PRId64,
               result.name, count, capacity);
      return;
    }

    auto *target = static_cast<char *>(result.data);
    if (call.isOnDevice) {
      if (!shape)
        vmapCudaWrite(target, data, result.elementSize);
      else if (data != target)
        vmapCudaCopy(target, data, count * result.elementSize);
      return;
    }
    if (data != target)
      vmapCopyStrided(target, static_cast<const char *>(data),
                      result.elementSize, result.rank, shape, strides);
    if (result.isBool)
      std::for_each(target, target + count, [](char &byte) { byte &= 1; });
  }

  static void run(void *closure) {
    auto &call = *static_cast<BufferCall *>(closure);
    vmapOfferResults(call.offers);
    call.entryPoint(static_cast<VmapCall *>(&call));
  }

  void (*entryPoint)(void *);
  const VmapBuffer *results;
  const VmapOffer *offers;
  bool isOnDevice;
  int status;
};
} // namespace

int vmapCallWithBuffers(void (*entryPoint)(void *), const VmapBuffer *buffers,
                        int64_t numArguments, int64_t numResults,
                        const int64_t *extents, bool isOnDevice, void *stream) {
  message[0] = '\0';
  for (int64_t i = 0; i < numArguments + numResults; ++i)
    if (int status = check(buffers[i]))
      return status;

  auto *arguments =
      static_cast<const void **>(alloca(numArguments * sizeof(void *)));
  for (int64_t i = 0; i < numArguments; ++i)
    arguments[i] = buffers[i].data;
  const VmapBuffer *results = buffers + numArguments;
  auto *offers =
      static_cast<VmapOffer *>(alloca(numResults * sizeof(VmapOffer)));
  for (int64_t i = 0; i < numResults; ++i)
    offers[i] = {results[i].data,
                 size_t(getCapacity(results[i]) * results[i].elementSize)};

  BufferCall call{{arguments, extents, BufferCall::copyResult},
                  entryPoint,
                  results,
                  offers,
                  isOnDevice,
                  VmapSuccess};
  if (VmapStatus status = isOnDevice
                              ? vmapCudaRun(BufferCall::run, &call, stream)
                              : vmapRun(BufferCall::run, &call))
    return fail(status, "%s", vmapLastError());
  return call.status;
}

const char *vmapGetCallError() { return message; }
