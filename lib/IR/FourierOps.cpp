//===- FourierOps.cpp - Fourier transforms --------------------------------===//

#include "VmapDialect/IR/FourierOps.h"

#include "IR/Groups.h"
#include "IR/Number.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/FourierOps.cpp.inc"

void vmap::registerFourierOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/FourierOps.cpp.inc"
      >();
}

static LogicalResult checkRank(ShapeInference &infer, int64_t rank) {
  if (rank < 1)
    return infer.emitError() << "must transform at least one axis";
  return infer.requireMinRank(infer.getOperands().front(), rank, "the input");
}

LogicalResult FftOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(checkRank(infer, op.getRank())))
    return failure();
  return infer.addResult(op.getInput());
}

LogicalResult RfftOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getInput();
  if (failed(checkRank(infer, op.getRank())) ||
      failed(infer.requireAtLeast(input[-1], infer.getConstant(1),
                                  "a real signal must not be empty")))
    return failure();
  input.shape.back() = input[-1].floorDiv(2) + 1;
  return infer.addResult(input.shape,
                         ComplexType::get(getComputeType(input.elementType)));
}

LogicalResult IrfftOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getInput();
  if (failed(checkRank(infer, op.getRank())))
    return failure();
  Extent length =
      op.getLength() ? infer.getConstant(*op.getLength()) : (input[-1] - 1) * 2;
  if (failed(infer.requireAtLeast(length, infer.getConstant(1),
                                  "a real signal must not be empty")) ||
      failed(
          infer.requireEqual(input[-1], length.floorDiv(2) + 1,
                             "the last axis must have length / 2 + 1 entries")))
    return failure();
  input.shape.back() = length;
  return infer.addResult(input.shape, getRealType(input.elementType));
}

LogicalResult StftOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (op.getNFft() < 1 || op.getHopLength() < 1)
    return infer.emitError() << "n_fft and hop_length must be positive";
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  SymbolicTensor input = op.getInput(), window = op.getWindow();
  Type real = getRealType(input.elementType);
  if (getRealType(window.elementType) != real)
    return infer.emitError() << "the window must have the input's precision";
  if (op.getOnesided() &&
      (input.elementType != real || window.elementType != real))
    return infer.emitError() << "only a real signal has a one-sided transform";

  Extent frame = infer.getConstant(op.getNFft());
  if (failed(infer.requireMinRank(input, 1, "the input")) ||
      failed(infer.requireRank(window, 1, "the window")) ||
      failed(infer.requireAtLeast(input[-1], frame,
                                  "the input must hold a whole frame")) ||
      failed(infer.requireAtLeast(frame, window[0],
                                  "the window must fit in a frame")))
    return failure();
  Extent length = input.shape.pop_back_val();
  input.shape.push_back(op.getOnesided() ? frame.floorDiv(2) + 1 : frame);
  input.shape.push_back((length - frame).floorDiv(op.getHopLength()) + 1);
  return infer.addResult(input.shape, ComplexType::get(getComputeType(real)));
}
