//===- ShapeOps.cpp - Shape primitives ------------------------------------===//

#include "VmapDialect/IR/ShapeOps.h"

#include "IR/Groups.h"
#include "IR/IndexedShapes.h"
#include "IR/Subscript.h"
#include "IR/Window.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/ShapeOps.cpp.inc"

void vmap::registerShapeOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ShapeOps.cpp.inc"
      >();
}

static LogicalResult addResults(ShapeInference &infer, int64_t count,
                                const SymbolicTensor &like) {
  // More results than this cannot be meant, and would exhaust the memory.
  constexpr int64_t kMaxResults = 1 << 16;
  if (count <= 0 || count > kMaxResults)
    return infer.emitError() << "must have from 1 to " << kMaxResults
                             << " results, not " << count;
  return success(llvm::all_of(llvm::seq(count), [&](int64_t) {
    return succeeded(infer.addResult(like));
  }));
}

//===----------------------------------------------------------------------===//
// Rearranging and repeating
//===----------------------------------------------------------------------===//

std::pair<int64_t, int64_t> ReshapeOp::getReplacedAxes() {
  int64_t rank = getInput().getType().getRank();
  int64_t first = normalizeAxis(getAxis(), rank);
  return {first, first + getNumAxes().value_or(rank - first)};
}

/// Returns the extents of `target` for `total` elements.
static FailureOr<Shape> resolveTarget(ShapeInference &infer,
                                      ArrayRef<int64_t> target, Extent total) {
  int64_t given = 1;
  for (int64_t extent : target)
    if (extent < -1 || llvm::MulOverflow(given, std::abs(extent), given))
      return infer.emitError() << "shape has the invalid extent " << extent;

  int64_t numOpen = llvm::count(target, -1);
  if (numOpen > 1 || (numOpen == 1 && given == 0))
    return infer.emitError() << "the other extents of shape do not decide a -1";
  Extent open = numOpen ? total.floorDiv(given) : infer.getConstant(1);
  if (failed(infer.requireEqual(open * given, total,
                                "shape must hold as many elements as it "
                                "replaces")))
    return failure();
  return llvm::map_to_vector<4>(target, [&](int64_t extent) {
    return extent == -1 ? open : infer.getConstant(extent);
  });
}

LogicalResult ReshapeOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor result = op.getInput();
  int64_t rank = result.getRank();
  // A run of no axes can come after the last.
  if (op.getAxis() != rank && failed(infer.requireAxis(op.getAxis(), rank)))
    return failure();
  int64_t first = normalizeAxis(op.getAxis(), rank);
  int64_t count = op.getNumAxes().value_or(rank - first);
  if (count < 0 || count > rank - first)
    return infer.emitError() << "cannot replace " << count << " axes from axis "
                             << first << " of a tensor of rank " << rank;

  Extent total = infer.getConstant(1);
  for (Extent extent : ArrayRef(result.shape).slice(first, count))
    total = total * extent;
  FailureOr<Shape> target = resolveTarget(infer, op.getShape(), total);
  if (failed(target))
    return failure();
  Extent *run = result.shape.begin() + first;
  result.shape.insert(result.shape.erase(run, run + count), target->begin(),
                      target->end());
  return infer.addResult(result);
}

LogicalResult BroadcastToOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getInput();
  int64_t fromEnd = -static_cast<int64_t>(op.getShape().size());
  Shape shape;
  for (int64_t extent : op.getShape()) {
    bool keeps = extent == -1 && fromEnd >= -input.getRank();
    if (extent < 0 && !keeps)
      return infer.emitError() << "shape has the invalid extent " << extent
                               << " on axis " << shape.size();
    shape.push_back(keeps ? input[fromEnd] : infer.getConstant(extent));
    ++fromEnd;
  }
  if (failed(infer.requireBroadcastsTo(input, shape, "the input")))
    return failure();
  return infer.addResult(shape, input.elementType);
}

LogicalResult TileOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor result = op.getInput();
  while (result.shape.size() < op.getMultiples().size())
    result.shape.insert(result.shape.begin(), infer.getConstant(1));
  for (auto [extent, multiple] : llvm::zip(llvm::reverse(result.shape),
                                           llvm::reverse(op.getMultiples()))) {
    if (multiple < 0)
      return infer.emitError() << "multiples must not be negative";
    extent = extent * multiple;
  }
  return infer.addResult(result);
}

