//===- Aggregates.cpp - Ops of linalg that stand for several --------------===//
//
// None of these has loops of its own, and taken apart early they can run in
// lanes like any other code.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Legalize/StructuredOps/StructuredOps.h"

#include "IR/TensorUtils.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

//===----------------------------------------------------------------------===//
// Pack and unpack
//===----------------------------------------------------------------------===//

// Upstream's lowerPack and lowerUnPack take no dynamic tile sizes.

/// In the *split* form of a tensor, each tile's axis follows the axis that
/// counts those tiles. Returns where each axis of the packed form is in it.
template <typename OpT>
static SmallVector<int64_t> findInSplitForm(OpT op, int64_t rank) {
  ArrayRef<int64_t> tiled = op.getInnerDimsPos();
  auto find = [&](int64_t axis) {
    return axis + llvm::count_if(tiled, [&](int64_t n) { return n < axis; });
  };
  SmallVector<int64_t> axes;
  for (int64_t axis : llvm::seq(rank))
    axes.push_back(find(axis));
  if (!op.getOuterDimsPerm().empty())
    applyPermutationToVector(axes, op.getOuterDimsPerm());
  for (int64_t axis : tiled)
    axes.push_back(find(axis) + 1);
  return axes;
}

/// linalg.pack %x  ->  transpose (expand_shape (pad %x))
static void decomposePack(RewriterBase &rewriter, linalg::PackOp op) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  int64_t rank = op.getSourceRank();
  SmallVector<int64_t> axes = findInSplitForm(op, rank);
  Sizes split = applyPermutation(getSizes(builder, op.getDest()),
                                 invertPermutationVector(axes));
  Value tensor = op.getSource();

  AffineExpr count, tile, extent;
  bindSymbols(builder.getContext(), count, tile, extent);
  Sizes low(rank, builder.getIndexAttr(0)), high = low;
  SmallVector<int64_t> counters;
  for (auto [axis, inner] :
       llvm::zip(op.getInnerDimsPos(), ArrayRef(axes).drop_front(rank))) {
    counters.push_back(inner - 1);
    if (op.getPaddingValue())
      high[axis] = affine::makeComposedFoldedAffineApply(
          builder, op.getLoc(), count * tile - extent,
          {split[inner - 1], split[inner], getSize(builder, tensor, axis)});
  }
  if (!llvm::all_of(high, isZeroInteger))
    tensor = tensor::PadOp::create(builder, Type(), tensor, low, high,
                                   op.getPaddingValue());
  llvm::sort(counters);
  for (int64_t axis : counters)
    tensor = splitAxis(builder, tensor, axis, ArrayRef(split).slice(axis, 2));
  rewriter.replaceOp(
      op, castTo(builder, transpose(builder, tensor, axes), op.getType()));
}

/// linalg.unpack %x  ->  extract_slice (collapse_shape (transpose %x))
static void decomposeUnpack(RewriterBase &rewriter, linalg::UnPackOp op) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  int64_t rank = op.getDestRank();
  Value tensor = transpose(builder, op.getSource(),
                           invertPermutationVector(findInSplitForm(op, rank)));
  for (int64_t axis : llvm::seq(rank))
    if (llvm::is_contained(op.getInnerDimsPos(), axis))
      tensor = mergeAxes(builder, tensor, axis);
  if (tensor.getType() != op.getType() || !op.getType().hasStaticShape())
    tensor = tensor::ExtractSliceOp::create(
        builder, tensor, Sizes(rank, builder.getIndexAttr(0)),
        getSizes(builder, op.getDest()), Sizes(rank, builder.getIndexAttr(1)));
  rewriter.replaceOp(op, castTo(builder, tensor, op.getType()));
}

//===----------------------------------------------------------------------===//
// Formulas
//===----------------------------------------------------------------------===//

/// op %x : f16  ->  truncf (op (extf %x) : f32)
///
/// Fails, with an error, unless `op` is on tensors of floats.
static LogicalResult widenToSingle(DestinationStyleOpInterface op) {
  auto type = dyn_cast<FloatType>(getElementTypeOrSelf(op->getOperand(0)));
  if (!type || !op.hasPureTensorSemantics() || op->getNumResults() != 1)
    return op->emitOpError("has a meaning only on tensors of floats");
  if (type.getWidth() >= 32)
    return success();
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  for (OpOperand &operand : op->getOpOperands())
    operand.set(convertFloats(builder, operand.get(), builder.getF32Type()));
  Value result = op->getResult(0);
  result.setType(getTensorType(result).clone(builder.getF32Type()));
  builder.setInsertionPointAfter(op);
  Value narrow = convertFloats(builder, result, type);
  result.replaceAllUsesExcept(narrow, narrow.getDefiningOp());
  return success();
}

static LogicalResult decomposeSoftmax(RewriterBase &rewriter,
                                      linalg::SoftmaxOp op) {
  if (failed(widenToSingle(op)))
    return failure();
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Value result = op.decomposeOperation(rewriter)->front();
  rewriter.replaceOp(op, castTo(builder, result, op.getType(0)));
  return success();
}

/// UPSTREAM(winograd-in-single): the matrices of `f64` have the values of
/// `f32`. Each of their true entries is a whole number of 720ths.
static void refineMatrix(arith::ConstantOp constant) {
  auto matrix = dyn_cast<DenseFPElementsAttr>(constant.getValue());
  if (!matrix || !matrix.getElementType().isF64())
    return;
  constant.setValueAttr(DenseElementsAttr::get(
      matrix.getType(),
      ArrayRef(llvm::map_to_vector(matrix.getValues<double>(), [](double x) {
        return std::round(x * 720) / 720;
      }))));
}

template <typename OpT>
static LogicalResult
decomposeWinograd(RewriterBase &rewriter, OpT op,
                  FailureOr<Operation *> (*decompose)(RewriterBase &, OpT)) {
  if (!llvm::all_of(op->getOperands(), [](Value operand) {
        return getTensorType(operand).hasStaticShape();
      }))
    return op.emitOpError("needs static shapes");
  if (failed(widenToSingle(op)))
    return failure();
  FailureOr<Operation *> loops = decompose(rewriter, op);
  if (failed(loops))
    llvm::reportFatalInternalError("a verified op has no Winograd transform");
  // A slice may follow the loops, to drop their padding.
  Operation *root = *loops;
  if (isa<tensor::ExtractSliceOp>(root))
    root = root->getOperand(0).getDefiningOp();
  root->walk(refineMatrix);
  return success();
}

LogicalResult codegen::decomposeAggregate(RewriterBase &rewriter,
                                          Operation *op) {
  using namespace linalg;
  rewriter.setInsertionPoint(op);
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](PackOp pack) {
        decomposePack(rewriter, pack);
        return success();
      })
      .Case([&](UnPackOp unpack) {
        decomposeUnpack(rewriter, unpack);
        return success();
      })
      .Case([&](SoftmaxOp softmax) {
        return decomposeSoftmax(rewriter, softmax);
      })
      .Case([&](WinogradFilterTransformOp filter) {
        return decomposeWinograd(rewriter, filter,
                                 decomposeWinogradFilterTransformOp);
      })
      .Case([&](WinogradInputTransformOp input) {
        return decomposeWinograd(rewriter, input,
                                 decomposeWinogradInputTransformOp);
      })
      .Case([&](WinogradOutputTransformOp output) {
        return decomposeWinograd(rewriter, output,
                                 decomposeWinogradOutputTransformOp);
      })
      .Default([](Operation *) { return success(); });
}
