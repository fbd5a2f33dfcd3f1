//===- PaddingOps.cpp - Padding primitives --------------------------------===//

#include "VmapDialect/IR/PaddingOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/PaddingOps.cpp.inc"

void vmap::registerPaddingOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/PaddingOps.cpp.inc"
      >();
}

/// Requires that `extent` has the elements to crop, and those to repeat.
static LogicalResult checkAxis(ShapeInference &infer, StringRef mode,
                               size_t axis, Extent extent, int64_t low,
                               int64_t high) {
  constexpr int64_t limit = int64_t(1) << 60;
  if (std::min(low, high) < -limit || std::max(low, high) > limit)
    return infer.emitError() << "low and high must lie between -2^60 and 2^60";
  Extent cropped = infer.getConstant(0) - std::min<int64_t>(low, 0) -
                   std::min<int64_t>(high, 0);
  if (cropped != 0 &&
      failed(infer.requireAtLeast(
          extent, cropped, "axis " + Twine(axis) + " is too short to crop")))
    return failure();

  int64_t widest = std::max(low, high);
  if (mode == "constant" || widest <= 0)
    return success();
  Extent needed = infer.getConstant(mode == "edge" ? 1 : widest);
  if (mode == "reflect")
    needed = needed + 1;
  else if (mode == "circular")
    needed = needed + cropped;
  return infer.requireAtLeast(
      extent, needed,
      "axis " + Twine(axis) + " is too short for this " + mode + " padding");
}

template <typename Shapes>
static LogicalResult requireEntries(ShapeInference &infer, Shapes &op,
                                    size_t rank) {
  if (op.getLow().size() == rank && op.getHigh().size() == rank)
    return success();
  return infer.emitError() << "low and high must have an entry for each of "
                           << rank << " axes";
}

LogicalResult PadOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getInput(), value = op.getValue();
  if (failed(requireEntries(infer, op, input.getRank())))
    return failure();
  if (value && op.getMode() != "constant")
    return infer.emitError() << "takes a value only in constant mode";

  Shape shape;
  for (auto [axis, extent, low, high] :
       llvm::enumerate(input.shape, op.getLow(), op.getHigh())) {
    if (failed(checkAxis(infer, op.getMode(), axis, extent, low, high)))
      return failure();
    shape.push_back(extent + low + high);
  }
  if (value && failed(infer.requireBroadcastsTo(value, shape, "the value")))
    return failure();
  return infer.addResult(shape, input.elementType);
}

LogicalResult MirrorPadGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getGrad();
  if (failed(requireEntries(infer, op, input.getRank())))
    return failure();
  for (auto [axis, extent, low, high] :
       llvm::enumerate(input.shape, op.getLow(), op.getHigh())) {
    extent = extent - low - high;
    if (failed(checkAxis(infer, op.getMode(), axis, extent, low, high)))
      return failure();
  }
  return infer.addResult(input);
}
