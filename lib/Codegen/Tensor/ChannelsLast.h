//===- ChannelsLast.h - The layout of images --------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TENSOR_CHANNELSLAST_H
#define VMAP_LIB_CODEGEN_TENSOR_CHANNELSLAST_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Gives the large convolutions under `root` their channels last, and keeps
/// them there for as long as the ops that follow can take that.
void putChannelsLast(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TENSOR_CHANNELSLAST_H
