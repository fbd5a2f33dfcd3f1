//===- IndexedShapes.h - Shapes that gathers and scatters share -*- C++ -*-===//
//
// A gather's result and the matching scatter's updates have the same shape,
// which each of these functions checks the indices for and returns.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IR_INDEXEDSHAPES_H
#define VMAP_LIB_IR_INDEXEDSHAPES_H

#include "VmapDialect/IR/ShapeInference.h"

namespace mlir::vmap {

/// For indices that each pick a slice along `axis`.
FailureOr<Shape> inferSlicesAlongAxis(ShapeInference &infer,
                                      const SymbolicTensor &input,
                                      const SymbolicTensor &indices,
                                      int64_t axis, int64_t batchDims = 0);

/// For tuples of indices, on the last axis, that each pick a slice.
FailureOr<Shape> inferSlicesAtTuples(ShapeInference &infer,
                                     const SymbolicTensor &input,
                                     const SymbolicTensor &indices);

/// For indices that each pick one element along `axis`.
FailureOr<Shape> inferElementsAlongAxis(ShapeInference &infer,
                                        const SymbolicTensor &input,
                                        const SymbolicTensor &indices,
                                        int64_t axis);

/// Returns the number of entries in a list whose length the data decides,
/// unless a `capacity` fixes it.
FailureOr<Extent> inferListLength(ShapeInference &infer,
                                  std::optional<int64_t> capacity,
                                  int64_t batchRank);

/// Requires that the integer `type` of a result holds the numbers from 0 to
/// `count` - 1, which stand for `things`.
LogicalResult requireCanNumber(ShapeInference &infer, Type type, Extent count,
                               StringRef things = "positions");

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_INDEXEDSHAPES_H
