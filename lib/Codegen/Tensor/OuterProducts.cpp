//===- OuterProducts.cpp - Sums of one term -------------------------------===//

#include "Codegen/Tensor/OuterProducts.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::vmap;
using linalg::GenericOp;

/// %p = fill 0;  %p[i, j] += %a[i, k < 1] * %b[k, j]
///   ->  %p[i, j] = %a[i, 0] * %b[0, j] + 0
void codegen::dropSumOfOneTerm(GenericOp op) {
  if (op.getNumResults() != 1 || op.hasIndexSemantics())
    return;
  OpOperand *init = op.getDpsInitOperand(0);
  auto fill = init->get().getDefiningOp<linalg::FillOp>();
  AffineMap output = op.getMatchingIndexingMap(init);
  BlockArgument sum = op.getMatchingBlockArgument(init);
  if (!fill || sum.use_empty() || fill.value().getType() != sum.getType() ||
      !output.isProjectedPermutation() ||
      sparse_tensor::hasAnySparseOperand(op))
    return;
  for (auto [loop, range] : llvm::enumerate(op.getStaticLoopRanges()))
    if (range != 1 && !output.isFunctionOfDim(loop))
      return;

  Builder builder(op);
  AffineMap loops = inverseAndBroadcastProjectedPermutation(output);
  op.setIndexingMapsAttr(builder.getAffineMapArrayAttr(
      llvm::map_to_vector(op.getIndexingMapsArray(),
                          [&](AffineMap map) { return map.compose(loops); })));
  op.setIteratorTypesAttr(builder.getArrayAttr(SmallVector<Attribute>(
      output.getNumResults(), builder.getAttr<linalg::IteratorTypeAttr>(
                                  utils::IteratorType::parallel))));
  sum.replaceAllUsesWith(fill.value());
  init->set(fill.output());
}

Value codegen::skipAddedZero(Operation *op) {
  if (isa_and_present<arith::AddFOp>(op))
    for (unsigned side : {0, 1})
      if (matchPattern(op->getOperand(side), m_AnyZeroFloat()))
        return op->getOperand(1 - side);
  return nullptr;
}

/// %s = fill 0;  %s[i, j] += %a[k, i] * %b[k, j] + 0
///   ->  %s[i, j] += %a[k, i] * %b[k, j]
///
/// A sum that starts from +0 never shows the sign of a term that is zero.
void codegen::dropZeroOfEachTerm(GenericOp op) {
  if (op.getNumResults() != 1)
    return;
  auto fill = op.getOutputs()[0].getDefiningOp<linalg::FillOp>();
  auto sum = op.getBody()->back().getOperand(0).getDefiningOp<arith::AddFOp>();
  if (!fill || !matchPattern(fill.value(), m_PosZeroFloat()) || !sum ||
      !llvm::is_contained(sum.getOperands(), op.getRegionOutputArgs()[0]))
    return;
  for (Value term : llvm::to_vector(sum.getOperands()))
    if (Value plain = skipAddedZero(term.getDefiningOp());
        plain && term.hasOneUse())
      IRRewriter(sum).replaceOp(term.getDefiningOp(), plain);
}
