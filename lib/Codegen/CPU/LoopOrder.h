//===- LoopOrder.h - Which loop goes in the lanes ---------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_CPU_LOOPORDER_H
#define VMAP_LIB_CODEGEN_CPU_LOOPORDER_H

#include "Codegen/Nest/LoopNest.h"

namespace mlir::vmap::codegen {

/// The loops of a nest as the CPU runs them, from the outermost.
struct LoopOrder {
  LoopOrder(const LoopNest &nest, int64_t vectorBits);

  /// Returns how many loops come before the reductions.
  size_t countIndependent() const;
  /// Returns the iterations of the loops from depth `from` on.
  double countIterations(size_t from, int64_t dynamicExtent) const;
  /// Returns whether each iteration of the loop at `depth` writes the next few
  /// elements of each output, as for the channels of a pixel.
  bool writesShortRows(size_t depth) const;
  /// Returns whether a dynamic extent may be an example's, and so be long.
  /// Otherwise it is that of the batch, or of a chunk.
  bool hasOpenExamples() const;

  const LoopNest &nest;
  linalg::LinalgOp op;
  SmallVector<Loop> loops;
  unsigned numInputs;
  /// The depth of the loop in the lanes, if there is one, and their number.
  std::optional<size_t> simdLoop;
  int64_t lanes = 1;

private:
  double estimateCost(size_t depth, int64_t numLanes);
  void interleave(int64_t nativeLanes);
};

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_CPU_LOOPORDER_H
