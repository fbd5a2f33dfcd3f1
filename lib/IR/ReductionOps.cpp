//===- ReductionOps.cpp - Reduction primitives ----------------------------===//

#include "VmapDialect/IR/ReductionOps.h"

#include "IR/Groups.h"
#include "IR/IndexedShapes.h"

using namespace mlir;
using namespace mlir::vmap;

using Axes = std::optional<ArrayRef<int64_t>>;

namespace {
/// Whether a reduction has a value for no elements.
enum class Empty { Allowed, Refused };
} // namespace

/// Returns the shape of `input` after a reduction over `axes`, or over all.
static FailureOr<Shape> reduceShape(ShapeInference &infer,
                                    const SymbolicTensor &input, Axes axes,
                                    bool keepDims,
                                    Empty empty = Empty::Allowed) {
  int64_t rank = input.getRank();
  SmallVector<bool> isReduced(rank, !axes);
  for (int64_t axis : axes.value_or(ArrayRef<int64_t>())) {
    if (failed(infer.requireAxis(axis, rank)))
      return failure();
    if (std::exchange(isReduced[normalizeAxis(axis, rank)], true))
      return infer.emitError()
             << "axes names axis " << normalizeAxis(axis, rank) << " twice";
  }

  Shape shape;
  Extent one = infer.getConstant(1);
  for (auto [extent, reduced] : llvm::zip(input.shape, isReduced)) {
    if (reduced && empty == Empty::Refused &&
        failed(infer.requireAtLeast(extent, one,
                                    "a reduced axis must not be empty")))
      return failure();
    if (!reduced || keepDims)
      shape.push_back(reduced ? one : extent);
  }
  return shape;
}

/// Adds a result of `shape` for each of `elementTypes`.
static LogicalResult addResults(ShapeInference &infer,
                                const FailureOr<Shape> &shape,
                                ArrayRef<Type> elementTypes) {
  return success(succeeded(shape) && llvm::all_of(elementTypes, [&](Type type) {
                   return succeeded(infer.addResult(*shape, type));
                 }));
}

/// Checks the axis of `op`, and returns the type of positions along it.
template <typename Shapes>
static FailureOr<Type> inferPositionType(ShapeInference &infer, Shapes op,
                                         unsigned defaultWidth) {
  Type type = op.getDtype().value_or(
      IntegerType::get(infer.getContext(), defaultWidth));
  if (failed(infer.requireAxis(op.getAxis(), op.getInput().getRank())) ||
      failed(requireCanNumber(infer, type, op.getInput()[op.getAxis()])))
    return failure();
  return type;
}

template <typename Shapes>
static LogicalResult inferArg(ShapeInference &infer, Shapes op,
                              unsigned defaultWidth) {
  FailureOr<Type> type = inferPositionType(infer, op, defaultWidth);
  if (failed(type))
    return failure();
  int64_t axis = op.getAxis();
  return addResults(infer,
                    reduceShape(infer, op.getInput(), ArrayRef(axis),
                                op.getKeepDims(), Empty::Refused),
                    *type);
}

template <typename Shapes>
static LogicalResult inferArgWithValue(ShapeInference &infer, Shapes op) {
  if (failed(inferArg(infer, op, /*defaultWidth=*/64)))
    return failure();
  Shape shape = infer.getResults().front().shape;
  return infer.addResult(shape, op.getInput().elementType);
}

template <typename Shapes>
static LogicalResult inferCumulative(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getInput();
  FailureOr<Type> type = inferPositionType(infer, op, /*defaultWidth=*/64);
  if (failed(type))
    return failure();
  return addResults(infer, input.shape, {input.elementType, *type});
}

#define GET_OP_CLASSES
#include "VmapDialect/IR/ReductionOps.cpp.inc"

void vmap::registerReductionOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ReductionOps.cpp.inc"
      >();
}

LogicalResult ReduceOp::inferShapes(ShapeInference &infer, Shapes op) {
  StringRef kind = op.getKind();
  Type type = op.getInput().elementType;
  if (type.isInteger(1) && llvm::is_contained({"sum", "prod", "mean"}, kind))
    return infer.emitError()
           << "cannot take the " << kind << " of i1; cast it to a number first";
  if (kind == "all" || kind == "any")
    type = IntegerType::get(infer.getContext(), 1);
  return addResults(
      infer, reduceShape(infer, op.getInput(), op.getAxes(), op.getKeepDims()),
      type);
}

LogicalResult ReduceStdOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getInput();
  return addResults(infer,
                    reduceShape(infer, input, op.getAxes(), op.getKeepDims()),
                    {input.elementType, input.elementType});
}

LogicalResult LpNormOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (op.getP() < 0)
    return infer.emitError() << "p must not be negative";
  SymbolicTensor input = op.getInput();
  return addResults(infer,
                    reduceShape(infer, input, op.getAxes(), op.getKeepDims()),
                    input.elementType);
}

LogicalResult SquareSumAllOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  Type type = op.getX().elementType;
  return addResults(infer, Shape(), {type, type});
}

LogicalResult TopKOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getInput();
  if (op.getK() < 0)
    return infer.emitError() << "k must not be negative";
  Extent k = infer.getConstant(op.getK());
  FailureOr<Type> type = inferPositionType(infer, op, /*defaultWidth=*/32);
  if (failed(type) ||
      failed(infer.requireAtLeast(input[op.getAxis()], k,
                                  "the axis must have at least k elements")))
    return failure();
  input.shape[normalizeAxis(op.getAxis(), input.getRank())] = k;
  return addResults(infer, input.shape, {input.elementType, *type});
}

LogicalResult InTopKOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (op.getK() < 0)
    return infer.emitError() << "k must not be negative";
  if (failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.requireMinRank(op.getPredictions(), 1, "predictions")))
    return failure();
  Shape shape = op.getPredictions().shape;
  shape.pop_back();
  if (failed(infer.requireShape(op.getTargets(), shape, "targets")))
    return failure();
  return infer.addResult(shape, IntegerType::get(infer.getContext(), 1));
}

LogicalResult MedianOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getInput();
  return addResults(
      infer,
      reduceShape(infer, input, op.getAxes(), op.getKeepDims(), Empty::Refused),
      {input.elementType, IntegerType::get(infer.getContext(), 64)});
}

LogicalResult MedianGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  FailureOr<Shape> shape =
      reduceShape(infer, op.getInput(), op.getAxes(), op.getKeepDims());
  if (failed(shape) ||
      failed(infer.requireShape(op.getGradient(), *shape, "the gradient")) ||
      failed(infer.requireShape(op.getValues(), *shape, "values")) ||
      (op.getIndices() &&
       failed(infer.requireShape(op.getIndices(), *shape, "indices"))))
    return failure();
  return infer.addResult(op.getInput().shape, op.getGradient().elementType);
}
