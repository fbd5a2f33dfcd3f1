//===- Loss.cpp - Lowering of the loss primitives -------------------------===//

#include "Conversion/Primitives/Alignment.h"
#include "VmapDialect/IR/LossOps.h"

using namespace mlir;
using namespace mlir::vmap;

/// Lines `operand` up with the op's input.
template <typename OpT>
static Value align(OpT op, Lowering &b, Value operand) {
  return alignExamples(b, operand, op.getBatchRank(), getRank(op.getInput()));
}

/// Returns the axes of one example of the op's input.
template <typename OpT>
static SmallVector<int64_t> getExampleAxes(OpT op) {
  return getAxisRange(op.getBatchRank(), getRank(op.getInput()));
}

/// Divides `tensor` as the op's reduction divides the sum of the losses.
template <typename OpT>
static Value average(OpT op, Lowering &b, Value tensor) {
  if (!op.getReduction().ends_with("mean"))
    return tensor;
  SmallVector<int64_t> axes = getExampleAxes(op);
  if (op.getReduction() == "batchmean")
    axes.truncate(1);
  Scalar count = countAsFloat(b, op.getInput(), axes);
  return b.map(tensor, [&](Scalar x) { return x / count; });
}

template <typename OpT>
static Value reduceLosses(OpT op, Lowering &b, Value losses) {
  if (op.getReduction() == "none")
    return losses;
  return average(op, b, b.sum(losses, getExampleAxes(op)));
}

/// Returns the gradient of the loss of each element.
template <typename OpT>
static Value spreadGrad(OpT op, Lowering &b) {
  return align(op, b, average(op, b, op.getGrad()));
}

//===----------------------------------------------------------------------===//
// Losses with a target for each element
//===----------------------------------------------------------------------===//

static Value lowerBceWithLogits(BceWithLogitsLossOp op, Lowering &b) {
  Values inputs = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return align(op, b, operand); });
  Value losses = b.mapAll(inputs, [&](ArrayRef<Scalar> elements) {
    // -log(sigmoid(x)) = max(-x, 0) + log(1 + exp(-|x|))
    Scalar x = elements[0], target = elements[1];
    Scalar tail = log1p(exp(-abs(x)));
    Scalar positive = target * (max(-x, 0) + tail);
    if (op.getPosWeight())
      positive = positive * elements.back();
    Scalar loss = positive + (1 - target) * (max(x, 0) + tail);
    return Scalars{op.getWeight() ? loss * elements[2] : loss};
  })[0];
  return reduceLosses(op, b, losses);
}

static Value lowerKlDiv(KlDivLossOp op, Lowering &b) {
  Value losses = b.map({op.getInput(), op.getTarget()}, [](Scalar x, Scalar t) {
    return select(t <= 0, 0, t * (log(t) - x));
  });
  return reduceLosses(op, b, losses);
}

static Values lowerKlDivGrad(KlDivLossGradOp op, Lowering &b) {
  return fillBatch(b, {b.map({op.getTarget(), spreadGrad(op, b)},
                             [](Scalar t, Scalar grad) { return -t * grad; })});
}

static Value lowerSmoothL1(SmoothL1LossOp op, Lowering &b) {
  double beta = op.getBeta();
  Value losses =
      b.map({op.getInput(), op.getTarget()}, [&](Scalar x, Scalar t) {
        Scalar d = abs(x - t);
        return select(d < beta, d * d / (2 * beta), d - beta / 2);
      });
  return reduceLosses(op, b, losses);
}

static Value lowerSmoothL1Grad(SmoothL1LossGradOp op, Lowering &b) {
  double beta = op.getBeta();
  return b.map({op.getInput(), op.getTarget(), spreadGrad(op, b)},
               [&](Scalar x, Scalar t, Scalar grad) {
                 Scalar d = x - t;
                 return grad * select(abs(d) < beta, d / beta, sign(d));
               });
}

//===----------------------------------------------------------------------===//
// Negative log-likelihood
//===----------------------------------------------------------------------===//

/// Returns, for each element of the input, whether it is its row's label.
/// Comparing needs no load at a label, so any label is safe.
template <typename OpT>
static Value findLabels(OpT op, Lowering &b) {
  int64_t classAxis = getRank(op.getInput()) - 1;
  return b.map({insertUnitAxes(b, op.getLabels(), classAxis),
                createIndices(b, getSize(b, op.getInput(), classAxis))},
               [&](Scalar label, Scalar column) {
                 label = label.to(b.getIndexType());
                 return (label == column) & (label != op.getIgnoreIndex());
               });
}

static Values lowerNll(NllLossOp op, Lowering &b) {
  Value weight = align(op, b, op.getWeight());
  Value isLabel = findLabels(op, b);
  SmallVector<int64_t> axes = getExampleAxes(op);
  Value totalWeight =
      b.sum({weight, isLabel}, axes, /*keepAxes=*/false,
            [](Scalar w, Scalar hit) { return select(hit, w, 0); });
  if (op.getReduction() == "none")
    axes = {axes.back()};
  Value loss = b.sum(
      {op.getInput(), weight, isLabel}, axes, /*keepAxes=*/false,
      [](Scalar x, Scalar w, Scalar hit) { return select(hit, -w * x, 0); });
  if (op.getReduction() == "mean")
    loss = b.map({loss, totalWeight}, [](Scalar l, Scalar t) { return l / t; });
  return fillBatch(b, {loss, totalWeight});
}

static Values lowerNllGrad(NllLossGradOp op, Lowering &b) {
  Value grad = op.getGrad();
  if (op.getReduction() == "mean")
    grad = b.map({grad, op.getTotalWeight()},
                 [](Scalar g, Scalar total) { return g / total; });
  grad = insertUnitAxes(b, grad,
                        getAxisRange(getRank(grad), getRank(op.getInput())));
  return fillBatch(
      b, {b.map({findLabels(op, b), align(op, b, op.getWeight()), grad},
                [](Scalar hit, Scalar w, Scalar g) {
                  return select(hit, -w * g, 0);
                })});
}

void vmap::populateLossLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerBceWithLogits);
  addLowering(patterns, lowerKlDiv);
  addLowering(patterns, lowerKlDivGrad);
  addLowering(patterns, lowerSmoothL1);
  addLowering(patterns, lowerSmoothL1Grad);
  addLowering(patterns, lowerNll);
  addLowering(patterns, lowerNllGrad);
}
