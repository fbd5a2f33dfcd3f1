//===- Sparse.h - The steps around upstream's sparsifier --------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SPARSE_SPARSE_H
#define VMAP_LIB_CODEGEN_SPARSE_SPARSE_H

#include "Codegen/Target/Target.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

namespace mlir::vmap::codegen {

inline bool isSparse(Value value) {
  return bool(sparse_tensor::getSparseTensorEncoding(value.getType()));
}

// Guards.cpp

/// Asserts what `op` takes on trust of the arrays or coordinates that a program
/// gives it. Fails for a format whose arrays cannot be checked.
LogicalResult guardInputs(Operation *op);

/// Asserts that the narrow integers of its format can hold the result of `op`.
void guardWidths(sparse_tensor::LoadOp op);

// Kernels.cpp

/// Makes a dense axis the last one of a product's dense operands, so that each
/// stored element is read once, for a whole row of lanes.
void putDenseAxisLast(linalg::GenericOp op, const Target &target);

/// Gives the independent loops that fill `result`, a dense buffer, to lanes and
/// threads.
void parallelizeKernel(Value result, const Target &target);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SPARSE_SPARSE_H
