//===- CombinatorOps.cpp - Primitives that take a body --------------------===//

#include "VmapDialect/IR/CombinatorOps.h"

#include "IR/Groups.h"
#include "IR/WindowLayout.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/CombinatorOps.cpp.inc"

void vmap::registerCombinatorOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/CombinatorOps.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// Bodies
//===----------------------------------------------------------------------===//

static SmallVector<Type> getElementTypes(ValueRange tensors) {
  return llvm::map_to_vector(
      tensors, [](Value tensor) { return getElementTypeOrSelf(tensor); });
}

template <typename OpT>
static LogicalResult verifyBody(OpT op, SmallVector<Type> arguments,
                                TypeRange results) {
  Block &body = *op.getBody();
  arguments.append(op.getBatchRank(), IndexType::get(op.getContext()));
  if (body.getArgumentTypes() != TypeRange(arguments))
    return op.emitOpError()
           << "needs a body that takes " << TypeRange(arguments);
  auto exit = dyn_cast<ReturnOp>(body.back());
  if (!exit || exit.getOperandTypes() != results)
    return op.emitOpError()
           << "needs a body that ends in a vmap.return of " << results;
  return success();
}

/// For a body that combines two elements of every input into one.
template <typename OpT>
static LogicalResult verifyCombiner(OpT op) {
  SmallVector<Type> types = getElementTypes(op.getInputs());
  return verifyBody(op, llvm::to_vector(llvm::concat<Type>(types, types)),
                    types);
}

LogicalResult SortOp::verifyRegions() {
  SmallVector<Type> pairs;
  for (Type type : getElementTypes(getInputs()))
    pairs.append(2, type);
  return verifyBody(*this, pairs, IntegerType::get(getContext(), 1));
}

LogicalResult ScanOp::verifyRegions() { return verifyCombiner(*this); }

LogicalResult ScatterWindowsOp::verifyRegions() {
  return verifyCombiner(*this);
}

//===----------------------------------------------------------------------===//
// Sorts and scans
//===----------------------------------------------------------------------===//

/// Adds a result like each of `inputs`, which must have one shape.
static LogicalResult addResultsLike(ShapeInference &infer,
                                    ArrayRef<SymbolicTensor> inputs) {
  for (const SymbolicTensor &input : inputs)
    if (failed(infer.requireShape(input, inputs[0].shape, "each input")) ||
        failed(infer.addResult(inputs[0].shape, input.elementType)))
      return failure();
  return success();
}

static LogicalResult inferAlongAxis(ShapeInference &infer, int64_t axis,
                                    int64_t batchRank) {
  ArrayRef<SymbolicTensor> inputs = infer.getOperands();
  if (inputs.empty())
    return infer.emitError() << "needs at least one input";
  if (failed(infer.peelBatchAxes(batchRank)) ||
      failed(infer.requireAxis(axis, inputs[0].getRank())))
    return failure();
  return addResultsLike(infer, inputs);
}

LogicalResult SortOp::inferShapes(ShapeInference &infer, Shapes op) {
  return inferAlongAxis(infer, op.getAxis(), op.getBatchRank());
}

LogicalResult ScanOp::inferShapes(ShapeInference &infer, Shapes op) {
  return inferAlongAxis(infer, op.getAxis(), op.getBatchRank());
}

//===----------------------------------------------------------------------===//
// Windows
//===----------------------------------------------------------------------===//

/// Requires that `axes` and `more` are all different axes of `rank`.
static LogicalResult requireDistinctAxes(ShapeInference &infer, int64_t rank,
                                         const Twine &name,
                                         ArrayRef<int64_t> axes,
                                         ArrayRef<int64_t> more = {}) {
  SmallVector<bool> isTaken(rank);
  for (int64_t axis : llvm::concat<const int64_t>(axes, more))
    if (axis < 0 || axis >= rank || std::exchange(isTaken[axis], true))
      return infer.emitError()
             << name << " must be different axes from 0 to " << rank - 1;
  return success();
}

