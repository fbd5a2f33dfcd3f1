//===- StructuredOps.cpp - Legal forms of tensor and linalg ---------------===//

#include "Codegen/Legalize/StructuredOps/StructuredOps.h"

#include "Codegen/Legalize/Legalize.h"
#include "IR/TensorUtils.h"
#include "Rules/Upstream/LinalgNames.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

//===----------------------------------------------------------------------===//
// Slices
//===----------------------------------------------------------------------===//

/// Returns the axes that `slice` drops, if it keeps one whose size is 1, or may
/// fold to that.
///
/// UPSTREAM(ambiguous-slice): the subview that such a slice becomes can lose
/// track of the axes that it drops, and then its lowering crashes.
template <typename OpT>
static SmallVector<int64_t> findAmbiguousAxes(OpT slice, Value part) {
  ArrayRef<int64_t> kept = getTensorType(part).getShape();
  if (!llvm::is_contained(kept, 1) && ShapedType::isStaticShape(kept))
    return {};
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  return llvm::to_vector_of<int64_t>(dropped.set_bits());
}

/// extract_slice [1, 3, 1] to tensor<3x1xf32>
///   ->  collapse_shape (extract_slice [1, 3, 1] to tensor<1x3x1xf32>)
static void extractAtFullRank(RewriterBase &rewriter,
                              tensor::ExtractSliceOp slice) {
  SmallVector<int64_t> axes = findAmbiguousAxes(slice, slice);
  if (axes.empty())
    return;
  ImplicitLocOpBuilder builder(slice.getLoc(), slice);
  Value full = tensor::ExtractSliceOp::create(
      builder, slice.getSource(), slice.getMixedOffsets(),
      slice.getMixedSizes(), slice.getMixedStrides());
  rewriter.replaceOp(slice, dropUnitAxes(builder, full, axes));
}

/// insert_slice %x : tensor<3x1xf32> into [1, 3, 1]
///   ->  insert_slice (expand_shape %x) : tensor<1x3x1xf32> into [1, 3, 1]
template <typename OpT>
static void insertAtFullRank(OpT slice) {
  SmallVector<int64_t> axes = findAmbiguousAxes(slice, slice.getSource());
  Operation *parent = slice->getParentOp();
  ImplicitLocOpBuilder builder(slice.getLoc(),
                               isa<scf::InParallelOp>(parent) ? parent : slice);
  slice.getSourceMutable().set(
      insertUnitAxes(builder, slice.getSource(), axes));
}

//===----------------------------------------------------------------------===//
// Partial writes
//===----------------------------------------------------------------------===//

/// Returns whether `op` is certain to write each element of `init`.
static bool writesAll(linalg::LinalgOp op, OpOperand &init) {
  AffineMap map = op.getMatchingIndexingMap(&init);
  if (!map.isProjectedPermutation(/*allowZeroInResults=*/true))
    return false;
  for (auto [index, extent] : llvm::zip(map.getResults(), op.getShape(&init)))
    if (isa<AffineConstantExpr>(index) && extent != 1)
      return false;
  for (auto [loop, range] : llvm::enumerate(op.getStaticLoopRanges()))
    if (!map.isFunctionOfDim(loop) && range < 1)
      return false;
  return true;
}

/// Returns whether some element of an init reaches the result of `op` without
/// going through its body, as the elements around a diagonal that it writes do.
///
/// UPSTREAM(partial-write): fusion and bufferization take an init that the body
/// does not read for one whose elements do not matter.
static bool keepsUnreadElements(linalg::LinalgOp op) {
  if (!op.hasPureTensorSemantics())
    return false;
  return llvm::any_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
    if (init.get().getDefiningOp<tensor::EmptyOp>() || writesAll(op, init))
      return false;
    eraseDeadOps(op->getRegion(0));
    return !op.payloadUsesValueFromOperand(&init);
  });
}

/// linalg.generic outs(%x)  ->  scf.for iter_args(%x) { tensor.insert }
static void replaceWithLoops(RewriterBase &rewriter, linalg::LinalgOp op) {
  Location loc = op.getLoc();
  rewriter.setInsertionPoint(op);
  auto toValues = [&](ArrayRef<OpFoldResult> numbers) {
    return getValueOrCreateConstantIndexOp(rewriter, loc, numbers);
  };
  auto [begins, ends, steps] =
      getOffsetsSizesAndStrides(op.createLoopRanges(rewriter, loc));
  auto buildStep = [&](OpBuilder &builder, Location, ValueRange point,
                       ValueRange outputs) {
    SmallVector<Value> operands = op.getDpsInputs();
    llvm::append_range(operands, outputs);
    SmallVector<SmallVector<Value>> positions;
    IRMapping mapping;
    for (auto [operand, map, element] :
         llvm::zip_equal(operands, op.getIndexingMapsArray(),
                         op.getBlock()->getArguments())) {
      positions.push_back(*affine::expandAffineMap(builder, loc, map, point));
      mapping.map(element, isa<TensorType>(operand.getType())
                               ? tensor::ExtractOp::create(
                                     builder, loc, operand, positions.back())
                               : operand);
    }
    for (Operation &nested : op.getBlock()->without_terminator()) {
      if (auto index = dyn_cast<linalg::IndexOp>(nested))
        mapping.map(index.getResult(), point[index.getDim()]);
      else
        builder.clone(nested, mapping);
    }
    scf::ValueVector updated;
    for (auto [element, output, position] :
         llvm::zip_equal(op.getBlock()->back().getOperands(), outputs,
                         ArrayRef(positions).take_back(outputs.size())))
      updated.push_back(tensor::InsertOp::create(
          builder, loc, mapping.lookupOrDefault(element), output, position));
    return updated;
  };
  rewriter.replaceOp(op, scf::buildLoopNest(rewriter, loc, toValues(begins),
                                            toValues(ends), toValues(steps),
                                            op.getDpsInits(), buildStep)
                             .results);
}

// arith.select %c, %a, %b  ->  scf.if %c { yield %a } else { yield %b }
void codegen::branchOnSparse(arith::SelectOp op) {
  if (!sparse_tensor::getSparseTensorEncoding(op.getType()) ||
      isa<ShapedType>(op.getCondition().getType()))
    return;
  auto yield = [](Value value) {
    return [value](OpBuilder &builder, Location loc) {
      scf::YieldOp::create(builder, loc, value);
    };
  };
  IRRewriter(op).replaceOpWithNewOp<scf::IfOp>(op, op.getCondition(),
                                               yield(op.getTrueValue()),
                                               yield(op.getFalseValue()));
}

LogicalResult codegen::legalizeStructuredOps(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  if (module
          .walk([&](Operation *op) -> WalkResult {
            return decomposeAggregate(rewriter, op);
          })
          .wasInterrupted())
    return failure();

  module.walk([&](Operation *op) {
    TypeSwitch<Operation *>(op)
        .Case([&](tensor::ExtractSliceOp slice) {
          extractAtFullRank(rewriter, slice);
        })
        .Case<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(
            [](auto slice) { insertAtFullRank(slice); })
        .Case(branchOnSparse)
        .Case([&](linalg::LinalgOp structured) {
          applyCastAttribute(structured);
          if (keepsUnreadElements(structured))
            replaceWithLoops(rewriter, structured);
          else if (failed(splitComplexProduct(rewriter, structured)))
            widenSums(rewriter, structured);
        });
  });
  return success();
}
