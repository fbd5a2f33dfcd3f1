//===- WindowLayout.h - Windows at many starts ------------------*- C++ -*-===//
//
// `gather_windows` fills a dense tensor from windows of its input, and
// `scatter_windows` does the reverse. Each axis of the dense tensor runs either
// over a window or over the starts. All axes here are those of one example.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IR_WINDOWLAYOUT_H
#define VMAP_LIB_IR_WINDOWLAYOUT_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace mlir::vmap {

struct WindowLayout {
  /// Reads the attributes of either op, or of its adaptor.
  template <typename OpT>
  static WindowLayout get(OpT op) {
    return {op.getWindowAxes(),        op.getCollapsedAxes(),
            op.getInputBatchingAxes(), op.getIndicesBatchingAxes(),
            op.getIndexedAxes(),       op.getIndexVectorAxis(),
            op.getUnsignedIndices()};
  }

  /// Returns the axis of the input for each of `windowAxes`.
  SmallVector<int64_t> getSpannedAxes(int64_t inputRank) const {
    return llvm::filter_to_vector(llvm::seq(inputRank), [&](int64_t axis) {
      return !llvm::is_contained(collapsedAxes, axis) &&
             !llvm::is_contained(inputBatchingAxes, axis);
    });
  }

  /// Returns the axes of the dense tensor that run over the starts.
  SmallVector<int64_t> getStartAxes(int64_t denseRank) const {
    return llvm::filter_to_vector(llvm::seq(denseRank), [&](int64_t axis) {
      return !llvm::is_contained(windowAxes, axis);
    });
  }

  ArrayRef<int64_t> windowAxes, collapsedAxes, inputBatchingAxes,
      indicesBatchingAxes, indexedAxes;
  int64_t indexVectorAxis;
  bool hasUnsignedIndices;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_WINDOWLAYOUT_H
