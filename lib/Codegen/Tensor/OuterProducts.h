//===- OuterProducts.h - Sums of one term -----------------------*- C++ -*-===//
//
// The gradient of a weight for one example is an outer product. Exporters spell
// it as a matrix product, whose sums have one term.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_TENSOR_OUTERPRODUCTS_H
#define VMAP_LIB_CODEGEN_TENSOR_OUTERPRODUCTS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::vmap::codegen {

/// Makes `op` elementwise if it adds only one term to a constant.
void dropSumOfOneTerm(linalg::GenericOp op);

/// Returns the other operand if `op` adds a zero, or else null.
Value skipAddedZero(Operation *op);

/// Makes a plain product of a sum that such an op has been fused into.
void dropZeroOfEachTerm(linalg::GenericOp op);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TENSOR_OUTERPRODUCTS_H
