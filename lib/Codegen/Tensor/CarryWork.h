//===- CarryWork.h - Work that the last round has done ----------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TENSOR_CARRYWORK_H
#define VMAP_LIB_CODEGEN_TENSOR_CARRYWORK_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Makes each loop under `root` carry what its next round would compute again.
void carryRepeatedWork(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TENSOR_CARRYWORK_H