LogicalResult StackOp::inferShapes(ShapeInference &infer, Shapes op) {
  ArrayRef<SymbolicTensor> inputs = op.getInputs();
  SymbolicTensor result = inputs.front();
  for (auto [position, input] : llvm::enumerate(inputs)) {
    if (failed(infer.requireShape(input, result.shape,
                                  "input #" + Twine(position))))
      return failure();
    // A static extent says more than a dynamic one.
    for (auto [common, extent] : llvm::zip(result.shape, input.shape))
      if (isa<AffineConstantExpr>(extent))
        common = extent;
  }
  int64_t rank = result.getRank() + 1;
  if (failed(infer.requireAxis(op.getAxis(), rank)))
    return failure();
  result.shape.insert(result.shape.begin() + normalizeAxis(op.getAxis(), rank),
                      infer.getConstant(inputs.size()));
  return infer.addResult(result);
}

LogicalResult MeshgridOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  SymbolicTensor grid;
  for (const SymbolicTensor &input : op.getInputs()) {
    if (failed(infer.requireRank(input, 1, "each input")))
      return failure();
    grid.shape.push_back(input[0]);
    grid.elementType = input.elementType;
  }
  if (op.getIndexing() == "xy" && grid.getRank() > 1)
    std::swap(grid.shape[0], grid.shape[1]);
  return addResults(infer, grid.getRank(), grid);
}

LogicalResult ReverseSequenceOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  SymbolicTensor input = op.getInput();
  int64_t rank = input.getRank();
  if (failed(infer.requireAxis(op.getSeqDim(), rank, "seq_dim")) ||
      failed(infer.requireAxis(op.getBatchDim(), rank, "batch_dim")))
    return failure();
  if (normalizeAxis(op.getSeqDim(), rank) ==
      normalizeAxis(op.getBatchDim(), rank))
    return infer.emitError() << "seq_dim and batch_dim must differ";
  if (failed(infer.requireShape(op.getLengths(), input[op.getBatchDim()],
                                "the lengths")))
    return failure();
  return infer.addResult(input);
}

/// Checks the blocks of `op`, and peels the batch axes. Returns the sum of the
/// two `margins` of each spatial axis.
template <typename Shapes>
static FailureOr<Shape> inferMargins(ShapeInference &infer, Shapes &op,
                                     std::optional<ArrayRef<int64_t>> margins,
                                     StringRef name) {
  ArrayRef<int64_t> blocks = op.getBlockShape();
  if (failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.requireMinRank(op.getInput(), blocks.size() + 1,
                                  "with this block_shape, the input")) ||
      (margins &&
       failed(requireSpatialEntries(infer, margins->size(), blocks.size(), name,
                                    /*perAxis=*/2))))
    return failure();
  constexpr double limit = 0x1p31;
  double blockSize = 1;
  for (int64_t extent : blocks)
    blockSize *= static_cast<double>(extent);
  if (blockSize >= limit ||
      (margins && static_cast<double>(*llvm::max_element(*margins)) >= limit))
    return infer.emitError() << "a block and its margins must each have fewer "
                                "than 2^31 elements";
  Shape sums(blocks.size(), infer.getConstant(0));
  if (margins)
    for (auto [i, amount] : llvm::enumerate(*margins))
      sums[i / 2] = sums[i / 2] + amount;
  return sums;
}

LogicalResult SpaceToBatchOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Shape> margins =
      inferMargins(infer, op, op.getPadding(), "padding");
  if (failed(margins))
    return failure();
  SymbolicTensor result = op.getInput();
  for (auto [extent, margin, block] :
       llvm::zip(MutableArrayRef(result.shape).take_back(margins->size()),
                 *margins, op.getBlockShape())) {
    if (failed(infer.requireEqual(
            (extent + margin) % block, infer.getConstant(0),
            "dividing a padded axis into blocks must leave no remainder")))
      return failure();
    extent = (extent + margin).floorDiv(block);
  }
  result.shape[0] = result[0] * computeProduct(op.getBlockShape());
  return infer.addResult(result);
}

