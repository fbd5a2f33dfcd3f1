//===- IndexedShapes.cpp - Shapes that gathers and scatters share ---------===//

#include "IR/IndexedShapes.h"

using namespace mlir;
using namespace mlir::vmap;

FailureOr<Shape> vmap::inferSlicesAlongAxis(ShapeInference &infer,
                                            const SymbolicTensor &input,
                                            const SymbolicTensor &indices,
                                            int64_t axis, int64_t batchDims) {
  if (failed(infer.requireAxis(axis, input.getRank())))
    return failure();
  axis = normalizeAxis(axis, input.getRank());
  int64_t numPaired = normalizeAxis(batchDims, indices.getRank());
  if (numPaired < 0 || numPaired > indices.getRank())
    return infer.emitError()
           << "batch_dims " << batchDims
           << " is out of range for indices of rank " << indices.getRank();
  if (numPaired > axis)
    return infer.emitError()
           << "batch_dims " << numPaired << " must not exceed axis " << axis;
  for (int64_t paired : llvm::seq(numPaired))
    if (failed(infer.requireEqual(
            input[paired], indices[paired],
            "the input and the indices must agree on the first batch_dims "
            "axes")))
      return failure();

  Shape shape = input.shape;
  shape.insert(shape.erase(shape.begin() + axis),
               indices.shape.begin() + numPaired, indices.shape.end());
  return shape;
}

FailureOr<Shape> vmap::inferSlicesAtTuples(ShapeInference &infer,
                                           const SymbolicTensor &input,
                                           const SymbolicTensor &indices) {
  if (failed(infer.requireMinRank(indices, 1, "the indices")))
    return failure();
  int64_t tupleSize = getStaticExtent(indices[-1]);
  if (ShapedType::isDynamic(tupleSize))
    return infer.emitError() << "the last extent of the indices must be static";
  if (tupleSize > input.getRank())
    return infer.emitError()
           << "tuples of " << tupleSize
           << " indices are too long for an input of rank " << input.getRank();

  Shape shape(llvm::drop_end(indices.shape));
  llvm::append_range(shape, llvm::drop_begin(input.shape, tupleSize));
  return shape;
}

FailureOr<Shape> vmap::inferElementsAlongAxis(ShapeInference &infer,
                                              const SymbolicTensor &input,
                                              const SymbolicTensor &indices,
                                              int64_t axis) {
  int64_t rank = input.getRank();
  if (failed(infer.requireAxis(axis, rank)) ||
      failed(infer.requireRank(indices, rank, "the indices")))
    return failure();
  for (int64_t other : llvm::seq(rank))
    if (other != normalizeAxis(axis, rank) &&
        failed(infer.requireAtLeast(
            input[other], indices[other],
            "the input must be as large as the indices on axis " +
                Twine(other))))
      return failure();
  return Shape(indices.shape);
}

FailureOr<Extent> vmap::inferListLength(ShapeInference &infer,
                                        std::optional<int64_t> capacity,
                                        int64_t batchRank) {
  if (!capacity) {
    if (batchRank > 0)
      return infer.emitError() << "needs a capacity to have a batch_rank";
    return infer.getDataDependent();
  }
  if (*capacity <= 0)
    return infer.emitError() << "capacity must be positive";
  return infer.getConstant(*capacity);
}

LogicalResult vmap::requireCanNumber(ShapeInference &infer, Type type,
                                     Extent count, StringRef things) {
  if (type.isInteger(64) || type.isIndex())
    return success();
  return infer.requireAtLeast(
      infer.getConstant(llvm::maxIntN(type.getIntOrFloatBitWidth()) + 1), count,
      "the result's type must be able to number all " + things);
}
