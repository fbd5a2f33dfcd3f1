//===- Lowering.cpp - How to lower a primitive ----------------------------===//

#include "Conversion/Lowering.h"

#include "VmapDialect/IR/Primitive.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

Lowering::Lowering(RewriterBase &rewriter, Operation *op,
                   const ShapeInference &shapes)
    : FormulaBuilder(op->getLoc(), op, rewriter.getListener()), op(op),
      shapes(shapes) {}

Sizes Lowering::getResultSizes(unsigned result) {
  Sizes sizes;
  for (Extent extent : shapes.getResults()[result].shape)
    sizes.push_back(shapes.reify(*this, getLoc(), op->getOperands(), extent));
  return sizes;
}

//===----------------------------------------------------------------------===//
// Ops with a batch_rank
//===----------------------------------------------------------------------===//

Scalar Lowering::extract(Value tensor, ArrayRef<Scalar> batchIndices,
                         ArrayRef<Scalar> indices) {
  Scalars all;
  for (auto [index, extent] :
       llvm::zip(batchIndices, getTensorType(tensor).getShape()))
    all.push_back(extent == 1 ? Scalar(0) : index);
  llvm::append_range(all, indices);
  return extract(tensor, all);
}

Values Lowering::forEachExample(
    int64_t batchRank, ValueRange inputs, ValueRange inits,
    function_ref<Values(ValueRange inputs, ValueRange inits)> body) {
  if (batchRank == 0)
    return body(inputs, inits);

  Sizes batchSizes = getSizes(*this, inits.front());
  batchSizes.truncate(batchRank);
  auto forall = scf::ForallOp::create(*this, batchSizes, inits,
                                      /*mapping=*/std::nullopt);
  InsertionGuard guard(*this);
  setInsertionPointToStart(forall.getBody());

  SmallVector<int64_t> batchAxes = llvm::to_vector(llvm::seq(batchRank));
  SmallVector<tensor::ExtractSliceOp> slices;
  auto getExample = [&](Value tensor) {
    Sizes sizes = getSizes(*this, tensor);
    Sizes offsets(sizes.size(), getIndexAttr(0));
    for (int64_t axis : batchAxes) {
      if (getTensorType(tensor).getDimSize(axis) != 1)
        offsets[axis] = forall.getInductionVar(axis);
      sizes[axis] = getIndexAttr(1);
    }
    slices.push_back(tensor::ExtractSliceOp::create(
        *this, tensor, offsets, sizes, Sizes(sizes.size(), getIndexAttr(1))));
    return dropUnitAxes(*this, slices.back(), batchAxes);
  };
  Values exampleInits =
      llvm::map_to_vector(ValueRange(forall.getRegionIterArgs()), getExample);
  Values updated = body(llvm::map_to_vector(inputs, getExample), exampleInits);

  for (auto [example, slice] : llvm::zip(updated, slices)) {
    Value piece = castTo(*this, insertUnitAxes(*this, example, batchAxes),
                         slice.getType());
    InsertionGuard terminatorGuard(*this);
    setInsertionPointToEnd(forall.getTerminator().getBody());
    tensor::ParallelInsertSliceOp::create(
        *this, piece, slice.getSource(), slice.getMixedOffsets(),
        slice.getMixedSizes(), slice.getMixedStrides());
  }
  return forall.getResults();
}

//===----------------------------------------------------------------------===//
// The pattern
//===----------------------------------------------------------------------===//

namespace {
class PrimitiveLowering : public RewritePattern {
public:
  PrimitiveLowering(MLIRContext *context, StringRef name, LoweringFn lower)
      : RewritePattern(name, /*benefit=*/1, context), lower(std::move(lower)) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    ShapeInference shapes(getContext(), op->getOperandTypes(),
                          [&] { return op->emitOpError(); });
    if (failed(cast<PrimitiveOpInterface>(op).inferExampleShapes(shapes)))
      return failure();

    Lowering b(rewriter, op, shapes);
    for (const ShapeInference::RuntimeCheck &check :
         shapes.getRuntimeChecks()) {
      auto reify = [&](Extent extent) {
        return b.wrap(shapes.reify(b, b.getLoc(), op->getOperands(), extent));
      };
      Scalar lhs = reify(check.lhs);
      Scalar rhs = reify(check.rhs);
      cf::AssertOp::create(
          b, (check.isEquality ? lhs == rhs : lhs >= rhs).getValue(),
          (op->getName().getStringRef() + ": " + check.message).str());
    }

    Values results = lower(op, b);
    for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes()))
      result = castTo(b, b.convert(result, getElementTypeOrSelf(type)), type);
    rewriter.replaceOp(op, results);
    return success();
  }

private:
  LoweringFn lower;
};
} // namespace

void vmap::addLowering(RewritePatternSet &patterns, StringRef name,
                       LoweringFn fn) {
  patterns.add<PrimitiveLowering>(patterns.getContext(), name, std::move(fn));
}