LogicalResult BatchToSpaceOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Shape> margins = inferMargins(infer, op, op.getCrops(), "crops");
  if (failed(margins))
    return failure();
  SymbolicTensor result = op.getInput();
  for (auto [extent, margin, block] :
       llvm::zip(MutableArrayRef(result.shape).take_back(margins->size()),
                 *margins, op.getBlockShape())) {
    if (margin != 0 &&
        failed(infer.requireAtLeast(extent * block, margin,
                                    "crops must not exceed their axis")))
      return failure();
    extent = extent * block - margin;
  }
  int64_t blockSize = computeProduct(op.getBlockShape());
  if (failed(infer.requireEqual(
          result[0] % blockSize, infer.getConstant(0),
          "the first axis must be a multiple of the elements of a block")))
    return failure();
  result.shape[0] = result[0].floorDiv(blockSize);
  return infer.addResult(result);
}

//===----------------------------------------------------------------------===//
// Slicing
//===----------------------------------------------------------------------===//

LogicalResult SplitOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor part = op.getInput();
  int64_t count = op.getOutputNum();
  if (count <= 0)
    return infer.emitError() << "output_num must be positive";
  if (failed(infer.requireAxis(op.getAxis(), part.getRank())))
    return failure();
  Extent &extent = part.shape[normalizeAxis(op.getAxis(), part.getRank())];
  if (failed(infer.requireEqual(
          extent % count, infer.getConstant(0),
          "dividing the axis by output_num must leave no remainder")))
    return failure();
  extent = extent.floorDiv(count);
  return addResults(infer, count, part);
}

LogicalResult UnstackOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor slice = op.getInput();
  if (failed(infer.requireAxis(op.getAxis(), slice.getRank())))
    return failure();
  Extent extent = slice[op.getAxis()];
  int64_t count = op.getNum().value_or(getStaticExtent(extent));
  if (ShapedType::isDynamic(count))
    return infer.emitError() << "needs num, since the axis is dynamic";
  if (failed(infer.requireEqual(infer.getConstant(count), extent,
                                "num must be the extent of the axis")))
    return failure();
  slice.shape.erase(slice.shape.begin() +
                    normalizeAxis(op.getAxis(), slice.getRank()));
  return addResults(infer, count, slice);
}

LogicalResult StridedSliceOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Shape> shape =
      EncodedSubscript::of(op).inferShape(infer, op.getInput().shape);
  if (failed(shape))
    return failure();
  return infer.addResult(*shape, op.getInput().elementType);
}

LogicalResult StridedSliceGradOp::inferShapes(ShapeInference &infer,
                                              Shapes op) {
  Shape shape;
  for (int64_t extent : op.getShape()) {
    if (extent < 0)
      return infer.emitError() << "shape has the invalid extent " << extent;
    shape.push_back(infer.getConstant(extent));
  }
  FailureOr<Shape> slice = EncodedSubscript::of(op).inferShape(infer, shape);
  if (failed(slice) || failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.requireShape(op.getGrad(), *slice, "the gradient")))
    return failure();
  return infer.addResult(shape, op.getGrad().elementType);
}

//===----------------------------------------------------------------------===//
// Evenly spaced numbers
//===----------------------------------------------------------------------===//

static LogicalResult requireScalars(ShapeInference &infer, int64_t batchRank) {
  if (failed(infer.peelBatchAxes(batchRank)))
    return failure();
  for (const SymbolicTensor &operand : infer.getOperands())
    if (failed(infer.requireRank(operand, 0, "each operand")))
      return failure();
  return success();
}

LogicalResult LinspaceOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (op.getNum() <= 0)
    return infer.emitError() << "num must be positive";
  if (failed(requireScalars(infer, op.getBatchRank())))
    return failure();
  return infer.addResult(infer.getConstant(op.getNum()),
                         op.getStart().elementType);
}

LogicalResult RangeOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (op.getMaxlen() <= 0)
    return infer.emitError() << "maxlen must be positive";
  FailureOr<Extent> length =
      inferListLength(infer, op.getCapacity(), op.getBatchRank());
  if (failed(length) || failed(requireScalars(infer, op.getBatchRank())) ||
      failed(infer.addResult(*length, op.getStart().elementType)))
    return failure();
  return infer.addResult({}, IntegerType::get(infer.getContext(), 64));
}
