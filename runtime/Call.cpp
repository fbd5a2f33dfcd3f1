//===- Call.cpp - One way to call a function of any type ------------------===//

#include "Call.h"

#include <algorithm>

static char *copyBlocks(char *target, const char *source, int64_t elementSize,
                        int64_t rank, const int64_t *shape,
                        const int64_t *strides, int64_t blockSize) {
  if (rank == 0)
    return std::copy_n(source, blockSize, target);
  for (int64_t i = 0; i < shape[0]; ++i)
    target =
        copyBlocks(target, source + i * strides[0] * elementSize, elementSize,
                   rank - 1, shape + 1, strides + 1, blockSize);
  return target;
}

void vmapCopyStrided(char *target, const char *source, int64_t elementSize,
                     int64_t rank, const int64_t *shape,
                     const int64_t *strides) {
  if (std::count(shape, shape + rank, 0) > 0)
    return;
  // The innermost axes are copied as one block while they are contiguous.
  int64_t block = 1;
  while (rank > 0 && strides[rank - 1] == block)
    block *= shape[--rank];
  copyBlocks(target, source, elementSize, rank, shape, strides,
             block * elementSize);
}
