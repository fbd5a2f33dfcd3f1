//===- Searches.h - An extreme and its position in one pass -----*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TENSOR_SEARCHES_H
#define VMAP_LIB_CODEGEN_TENSOR_SEARCHES_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Lets each search under `root` also give the extreme that another op finds.
void shareSearches(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TENSOR_SEARCHES_H
