//===- Collectives.h - What compiled code asks of other ranks ---*- C++ -*-===//
//
// Each is a kernel whose first array is its input and whose last is its output.
// Its `axis` tells it from the other calls of its function. A *stack* has a row
// for each example of this rank.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_MPI_COLLECTIVES_H
#define VMAP_RUNTIME_MPI_COLLECTIVES_H

#include "Kernels.h"

extern "C" {

/// Without these, a reduction is a sum of signed integers.
enum VmapMpiFlags : int64_t {
  VmapMpiMax = 1,
  VmapMpiMin = 2,
  VmapMpiFloats = 4,
};

/// Comes first. Takes this rank's number of examples, or -1 for an even share,
/// and the batch size or -1. Gives its first example, their number, and the
/// batch size.
void vmapMpiShare(const VmapKernelCall *call);

/// Gives the extents that the ranks with examples have, who must agree on them.
void vmapMpiCommonExtents(const VmapKernelCall *call);

/// These two combine elements of 4 or 8 bytes. The second gives a stack.
void vmapMpiAllReduce(const VmapKernelCall *call);
void vmapMpiReduceScatter(const VmapKernelCall *call);

/// Takes a stack, and gives the rows of all ranks.
void vmapMpiAllGather(const VmapKernelCall *call);

/// Takes a stack, and one of indices in the batch. Gives the rows at those.
void vmapMpiReceive(const VmapKernelCall *call);

/// Takes a stack whose second axis runs over the batch, and swaps the two.
void vmapMpiAllToAll(const VmapKernelCall *call);

} // extern "C"

#endif // VMAP_RUNTIME_MPI_COLLECTIVES_H
