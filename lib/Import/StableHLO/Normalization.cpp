//===- Normalization.cpp - StableHLO's batch normalization ----------------===//

#include "Import/StableHLO/HloOp.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

namespace {
/// The first operand has the features, and the next `numVectors` have one
/// number for each.
struct BatchNorm {
  BatchNorm(HloOp op, size_t numVectors);

  /// Makes a vector broadcast against the first operand.
  Value spread(Value vector) const { return insertUnitAxes(b, vector, others); }
  Scalar getCount(Type type) const;
  /// Returns the mean of `term` for each feature, ready to broadcast.
  template <typename Fn>
  Value average(ValueRange inputs, Fn term) const {
    Value sums = b.sum(inputs, others, /*keepAxes=*/true, term);
    Scalar count = getCount(getElementTypeOrSelf(sums));
    return b.map(sums, [&](Scalar sum) { return sum / count; });
  }
  Value normalize(Value mean, Value variance) const;
  Value narrow(Value tensor) const {
    return b.convert(tensor, getElementTypeOrSelf(op[0]));
  }

  HloOp op;
  Importer &b;
  double epsilon;
  Ints others;
};
} // namespace

BatchNorm::BatchNorm(HloOp op, size_t numVectors)
    : op(op), b(op.getBuilder()), epsilon(op.getReal("epsilon")) {
  int64_t rank = getRank(op[0]), feature = op.getAxis("feature_index", rank);
  op.checkKind(op[0], kFloat);
  op.checkSameElements(op.getOperands());
  for (Value vector : op.getOperands().slice(1, numVectors))
    if (op.checkRank(vector, 1))
      b.requireEqual({op[0], feature}, {vector, 0},
                     "a vector does not have one number for each feature");
  others = llvm::filter_to_vector(
      llvm::seq(rank), [&](int64_t axis) { return axis != feature; });
}

Scalar BatchNorm::getCount(Type type) const {
  Scalar count = b.constant(1, b.getIndexType());
  for (int64_t axis : others)
    count = count * b.size(op[0], axis);
  return count.to(type);
}

Value BatchNorm::normalize(Value mean, Value variance) const {
  return narrow(
      b.map({op[0], spread(op[1]), spread(op[2]), mean, variance},
            [&](Scalar x, Scalar scale, Scalar offset, Scalar m, Scalar v) {
              return scale * ((x - m) / sqrt(v + epsilon)) + offset;
            }));
}

static Value convertBatchNormInference(HloOp op, Importer &) {
  BatchNorm norm(op, 4);
  return op.failed() ? Value()
                     : norm.normalize(norm.spread(op[3]), norm.spread(op[4]));
}

static Values convertBatchNormTraining(HloOp op, Importer &b) {
  BatchNorm norm(op, 2);
  if (op.failed())
    return {};
  Value mean = norm.average(op[0], [](Scalar x) { return x; });
  Value variance = norm.average(
      {op[0], mean}, [](Scalar x, Scalar m) { return (x - m) * (x - m); });
  return {norm.normalize(mean, variance),
          norm.narrow(dropUnitAxes(b, mean, norm.others)),
          norm.narrow(dropUnitAxes(b, variance, norm.others))};
}

static Values convertBatchNormGrad(HloOp op, Importer &b) {
  BatchNorm norm(op, 3);
  Value grad = op[4];
  if (!op.checkSameShapes({op[0], grad}))
    return {};
  Value inverse = b.map(norm.spread(op[3]),
                        [&](Scalar v) { return rsqrt(v + norm.epsilon); });
  Value unit = b.map({op[0], norm.spread(op[2]), inverse},
                     [](Scalar x, Scalar m, Scalar r) { return (x - m) * r; });
  Value byOffset = b.sum(grad, norm.others);
  Value byScale = b.sum({grad, unit}, norm.others, /*keepAxes=*/false,
                        [](Scalar g, Scalar u) { return g * u; });
  Scalar count = norm.getCount(getElementTypeOrSelf(unit));
  Value byInput = b.map(
      {grad, unit, inverse, norm.spread(op[1]), norm.spread(byOffset),
       norm.spread(byScale)},
      [&](Scalar g, Scalar u, Scalar r, Scalar scale, Scalar sum, Scalar dot) {
        return scale * r * (g - (sum + u * dot) / count);
      });
  return {norm.narrow(byInput), norm.narrow(byScale), norm.narrow(byOffset)};
}

void hlo::addNormalization(Catalog &catalog) {
  catalog.add("stablehlo.batch_norm_grad", {5, 3}, convertBatchNormGrad);
  catalog.add("stablehlo.batch_norm_inference", {5}, convertBatchNormInference);
  catalog.add("stablehlo.batch_norm_training", {3, 3},
              convertBatchNormTraining);
}
