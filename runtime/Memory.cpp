//===- Memory.cpp - Allocations that a failure does not leak --------------===//
//
// The system hands large blocks back to the kernel, and then every use of the
// next one faults its pages in again. So freed large blocks wait in a pool.
// Past kKeptSize, the pool grows no further than the program once did, and the
// system may take those pages back whenever it needs them.
//
//===----------------------------------------------------------------------===//

#include "Pages.h"
#include "Scope.h"

#include <algorithm>
#include <cstdlib>
#include <pthread.h>

using namespace vmap::runtime;

static constexpr size_t kAlignment = 64;
static constexpr size_t kMinPooledSize = size_t(32) << 10;
static constexpr size_t kKeptSize = size_t(128) << 20;

/// The header in front of an allocation: a node in the list of its scope, or
/// in that of the pool.
struct vmap::runtime::Block {
  Block *next;
  /// The pointer that points to this block.
  Block **link;
  void *allocation;
  size_t size;

  void insertAt(Block *&head) {
    next = head;
    link = &head;
    if (next)
      next->link = &next;
    head = this;
  }

  void remove() {
    *link = next;
    if (next)
      next->link = link;
  }
};

static pthread_mutex_t poolMutex = PTHREAD_MUTEX_INITIALIZER;
/// The most recently freed block, which is the likeliest to be cached, is
/// first.
static Block *pool;
static size_t poolSize;

/// Frees the oldest blocks, down to `limit` bytes. The pool must be locked.
static void shrinkPool(size_t limit) {
  poolSize = 0;
  for (Block **link = &pool; *link;) {
    Block *block = *link;
    if (poolSize + block->size <= limit) {
      poolSize += block->size;
      link = &block->next;
      continue;
    }
    block->remove();
    std::free(block->allocation);
  }
}

[[gnu::destructor]] static void emptyPool() {
  pthread_mutex_lock(&poolMutex);
  shrinkPool(0);
  pthread_mutex_unlock(&poolMutex);
}

static Block *takeFromPool(size_t size) {
  if (size < kMinPooledSize)
    return nullptr;
  pthread_mutex_lock(&poolMutex);
  Block *block = pool;
  while (block && (block->size < size || block->size / 2 > size))
    block = block->next;
  if (block) {
    block->remove();
    poolSize -= block->size;
  } else if (poolSize > kKeptSize) {
    // A new block takes the place of old ones.
    shrinkPool(std::max(kKeptSize, poolSize - std::min(size, poolSize)));
  }
  pthread_mutex_unlock(&poolMutex);
  return block;
}

static Block *createBlock(size_t size) {
  size_t padded;
  if (__builtin_add_overflow(size, sizeof(Block) + kAlignment, &padded))
    return nullptr;
  auto *allocation = static_cast<char *>(std::malloc(padded));
  if (!allocation)
    return nullptr;
  vmapPreferHugePages(allocation, padded);
  char *memory = allocation + sizeof(Block);
  memory += -reinterpret_cast<uintptr_t>(memory) % kAlignment;
  Block *block = reinterpret_cast<Block *>(memory) - 1;
  block->allocation = allocation;
  block->size = size;
  return block;
}

void *vmapAllocate(size_t size) {
  Block *block = takeFromPool(size);
  if (!block)
    block = createBlock(size);
  if (!block)
    vmapFail(VmapOutOfMemory, "out of memory");
  block->insertAt(getCurrentScope().blocks);
  return block + 1;
}

void *vmapAllocateResult(int64_t position, size_t size) {
  void *offered = findOfferedBuffer(position, size);
  return offered ? offered : vmapAllocate(size);
}

void vmapFree(void *memory) {
  Block *block = static_cast<Block *>(memory) - 1;
  block->remove();
  if (block->size < kMinPooledSize) {
    std::free(block->allocation);
    return;
  }
  pthread_mutex_lock(&poolMutex);
  block->insertAt(pool);
  poolSize += block->size;
  if (poolSize > kKeptSize)
    vmapAdvisePages(memory, block->size, MADV_FREE);
  pthread_mutex_unlock(&poolMutex);
}

void vmap::runtime::freeAllBlocks() {
  Scope &scope = getCurrentScope();
  while (scope.blocks)
    vmapFree(scope.blocks + 1);
}
