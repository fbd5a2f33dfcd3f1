//===- Combiners.cpp - Reductions that may be reordered -------------------===//

#include "Codegen/Utils/Combiners.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;
using namespace mlir::vmap;
using arith::FastMathFlags;

Operation *codegen::matchCombiner(Value carry, Value updated) {
  Operation *combiner = updated.getDefiningOp();
  if (!carry.hasOneUse() || !updated.hasOneUse() ||
      *carry.user_begin() != combiner || !linalg::getCombinerOpKind(combiner) ||
      updated.getType().isIndex())
    return nullptr;
  return arith::getNeutralElement(combiner) ? combiner : nullptr;
}

void codegen::prepareToReorder(Operation *combiner) {
  MLIRContext *context = combiner->getContext();
  if (auto real = dyn_cast<arith::ArithFastMathInterface>(combiner))
    combiner->setAttr(real.getFastMathAttrName(),
                      arith::FastMathFlagsAttr::get(
                          context, real.getFastMathFlagsAttr().getValue() &
                                       FastMathFlags::contract));
  if (auto integer =
          dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(combiner))
    combiner->setAttr(integer.getIntegerOverflowAttrName(),
                      arith::IntegerOverflowFlagsAttr::get(
                          context, arith::IntegerOverflowFlags::none));
}

Value codegen::buildNeutral(ImplicitLocOpBuilder &builder,
                            Operation *combiner) {
  TypedAttr neutral = *arith::getNeutralElement(combiner);
  if (isa<arith::AddFOp>(combiner))
    neutral = builder.getFloatAttr(neutral.getType(), -0.0);
  return arith::ConstantOp::create(builder, neutral);
}

Value codegen::buildCombiner(ImplicitLocOpBuilder &builder, Operation *combiner,
                             Value lhs, Value rhs) {
  Operation *copy = builder.clone(*combiner);
  copy->setOperands({lhs, rhs});
  copy->getResult(0).setType(lhs.getType());
  return copy->getResult(0);
}

void codegen::allowFusedSums(Operation *root) {
  root->walk([](linalg::LinalgOp op) {
    if (op.getNumReductionLoops() == 0)
      return;
    for (auto [output, updated] : llvm::zip(
             op.getRegionOutputArgs(), op.getBlock()->back().getOperands())) {
      auto sum =
          dyn_cast_if_present<arith::AddFOp>(matchCombiner(output, updated));
      if (!sum)
        continue;
      auto product = (sum.getLhs() == output ? sum.getRhs() : sum.getLhs())
                         .getDefiningOp<arith::MulFOp>();
      if (!product || product->getBlock() != sum->getBlock() ||
          !product->hasOneUse())
        continue;
      sum.setFastmath(sum.getFastmath() | FastMathFlags::contract);
      product.setFastmath(product.getFastmath() | FastMathFlags::contract);
    }
  });
}
