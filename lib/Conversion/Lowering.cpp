//===- Lowering.cpp - How to lower a primitive ----------------------------===//

#include "Conversion/Lowering.h"

#include "VmapDialect/IR/Primitive.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;

bool vmap::isStaticallyEmpty(ArrayRef<OpFoldResult> sizes) {
  return llvm::any_of(sizes, [](OpFoldResult size) {
    return isa<Attribute>(size) && isZeroInteger(size);
  });
}

bool vmap::isStaticallyEmpty(Value tensor) {
  return llvm::is_contained(getTensorType(tensor).getShape(), 0);
}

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
  auto getExample = [&](Value tensor) -> Value {
    Sizes sizes = getSizes(*this, tensor);
    Sizes offsets(sizes.size(), getIndexAttr(0));
    for (int64_t axis : batchAxes) {
      if (getTensorType(tensor).getDimSize(axis) != 1)
        offsets[axis] = forall.getInductionVar(axis);
      sizes[axis] = getIndexAttr(1);
    }
    if (isStaticallyEmpty(tensor)) {
      slices.emplace_back();
      return tensor::EmptyOp::create(*this,
                                     ArrayRef(sizes).drop_front(batchRank),
                                     getElementTypeOrSelf(tensor));
    }
    slices.push_back(tensor::ExtractSliceOp::create(
        *this, tensor, offsets, sizes, Sizes(sizes.size(), getIndexAttr(1))));
    return dropUnitAxes(*this, slices.back(), batchAxes);
  };
  Values exampleInits =
      llvm::map_to_vector(ValueRange(forall.getRegionIterArgs()), getExample);
  Values updated = body(llvm::map_to_vector(inputs, getExample), exampleInits);

  for (auto [example, slice] : llvm::zip(updated, slices)) {
    if (!slice)
      continue;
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

/// Asserts what the verifier could not settle: that no extent overflows, and
/// that the extents fit each other.
static void assertShapes(Lowering &b, Operation *op,
                         const ShapeInference &shapes) {
  auto reify = [&](Extent extent) {
    return b.wrap(shapes.reify(b, b.getLoc(), op->getOperands(), extent));
  };
  auto require = [&](Scalar condition, StringRef message) {
    cf::AssertOp::create(b, condition.getValue(),
                         (op->getName().getStringRef() + ": " + message).str());
  };
  // Sums need no check, since the verifier bounds the attributes in them.
  DenseSet<Extent> checked;
  auto checkProduct = [&](AffineExpr part) {
    auto product = dyn_cast<AffineBinaryOpExpr>(part);
    if (part.getKind() != AffineExprKind::Mul || product.getRHS() == -1 ||
        !checked.insert(part).second)
      return;
    Scalar lhs = reify(product.getLHS()).to(b.getF64Type());
    Scalar rhs = reify(product.getRHS()).to(b.getF64Type());
    require(abs(lhs * rhs) < 0x1p62, "an extent overflows");
  };

  for (const ShapeInference::RuntimeCheck &check : shapes.getRuntimeChecks()) {
    check.lhs.walk(checkProduct);
    check.rhs.walk(checkProduct);
    Scalar lhs = reify(check.lhs);
    Scalar rhs = reify(check.rhs);
    require(check.isEquality ? lhs == rhs : lhs >= rhs, check.message);
  }
  for (const SymbolicTensor &result : shapes.getResults())
    for (Extent extent : result.shape)
      extent.walk(checkProduct);
}

/// Returns whether the results of an op have no elements, and extents that its
/// lowering need not compute.
static bool givesNothing(const ShapeInference &shapes) {
  auto isUnknown = [&](Extent extent) {
    auto symbol = dyn_cast<AffineSymbolExpr>(extent);
    return symbol && shapes.getSymbol(symbol.getPosition()).operand < 0;
  };
  return llvm::all_of(shapes.getResults(), [&](const SymbolicTensor &result) {
    return llvm::is_contained(result.shape, 0) &&
           llvm::none_of(result.shape, isUnknown);
  });
}

// addf (mulf %a, %b), %c  =>  addf contract (mulf contract %a, %b), %c
static void allowFusing(arith::MulFOp product) {
  for (Operation *user : product->getUsers()) {
    TypeSwitch<Operation *>(user).Case<arith::AddFOp, arith::SubFOp>(
        [&](auto sum) {
          sum.setFastmath(arith::FastMathFlags::contract);
          product.setFastmath(arith::FastMathFlags::contract);
        });
  }
}

namespace {
class PrimitiveLowering : public RewritePattern {
public:
  PrimitiveLowering(MLIRContext *context, StringRef name, LoweringFn lower,
                    Fusing fusing)
      : RewritePattern(name, /*benefit=*/1, context), lower(std::move(lower)),
        fusing(fusing) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    ShapeInference shapes(getContext(), op->getOperandTypes(),
                          [&] { return op->emitOpError(); });
    if (failed(cast<PrimitiveOpInterface>(op).inferExampleShapes(shapes)))
      return failure();

    Operation *previous = op->getPrevNode();
    Lowering b(rewriter, op, shapes);
    assertShapes(b, op, shapes);
    Values results;
    if (givesNothing(shapes))
      for (OpResult result : op->getResults())
        results.push_back(tensor::EmptyOp::create(
            b, b.getResultSizes(result.getResultNumber()),
            getElementTypeOrSelf(result)));
    else
      results = lower(op, b);
    if (fusing == Fusing::Allowed)
      for (Operation *built = op->getPrevNode(); built != previous;
           built = built->getPrevNode())
        built->walk(allowFusing);

    for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes()))
      result = castTo(b, b.convert(result, getElementTypeOrSelf(type)), type);
    rewriter.replaceOp(op, results);
    return success();
  }

private:
  LoweringFn lower;
  Fusing fusing;
};
} // namespace

void vmap::addLowering(RewritePatternSet &patterns, StringRef name,
                       LoweringFn fn, Fusing fusing) {
  patterns.add<PrimitiveLowering>(patterns.getContext(), name, std::move(fn),
                                  fusing);
}
