//===- NarrowSums.cpp - Sums of 16-bit floats, kept in f32 ----------------===//
//
//   linalg.matmul outs(%c : tensor<4x4xf16>) { %sum + %a * %b }
//     ->  truncf (linalg.generic outs(extf %c) { %sum + extf %a * extf %b })
//
// In `f16`, a sum of ones stops at 2048.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Legalize/StructuredOps/StructuredOps.h"

#include "IR/TensorUtils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// The sparsifier builds a result only in a tensor that it can see is empty.
static Value convertSparse(ImplicitLocOpBuilder &builder, Value sparse,
                           Type to) {
  RankedTensorType type = getTensorType(sparse).clone(to);
  auto fill = sparse.getDefiningOp<linalg::FillOp>();
  if (sparse.getDefiningOp<tensor::EmptyOp>() ||
      (fill && matchPattern(fill.value(), m_AnyZeroFloat())))
    return tensor::EmptyOp::create(
        builder, type, decomposeMixedValues(getSizes(builder, sparse)).second);
  return sparse_tensor::ConvertOp::create(builder, type, sparse);
}

Value codegen::convertFloats(ImplicitLocOpBuilder &builder, Value value,
                             Type to) {
  Type from = getElementTypeOrSelf(value);
  if (from == to)
    return value;
  if (sparse_tensor::getSparseTensorEncoding(value.getType()))
    return convertSparse(builder, value, to);
  // A reduction can absorb the fill that starts it.
  if (auto fill = value.getDefiningOp<linalg::FillOp>();
      fill && fill.value().getType() == from)
    return createFilled(builder, getSizes(builder, fill.output()),
                        convertFloats(builder, fill.value(), to));
  auto tensor = dyn_cast<RankedTensorType>(value.getType());
  Type type = tensor ? tensor.clone(to) : to;
  if (from.getIntOrFloatBitWidth() < to.getIntOrFloatBitWidth())
    return arith::ExtFOp::create(builder, type, value);
  return arith::TruncFOp::create(builder, type, value);
}

/// Returns whether `use` hands a sum on, with or without one more term.
static bool continuesSum(OpOperand &use) {
  Operation *op = use.getOwner();
  if (isa<arith::SubFOp>(op))
    return use.getOperandNumber() == 0;
  if (isa<math::FmaOp>(op))
    return use.getOperandNumber() == 2;
  return isa<arith::AddFOp, arith::SelectOp>(op);
}

/// Returns the ops that lead from the old element of `init` to its new one, in
/// order, if they add to it and nothing else sees the partial sums.
static SetVector<Operation *> findSum(linalg::LinalgOp op, OpOperand &init) {
  Value old = op.getMatchingBlockArgument(&init);
  if (!isa<Float16Type, BFloat16Type>(old.getType()))
    return {};
  Block *body = op.getBlock();
  OpOperand *yielded = op.getMatchingYieldValue(&init);
  DenseSet<Value> partial = {old};
  SetVector<Operation *> steps;
  for (Operation &step : body->without_terminator())
    if (step.getNumResults() == 1 &&
        llvm::any_of(step.getOperands(), [&](Value operand) {
          return partial.contains(operand);
        })) {
      steps.insert(&step);
      partial.insert(step.getResult(0));
    }

  auto staysInSum = [&](Value value) {
    return llvm::all_of(value.getUses(), [&](OpOperand &use) {
      return &use == yielded ||
             (steps.contains(use.getOwner()) && continuesSum(use));
    });
  };
  if (!partial.contains(yielded->get()) || !llvm::all_of(partial, staysInSum) ||
      llvm::all_of(steps, llvm::IsaPred<arith::SelectOp>))
    return {};
  return steps;
}

/// Makes `step` compute in `f32`. A product that it adds is not rounded either.
static void widenStep(Operation *step) {
  ImplicitLocOpBuilder builder(step->getLoc(), step);
  Type narrow = step->getResult(0).getType();
  for (OpOperand &operand : step->getOpOperands()) {
    if (operand.get().getType() != narrow)
      continue;
    auto product = operand.get().getDefiningOp<arith::MulFOp>();
    if (isa<arith::AddFOp, arith::SubFOp>(step) && product &&
        product->hasOneUse() && product->getBlock() == step->getBlock())
      widenStep(product);
    else
      operand.set(convertFloats(builder, operand.get(), builder.getF32Type()));
  }
  step->getResult(0).setType(builder.getF32Type());
}

/// Returns a tensor or a new buffer with the elements of `init` in `f32`.
static Value widenInit(ImplicitLocOpBuilder &builder, Value init) {
  if (isa<TensorType>(init.getType()))
    return convertFloats(builder, init, builder.getF32Type());
  Value wide = memref::AllocOp::create(
      builder, memref::getMixedSizes(builder, builder.getLoc(), init),
      builder.getF32Type());
  linalg::CopyOp::create(builder, init, wide);
  return wide;
}

void codegen::widenSums(RewriterBase &rewriter, linalg::LinalgOp op) {
  if (op.getNumReductionLoops() == 0)
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  SmallVector<Value> inits = op.getDpsInits();
  for (auto [init, wide] : llvm::zip(op.getDpsInitsMutable(), inits)) {
    SetVector<Operation *> steps = findSum(op, init);
    if (steps.empty())
      continue;
    op.getMatchingBlockArgument(&init).setType(builder.getF32Type());
    for (Operation *step : steps)
      widenStep(step);
    wide = widenInit(builder, init.get());
  }
  if (llvm::equal(inits, op.getDpsInits()))
    return;

  auto generic = linalg::GenericOp::create(
      builder, ValueRange(inits).take_front(op->getNumResults()).getTypes(),
      op.getDpsInputs(), inits, op.getIndexingMapsArray(),
      op.getIteratorTypesArray());
  generic.getRegion().takeBody(op->getRegion(0));
  SmallVector<Value> results;
  for (auto [position, init, wide] : llvm::enumerate(op.getDpsInits(), inits)) {
    if (isa<TensorType>(init.getType())) {
      results.push_back(convertFloats(builder, generic.getResult(position),
                                      getElementTypeOrSelf(init)));
    } else if (init != wide) {
      linalg::CopyOp::create(builder, wide, init);
      memref::DeallocOp::create(builder, wide);
    }
  }
  rewriter.replaceOp(op, results);
}