/// Checks `layout`, and returns the extents over which the starts run.
static FailureOr<Shape> inferStarts(ShapeInference &infer,
                                    const WindowLayout &layout,
                                    const SymbolicTensor &input,
                                    const SymbolicTensor &indices) {
  int64_t vectorAxis = layout.indexVectorAxis, rank = input.getRank();
  if (vectorAxis < 0 || vectorAxis > indices.getRank())
    return infer.emitError()
           << "index_vector_axis must be from 0 to the rank of indices";
  Shape starts = indices.shape;
  int64_t numParts = 1;
  if (vectorAxis < indices.getRank()) {
    numParts = getStaticExtent(starts[vectorAxis]);
    starts.erase(starts.begin() + vectorAxis);
  }
  if (numParts != static_cast<int64_t>(layout.indexedAxes.size()))
    return infer.emitError() << "the extent of indices on index_vector_axis "
                                "must be the number of indexed_axes";

  if (failed(requireDistinctAxes(
          infer, rank, "indexed_axes and input_batching_axes",
          layout.indexedAxes, layout.inputBatchingAxes)) ||
      failed(requireDistinctAxes(
          infer, rank, "collapsed_axes and input_batching_axes",
          layout.collapsedAxes, layout.inputBatchingAxes)) ||
      failed(requireDistinctAxes(infer, indices.getRank(),
                                 "indices_batching_axes",
                                 layout.indicesBatchingAxes)) ||
      failed(requireDistinctAxes(infer,
                                 starts.size() + layout.windowAxes.size(),
                                 "window_axes", layout.windowAxes)))
    return failure();
  if (!llvm::is_sorted(layout.windowAxes) ||
      layout.windowAxes.size() != layout.getSpannedAxes(rank).size())
    return infer.emitError() << "window_axes must ascend, with one for each "
                                "axis of the input that a window keeps";
  if (layout.indicesBatchingAxes.size() != layout.inputBatchingAxes.size() ||
      llvm::is_contained(layout.indicesBatchingAxes, vectorAxis))
    return infer.emitError()
           << "indices_batching_axes must pair with input_batching_axes, and "
              "leave out index_vector_axis";
  for (auto [ofInput, ofIndices] :
       llvm::zip(layout.inputBatchingAxes, layout.indicesBatchingAxes))
    if (failed(infer.requireEqual(input[ofInput], indices[ofIndices],
                                  "paired batching axes must have one extent")))
      return failure();
  return starts;
}

static LogicalResult requireWindowFits(ShapeInference &infer, Extent input,
                                       Extent window) {
  if (input == window)
    return success();
  return infer.requireAtLeast(input, window,
                              "the input must be as large as a window");
}

LogicalResult GatherWindowsOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  WindowLayout layout = WindowLayout::get(op);
  SymbolicTensor input = op.getInput();
  SymbolicTensor like = op.getWindowLike() ? op.getWindowLike() : input;
  FailureOr<Shape> shape = inferStarts(infer, layout, input, op.getIndices());
  if (failed(shape) ||
      failed(infer.requireRank(like, input.getRank(), "window_like")))
    return failure();
  ArrayRef<int64_t> sizes = op.getWindowSizes();
  if (sizes.size() != input.shape.size() ||
      llvm::any_of(sizes, [](int64_t size) { return size < -1; }))
    return infer.emitError()
           << "window_sizes must have an extent or -1 for each axis of input";

  SmallVector<int64_t> spanned = layout.getSpannedAxes(input.getRank());
  const int64_t *windowAxis = layout.windowAxes.begin();
  for (auto [axis, size] : llvm::enumerate(sizes)) {
    Extent window = size < 0 ? like[axis] : infer.getConstant(size);
    if (llvm::is_contained(spanned, axis))
      shape->insert(shape->begin() + *windowAxis++, window);
    else if (size != 0 && size != 1)
      return infer.emitError()
             << "window_sizes must be 0 or 1 on an axis that a window drops";
    if (!llvm::is_contained(layout.inputBatchingAxes, axis) &&
        failed(requireWindowFits(infer, input[axis], window)))
      return failure();
  }
  return infer.addResult(*shape, input.elementType);
}

LogicalResult ScatterWindowsOp::inferShapes(ShapeInference &infer, Shapes op) {
  size_t numOperands = infer.getOperands().size();
  if (numOperands < 3 || numOperands % 2 == 0)
    return infer.emitError()
           << "needs at least one input, indices, and an update for each input";
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  WindowLayout layout = WindowLayout::get(op);
  const SymbolicTensor &input = op.getInputs()[0], &first = op.getUpdates()[0];
  FailureOr<Shape> shape = inferStarts(infer, layout, input, op.getIndices());
  if (failed(shape) ||
      failed(infer.requireRank(first, shape->size() + layout.windowAxes.size(),
                               "each update")))
    return failure();

  for (auto [axis, spanned] :
       llvm::zip(layout.windowAxes, layout.getSpannedAxes(input.getRank()))) {
    shape->insert(shape->begin() + axis, first[axis]);
    if (failed(requireWindowFits(infer, input[spanned], first[axis])))
      return failure();
  }
  for (auto [updated, update] : llvm::zip(op.getInputs(), op.getUpdates())) {
    if (update.elementType != updated.elementType)
      return infer.emitError()
             << "each update must have the element type of its input";
    if (failed(infer.requireShape(update, *shape, "each update")))
      return failure();
  }
  return addResultsLike(infer, op.getInputs());
}
