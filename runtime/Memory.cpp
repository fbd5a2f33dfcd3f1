//===- Memory.cpp - Allocations that a failure does not leak --------------===//
//
// The system hands large blocks back to the kernel, and then every use of the
// next one faults its pages in again. So freed large blocks wait in a pool.
// Past kKeptSize, the pool grows no further than the program once did, and the
// system may take those pages back whenever it needs them.
//
// A small block first waits in the scope that freed it. That takes no lock, and
// keeps it in the cache of one core.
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
static constexpr size_t kMaxSpareSize = size_t(1) << 20;
static constexpr int kMaxSpares = 32;
static_assert(sizeof(Scope::room) < kMinPooledSize,
              "the pool outlives a scope");

/// The sanitizer knows the bounds only of what `malloc` gave.
#ifdef __SANITIZE_ADDRESS__
static constexpr bool kChecksAddresses = true;
#else
static constexpr bool kChecksAddresses = false;
#endif

/// The header in front of an allocation: a node in a list of its scope, or in
/// that of the pool.
struct vmap::runtime::Block {
  Block *next;
  /// The pointer that points to this block.
  Block **link;
  /// Null if it lies in the room of its scope.
  void *allocation;
  size_t size;
  /// The thread that gave it to the pool.
  pthread_t lastUser;

  bool suits(size_t wanted) const {
    return size >= wanted && size / 2 <= wanted;
  }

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

/// A signal's handler may call `exit` while its own thread holds the lock.
[[gnu::destructor]] static void emptyPool() {
  if (pthread_mutex_trylock(&poolMutex) != 0)
    return;
  shrinkPool(0);
  pthread_mutex_unlock(&poolMutex);
}

/// The child of a `fork` lacks the thread that was changing the pool, if any.
[[gnu::constructor]] static void prepareForFork() {
  pthread_atfork(nullptr, nullptr, [] {
    if (pthread_mutex_trylock(&poolMutex) != 0) {
      pool = nullptr;
      poolSize = 0;
    }
    poolMutex = PTHREAD_MUTEX_INITIALIZER;
  });
}

static Block *takeFromPool(size_t size) {
  if (size < kMinPooledSize)
    return nullptr;
  pthread_mutex_lock(&poolMutex);
  Block *block = nullptr;
  for (Block *other = pool; other; other = other->next) {
    bool isOwn = pthread_equal(other->lastUser, pthread_self());
    if (!other->suits(size) || (block && !isOwn))
      continue;
    block = other;
    if (isOwn)
      break;
  }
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

static Block *createBlock(Scope &scope, size_t size) {
  size_t padded;
  if (__builtin_add_overflow(size, sizeof(Block) + kAlignment, &padded))
    return nullptr;
  char *allocation = nullptr, *memory = scope.room + scope.usedRoom;
  if (!kChecksAddresses && padded <= sizeof scope.room - scope.usedRoom) {
    scope.usedRoom += padded;
  } else {
    memory = allocation = static_cast<char *>(std::malloc(padded));
    if (!allocation)
      return nullptr;
    vmapPreferHugePages(allocation, padded);
  }
  memory += sizeof(Block);
  memory += -reinterpret_cast<uintptr_t>(memory) % kAlignment;
  Block *block = reinterpret_cast<Block *>(memory) - 1;
  block->allocation = allocation;
  block->size = size;
  return block;
}

static void release(Block *block) {
  block->remove();
  if (block->size < kMinPooledSize) {
    std::free(block->allocation);
    return;
  }
  block->lastUser = pthread_self();
  pthread_mutex_lock(&poolMutex);
  block->insertAt(pool);
  poolSize += block->size;
  if (poolSize > kKeptSize)
    vmapAdvisePages(block + 1, block->size, MADV_FREE);
  pthread_mutex_unlock(&poolMutex);
}

static Block *takeSpare(Scope &scope, size_t size) {
  Block *block = scope.spares;
  while (block && !block->suits(size))
    block = block->next;
  if (block) {
    block->remove();
    --scope.numSpares;
  }
  return block;
}

void *vmapAllocate(size_t size) {
  Scope &scope = getCurrentScope();
  Block *block = takeSpare(scope, size);
  if (!block)
    block = takeFromPool(size);
  if (!block)
    block = createBlock(scope, size);
  if (!block)
    vmapFail(VmapOutOfMemory, "out of memory");
  block->insertAt(scope.blocks);
  return block + 1;
}

void *vmapAllocateResult(int64_t position, size_t size) {
  void *offered = findOfferedBuffer(position, size);
  return offered ? offered : vmapAllocate(size);
}

void vmapFree(void *memory) {
  Block *block = static_cast<Block *>(memory) - 1;
  if (block->size > kMaxSpareSize)
    return release(block);
  Scope &scope = getCurrentScope();
  block->remove();
  block->insertAt(scope.spares);
  if (scope.numSpares < kMaxSpares) {
    ++scope.numSpares;
    return;
  }
  while (block->next)
    block = block->next;
  release(block);
}

void vmap::runtime::freeAllBlocks() {
  Scope &scope = getCurrentScope();
  while (scope.spares)
    release(scope.spares);
  while (scope.blocks)
    release(scope.blocks);
}
