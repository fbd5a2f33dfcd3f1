//===- Memory.cpp - Device memory that the host cannot touch --------------===//

#include "Emulator.h"
#include "llvm/Support/MathExtras.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <sys/mman.h>
#include <unistd.h>

namespace vmap::runtime::cuda {

namespace {
struct Pages {
  void *begin;
  size_t size;
};

struct Pool : std::map<void *, Pages> {
  ~Pool() {
    if (!empty())
      std::fprintf(stderr, "emulator: %zu blocks were never freed\n", size());
  }
};
} // namespace

static constexpr size_t kCapacity = size_t(4) << 30;

static std::mutex mutex;
static Pool pool;

DeviceAccess::DeviceAccess() : lock(mutex) {
  for (auto [memory, pages] : pool)
    mprotect(pages.begin, pages.size, PROT_READ | PROT_WRITE);
}

DeviceAccess::~DeviceAccess() {
  for (auto [memory, pages] : pool)
    mprotect(pages.begin, pages.size, PROT_NONE);
}

int cuMemPoolCreate(Handle *handle, const PoolProperties *properties) {
  *handle = &pool;
  return enterUnsafe(__func__);
}

int cuMemPoolSetAttribute(Handle handle, int attribute, void *value) {
  return enter(__func__);
}

/// What lasts is left unguarded, or each launch would take longer than the
/// last.
int cuMemAlloc_v2(void **memory, size_t size) {
  if (int error = enterUnsafe(__func__))
    return error;
  *memory = std::malloc(size);
  return *memory ? 0 : kOutOfMemory;
}

int cuMemFree_v2(void *memory) {
  std::free(memory);
  return enter(__func__);
}

int cuMemAllocFromPoolAsync(void **memory, size_t size, Handle handle,
                            Handle stream) {
  if (int error = enter(__func__))
    return error;
  if (size == 0 || handle != &pool)
    return kInvalidValue;
  if (size > kCapacity)
    return kOutOfMemory;
  noteStream(stream);
  size_t page = getpagesize(), usable = llvm::alignTo(size, page);
  void *begin = mmap(nullptr, usable + page, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (begin == MAP_FAILED)
    return kOutOfMemory;
  // Every float of these bytes is a NaN.
  std::memset(begin, 0xff, usable);
  mprotect(begin, usable + page, PROT_NONE);
  *memory = static_cast<char *>(begin) + usable - llvm::alignTo(size, 16);
  std::lock_guard<std::mutex> lock(mutex);
  pool[*memory] = {begin, usable};
  return 0;
}

int cuMemFreeAsync(void *memory, Handle stream) {
  std::lock_guard<std::mutex> lock(mutex);
  auto block = pool.extract(memory);
  if (!block)
    return kInvalidValue;
  munmap(block.mapped().begin, block.mapped().size + getpagesize());
  return enter(__func__);
}

int cuMemcpyAsync(void *target, const void *source, size_t size,
                  Handle stream) {
  DeviceAccess access;
  std::memcpy(target, source, size);
  return enter(__func__);
}

int cuMemsetD8Async(void *target, unsigned char byte, size_t size,
                    Handle stream) {
  DeviceAccess access;
  std::memset(target, byte, size);
  return enter(__func__);
}

} // namespace vmap::runtime::cuda
