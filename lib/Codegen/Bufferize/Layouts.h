//===- Layouts.h - The layouts of buffers that meet -------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_BUFFERIZE_LAYOUTS_H
#define VMAP_LIB_CODEGEN_BUFFERIZE_LAYOUTS_H

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"

namespace mlir::vmap::codegen {

/// Writes down the buffer type of each tensor that has several sources:
///
///   %y = scf.if ...  ->  %y = to_tensor (to_buffer (scf.if ...) :
///   memref<4xf32>)
///
/// UPSTREAM(buffer-type-search): bufferization finds a type by following every
/// path to the tensor, and remembers nothing. Each loop or branch on the way
/// doubles the time. At these ops the search ends.
class LayoutPins {
public:
  /// Adds the ops, as aliases in `analysis` and with provisional types.
  LayoutPins(Operation *root, bufferization::OneShotAnalysisState &analysis);

  /// Sets the types. All copies have been inserted by now.
  LogicalResult infer(const bufferization::BufferizationOptions &options,
                      const bufferization::BufferizationState &state);

private:
  /// In the order of the program.
  SmallVector<bufferization::ToBufferOp> pins;
};

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_BUFFERIZE_LAYOUTS_H
