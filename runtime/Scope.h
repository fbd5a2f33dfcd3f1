//===- Scope.h - The state of one call or task ------------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_SCOPE_H
#define VMAP_RUNTIME_SCOPE_H

#include "Runtime.h"

#include <csetjmp>

namespace vmap::runtime {

struct Block;
struct ParallelLoop;

/// Where a failure goes, and what must be freed on the way. Each thread has
/// its own innermost scope, so nothing here needs a lock.
struct Scope {
  std::jmp_buf onFailure;
  Scope *parent = nullptr;
  /// The allocations that are not yet freed.
  Block *blocks = nullptr;
  /// Small ones that are freed, the latest first, and wait for the next use.
  Block *spares = nullptr;
  int numSpares = 0;
  /// Where the caller would like the results, or null.
  const VmapOffer *offers = nullptr;
  /// The loop whose tasks run in this scope, or null.
  const ParallelLoop *loop = nullptr;
  /// The first blocks lie here, so that a small call needs no `malloc`.
  size_t usedRoom = 0;
  char room[24 << 10];
};

struct Outcome {
  VmapStatus status = VmapSuccess;
  const char *message = "";
};

inline thread_local Scope *currentScope;

inline Scope &getCurrentScope() { return *currentScope; }

/// Calls `body(closure)` in a new scope.
Outcome runInScope(void (*body)(void *), void *closure,
                   const ParallelLoop *loop);

/// Returns the memory offered for a result if it is large enough, or null.
void *findOfferedBuffer(int64_t position, size_t size);

/// Frees what the current scope has allocated.
void freeAllBlocks();

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_SCOPE_H
