//===- FixRounding.cpp - Decide how each float op rounds ------------------===//
//
//   %p = arith.mulf %a, %b fastmath<contract>
//   %s = arith.addf %p, %c fastmath<contract>  ->  %s = math.fma %a, %b, %c
//
// Given leave to fuse or reorder, LLVM decides anew in each copy that it makes
// of a loop, and an example's bits would depend on which copy runs it. So the
// choice is made here, and the leave goes no further.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "Codegen/Target/Target.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_FIXROUNDINGPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;
using arith::FastMathFlags;

static FastMathFlags getFlags(Operation *op) {
  arith::FastMathFlagsAttr flags =
      cast<arith::ArithFastMathInterface>(op).getFastMathFlagsAttr();
  return flags ? flags.getValue() : FastMathFlags::none;
}

/// The flags that are left only promise, and permit no other value.
static void dropPermissions(arith::ArithFastMathInterface op) {
  FastMathFlags promises =
      getFlags(op) & (FastMathFlags::nnan | FastMathFlags::ninf);
  if (promises != getFlags(op))
    op->setAttr(op.getFastMathAttrName(),
                arith::FastMathFlagsAttr::get(op->getContext(), promises));
}

static bool mayFuse(Operation *op) {
  return bitEnumContainsAll(getFlags(op), FastMathFlags::contract);
}

/// `sum` is an addition or a subtraction.
static void fuse(Operation *sum) {
  if (!mayFuse(sum) ||
      !isa<Float32Type, Float64Type>(getElementTypeOrSelf(sum->getResult(0))))
    return;
  for (unsigned side : {0, 1}) {
    auto product = sum->getOperand(side).getDefiningOp<arith::MulFOp>();
    if (!product || !product->hasOneUse() || !mayFuse(product))
      continue;
    IRRewriter rewriter(sum);
    Value factor = product.getLhs(), addend = sum->getOperand(1 - side);
    if (isa<arith::SubFOp>(sum)) {
      Value &subtracted = side == 0 ? addend : factor;
      subtracted = arith::NegFOp::create(rewriter, sum->getLoc(), subtracted);
    }
    rewriter.replaceOpWithNewOp<math::FmaOp>(sum, factor, product.getRhs(),
                                             addend);
    return rewriter.eraseOp(product);
  }
}

namespace {
struct FixRounding : vmap::codegen::impl::FixRoundingPassBase<FixRounding> {
  void runOnOperation() override {
    Target target = Target::of(getOperation());
    SmallVector<Operation *> sums;
    if (target.hasFusedMultiplyAdd || target.isGPU())
      getOperation().walk([&](Operation *op) {
        if (isa<arith::AddFOp, arith::SubFOp>(op))
          sums.push_back(op);
      });
    for (Operation *sum : sums)
      fuse(sum);
    getOperation().walk(dropPermissions);
  }
};
} // namespace
