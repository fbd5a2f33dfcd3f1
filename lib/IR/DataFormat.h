//===- DataFormat.h - Where a data format has its channels ------*- C++ -*-===//

#ifndef VMAP_LIB_IR_DATAFORMAT_H
#define VMAP_LIB_IR_DATAFORMAT_H

#include "VmapDialect/IR/ShapeInference.h"

namespace mlir::vmap {

/// Returns the axis of the channels among `rank` axes, of which the first
/// `batchRank` are batch axes.
inline int64_t getChannelAxis(StringRef dataFormat, int64_t rank,
                              int64_t batchRank = 0) {
  return dataFormat.ends_with("C") ? rank - 1 : batchRank + 1;
}

/// Returns the number of channels of `tensor`, which must have that axis.
inline FailureOr<Extent> getChannels(ShapeInference &infer,
                                     const SymbolicTensor &tensor,
                                     StringRef dataFormat, const Twine &name) {
  if (failed(infer.requireMinRank(tensor, dataFormat.ends_with("C") ? 1 : 2,
                                  "in format " + dataFormat + ", " + name)))
    return failure();
  return tensor[getChannelAxis(dataFormat, tensor.getRank())];
}

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_DATAFORMAT_H
