//===- Kernels.h - Primitives that stay whole -------------------*- C++ -*-===//
//
// Each does what its op in the vmap dialect does. How a matrix or a signal is
// rounded does not depend on its neighbours, on how many there are, or on the
// threads.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_KERNELS_H
#define VMAP_RUNTIME_KERNELS_H

#include <cstdint>

extern "C" {

/// The stride counts elements, of which a complex number is one.
struct VmapAxis {
  int64_t extent, stride;
};

struct VmapArray {
  void *data;
  /// In bytes, and 2 parts if the elements are complex.
  int64_t partSize, numParts;
  int64_t rank;
  const VmapAxis *axes;
};

enum VmapKernelFlags : int64_t {
  /// Which triangle of the matrix is read.
  VmapLower = 1,
  // Of a triangular system.
  VmapUnitDiagonal = 2,
  VmapTransposed = 4,
  VmapConjugated = 8,
  VmapRightSide = 16,
  // Of a Fourier transform. It is divided by its length, or the root of that.
  VmapInverse = 32,
  VmapDivided = 64,
  VmapDividedByRoot = 128,
};

struct VmapKernelCall {
  /// The operands of the primitive, and then its results, which overlap none.
  const VmapArray *arrays;
  int64_t numArrays;
  /// The axis to transform, or the first of the matrix.
  int64_t axis;
  int64_t flags;
};

void vmapLu(const VmapKernelCall *call);
void vmapCholesky(const VmapKernelCall *call);
void vmapTriangularSolve(const VmapKernelCall *call);
void vmapHouseholderQr(const VmapKernelCall *call);
void vmapHouseholderProduct(const VmapKernelCall *call);
/// These two leave out the vectors if there are no arrays for them.
void vmapEigh(const VmapKernelCall *call);
void vmapSvd(const VmapKernelCall *call);
/// Along one axis. It is rfft if the operand is real, and irfft if the result
/// is.
void vmapFourier(const VmapKernelCall *call);
/// Sorts signed integers along one axis, in ascending order.
void vmapSort(const VmapKernelCall *call);
/// Gives where each of them would come from, in 64 bits. Equal ones keep their
/// order.
void vmapArgsort(const VmapKernelCall *call);

} // extern "C"

#endif // VMAP_RUNTIME_KERNELS_H
