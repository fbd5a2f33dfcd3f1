//===- CudaGemm.cpp - Matrix products, through cuBLAS ---------------------===//

#include "CUDA/CudaBlas.h"

#include <algorithm>

using namespace vmap::runtime::cuda;

namespace {
/// An operand as cuBLAS sees it, which reads a matrix column by column.
struct Matrix {
  Matrix(int64_t rowStride, int64_t columnStride)
      : isTransposed(rowStride != 1),
        leading(isTransposed ? rowStride : columnStride) {}

  bool isTransposed;
  int64_t leading;
};
} // namespace

void vmapCudaGemm(const VmapLoop *loops, VmapGemmType type, const void *lhs,
                  const void *rhs, void *result, int64_t overwrite) {
  if (std::any_of(loops, loops + 4,
                  [](VmapLoop loop) { return loop.extent == 0; }))
    return;
  VmapLoop batch = loops[0], rows = loops[1], columns = loops[2],
           depth = loops[3];
  // cuBLAS cannot transpose the result, but (A B)^T = B^T A^T.
  if (columns.resultStride == 1) {
    std::swap(lhs, rhs);
    std::swap(rows, columns);
    for (VmapLoop *loop : {&batch, &rows, &columns, &depth})
      std::swap(loop->lhsStride, loop->rhsStride);
  }
  Matrix a(rows.lhsStride, depth.lhsStride),
      b(depth.rhsStride, columns.rhsStride);

  const float singles[] = {0, 1};
  const double doubles[] = {0, 1};
  bool isDouble = type == VmapGemmF64;
  auto getFactor = [&](bool isOne) {
    return isDouble ? static_cast<const void *>(&doubles[isOne])
                    : &singles[isOne];
  };
  int sum = isDouble ? kRealF64 : kRealF32;
  int element = type == VmapGemmF16    ? kRealF16
                : type == VmapGemmBF16 ? kRealBF16
                                       : sum;
  int compute = isDouble               ? kComputeF64
                : type == VmapGemmTF32 ? kComputeTF32
                                       : kComputeF32;

  const Blas &blas = loadBlas();
  unlockBlas(blas.cublasGemmStridedBatchedEx_64(
      lockBlas(), a.isTransposed, b.isTransposed, rows.extent, columns.extent,
      depth.extent, getFactor(true), lhs, element,
      std::max(a.leading, a.isTransposed ? depth.extent : rows.extent),
      batch.lhsStride, rhs, element,
      std::max(b.leading, b.isTransposed ? columns.extent : depth.extent),
      batch.rhsStride, getFactor(!overwrite), result, sum,
      std::max(columns.resultStride, rows.extent), batch.resultStride,
      batch.extent, compute, kDefaultAlgorithm));
}
