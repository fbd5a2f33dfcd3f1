//===- Pages.h - Advice to the system about memory --------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_PAGES_H
#define VMAP_RUNTIME_PAGES_H

#include <cstddef>
#include <cstdint>
#include <sys/mman.h>
#include <unistd.h>

/// Calls `madvise` on the pages that lie wholly within `size` bytes of
/// `memory`. The system is free to ignore it.
inline void vmapAdvisePages(void *memory, size_t size, int advice) {
  size_t page = getpagesize();
  size_t skipped = -reinterpret_cast<uintptr_t>(memory) % page;
  if (size > skipped)
    (void)madvise(static_cast<char *>(memory) + skipped,
                  (size - skipped) / page * page, advice);
}

/// Asks for huge pages under a large array that is not yet written, as NumPy
/// does. They cost fewer faults and misses of the TLB.
inline void vmapPreferHugePages(void *memory, size_t size) {
  if (size >= size_t(4) << 20)
    vmapAdvisePages(memory, size, MADV_HUGEPAGE);
}

#endif // VMAP_RUNTIME_PAGES_H
