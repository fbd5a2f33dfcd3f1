//===- Optimizer.cpp - Lowering of the optimizer primitives ---------------===//

#include "Conversion/Primitives/Alignment.h"
#include "VmapDialect/IR/OptimizerOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

/// The step of an exponential moving average.
static Scalar blend(Scalar average, Scalar x, Scalar decay) {
  return decay * average + (1 - decay) * x;
}

/// Moves `x` towards 0 by `amount`, and no further.
static Scalar shrink(Scalar x, Scalar amount) {
  return sign(x) * max(abs(x) - amount, 0);
}

//===----------------------------------------------------------------------===//
// Formulas
//===----------------------------------------------------------------------===//

static Scalar descend(GradientDescentOp, Scalar var, Scalar lr, Scalar grad) {
  return var - lr * grad;
}

static Scalar descendProximally(ProximalGradientDescentOp, Scalar var,
                                Scalar lr, Scalar l1, Scalar l2, Scalar grad) {
  return shrink(var - lr * grad, lr * l1) / (1 + lr * l2);
}

static Scalars powerSign(PowerSignOp, Scalar var, Scalar m, Scalar lr,
                         Scalar logbase, Scalar signDecay, Scalar beta,
                         Scalar grad) {
  m = blend(m, grad, beta);
  return {var - lr * exp(logbase * signDecay * sign(grad) * sign(m)) * grad, m};
}

/// The rate, corrected for moments that started at zero.
static Scalar correctBias(Scalar lr, Scalar beta1Power, Scalar beta2Power) {
  return lr * sqrt(1 - beta2Power) / (1 - beta1Power);
}

static Scalars adam(AdamOp op, Scalar var, Scalar m, Scalar v,
                    Scalar beta1Power, Scalar beta2Power, Scalar lr,
                    Scalar beta1, Scalar beta2, Scalar epsilon, Scalar grad) {
  m = blend(m, grad, beta1);
  v = blend(v, grad * grad, beta2);
  Scalar direction = op.getUseNesterov() ? blend(m, grad, beta1) : m;
  Scalar rate = correctBias(lr, beta1Power, beta2Power);
  return {var - rate * direction / (sqrt(v) + epsilon), m, v};
}

static Scalars amsgrad(AmsgradOp, Scalar var, Scalar m, Scalar v, Scalar vMax,
                       Scalar beta1Power, Scalar beta2Power, Scalar lr,
                       Scalar beta1, Scalar beta2, Scalar epsilon,
                       Scalar grad) {
  m = blend(m, grad, beta1);
  v = blend(v, grad * grad, beta2);
  vMax = max(vMax, v);
  Scalar rate = correctBias(lr, beta1Power, beta2Power);
  return {var - rate * m / (sqrt(vMax) + epsilon), m, v, vMax};
}

static Scalars adamax(AdamaxOp, Scalar var, Scalar m, Scalar v,
                      Scalar beta1Power, Scalar lr, Scalar beta1, Scalar beta2,
                      Scalar epsilon, Scalar grad) {
  m = blend(m, grad, beta1);
  v = max(beta2 * v, abs(grad));
  return {var - lr / (1 - beta1Power) * m / (v + epsilon), m, v};
}

static Scalars adadelta(AdadeltaOp, Scalar var, Scalar accum,
                        Scalar accumUpdate, Scalar lr, Scalar rho,
                        Scalar epsilon, Scalar grad) {
  accum = blend(accum, grad * grad, rho);
  Scalar update = sqrt(accumUpdate + epsilon) / sqrt(accum + epsilon) * grad;
  return {var - lr * update, accum, blend(accumUpdate, update * update, rho)};
}

static Scalars rmsProp(RmsPropOp, Scalar var, Scalar meanSquare, Scalar moment,
                       Scalar lr, Scalar grad, Scalar decay, Scalar momentum,
                       Scalar epsilon) {
  meanSquare = blend(meanSquare, grad * grad, decay);
  moment = momentum * moment + lr * grad / sqrt(meanSquare + epsilon);
  return {var - moment, meanSquare, moment};
}

static Scalars centeredRmsProp(CenteredRmsPropOp, Scalar var, Scalar meanGrad,
                               Scalar meanSquare, Scalar moment, Scalar grad,
                               Scalar lr, Scalar decay, Scalar momentum,
                               Scalar epsilon) {
  meanGrad = blend(meanGrad, grad, decay);
  meanSquare = blend(meanSquare, grad * grad, decay);
  Scalar variance = meanSquare - meanGrad * meanGrad;
  moment = momentum * moment + lr * grad / sqrt(variance + epsilon);
  return {var - moment, meanGrad, meanSquare, moment};
}

static Scalars adagrad(AdagradOp op, Scalar var, Scalar accum, Scalar lr,
                       Scalar grad, Scalar epsilon) {
  if (op.getUpdateSlots())
    accum = accum + grad * grad;
  return {var - lr * grad / (sqrt(accum) + epsilon), accum};
}

static Scalars proximalAdagrad(ProximalAdagradOp, Scalar var, Scalar accum,
                               Scalar lr, Scalar l1, Scalar l2, Scalar grad) {
  accum = accum + grad * grad;
  return {descendProximally({}, var, lr / sqrt(accum), l1, l2, grad), accum};
}

static Scalars adagradDa(AdagradDaOp, Scalar /*var*/, Scalar gradSum,
                         Scalar accum, Scalar grad, Scalar lr, Scalar l1,
                         Scalar l2, Scalar step) {
  step = step.to(lr.getType());
  gradSum = gradSum + grad;
  accum = accum + grad * grad;
  Scalar shrunk = shrink(gradSum, max(l1, 0) * step);
  return {-lr * shrunk / (l2 * step * lr + sqrt(accum)), gradSum, accum};
}

static Scalars ftrl(FtrlOp, Scalar var, Scalar accum, Scalar linear,
                    Scalar grad, Scalar lr, Scalar l1, Scalar l2,
                    Scalar lrPower) {
  Scalar before = pow(accum, -lrPower);
  accum = accum + grad * grad;
  Scalar after = pow(accum, -lrPower);
  linear = linear + grad - (after - before) / lr * var;
  var = (sign(linear) * l1 - linear) / (after / lr + 2 * l2);
  return {select(abs(linear) <= l1, 0, var), accum, linear};
}

//===----------------------------------------------------------------------===//
// Updates
//===----------------------------------------------------------------------===//

/// Applies `formula` in one linalg.generic. The old states are its
/// destinations, so that bufferization updates them in place.
static Values updateStates(Operation *op, Lowering &b, ScalarsFn formula) {
  Values results = b.mapAll(op->getOperands(), [&](ArrayRef<Scalar> elements) {
    Scalars states = formula(elements);
    for (auto [state, type] : llvm::zip_equal(states, op->getResultTypes()))
      state = state.to(getElementTypeOrSelf(type));
    return states;
  });
  auto generic = results.front().getDefiningOp<linalg::GenericOp>();
  for (auto [destination, state] :
       llvm::zip(generic.getDpsInitsMutable(), op->getOperands()))
    if (destination.get().getType() == state.getType())
      destination.set(state);
  return results;
}

/// Like addFormula, for an op that updates states.
template <typename OpT, typename Result, typename... Elements>
static void addUpdate(RewritePatternSet &patterns,
                      Result (*formula)(OpT, Elements...),
                      Fusing fusing = Fusing::Allowed) {
  addLowering(
      patterns,
      [formula](OpT op, Lowering &b) {
        return updateStates(op, b, [&](ArrayRef<Scalar> elements) {
          return vmap::detail::spread(formula, elements, op);
        });
      },
      fusing);
}

/// Builds the dense op on one row of each state, the gradient's row and the
/// scalars, in this order.
using RowUpdateFn = function_ref<Operation *(ValueRange)>;

/// Updates the rows of one example, one after the other.
static Values updateRows(Lowering &b, ValueRange states, Value grad,
                         Value indices, ValueRange scalars,
                         RowUpdateFn update) {
  auto getRow = [&](Value tensor, Scalar row) {
    Sizes sizes = getSizes(b, tensor);
    Sizes offsets(sizes.size(), b.getIndexAttr(0));
    Sizes strides(sizes.size(), b.getIndexAttr(1));
    sizes.front() = strides.front();
    offsets.front() = row.getValue();
    return tensor::ExtractSliceOp::create(b, tensor, offsets, sizes, strides);
  };
  auto step = [&](Scalar i, Scalar row, ArrayRef<Scalar> current) {
    Values operands;
    for (const Scalar &state : current)
      operands.push_back(getRow(state.getValue(), row));
    operands.push_back(getRow(grad, i));
    llvm::append_range(operands, scalars);
    Scalars next;
    for (auto [updated, old] :
         llvm::zip(update(operands)->getResults(), operands)) {
      auto slice = old.getDefiningOp<tensor::ExtractSliceOp>();
      next.push_back(
          b.wrap(tensor::InsertSliceOp::create(
                     b, updated, slice.getSource(), slice.getMixedOffsets(),
                     slice.getMixedSizes(), slice.getMixedStrides())
                     .getResult()));
    }
    return next;
  };

  Scalar numRows = b.wrap(getSize(b, states.front(), 0));
  Scalars results = b.loop(
      0, b.wrap(getSize(b, indices, 0)),
      llvm::map_to_vector(states, [&](Value state) { return b.wrap(state); }),
      [&](Scalar i, ArrayRef<Scalar> current) {
        Scalar row = b.extract(indices, i).to(b.getIndexType());
        return b.when((row >= 0) & (row < numRows),
                      [&] { return step(i, row, current); }, current);
      });
  return llvm::map_to_vector(results, [](Scalar x) { return x.getValue(); });
}

static Values lowerSparse(Operation *op, Lowering &b, int64_t batchRank,
                          RowUpdateFn update) {
  unsigned numStates = op->getNumResults();
  Values states = fillBatch(b, op->getOperands().take_front(numStates));
  if (llvm::any_of(op->getOperands(),
                   [](Value operand) { return isStaticallyEmpty(operand); }))
    return states;
  return b.forEachExample(batchRank, op->getOperands().drop_front(numStates),
                          states, [&](ValueRange inputs, ValueRange inits) {
                            return updateRows(b, inits, inputs[0], inputs[1],
                                              inputs.drop_front(2), update);
                          });
}

static Values lowerSparseAdagrad(SparseAdagradOp op, Lowering &b) {
  return lowerSparse(op, b, op.getBatchRank(), [&](ValueRange xs) {
    return AdagradOp::create(b, xs[0], xs[1], /*lr=*/xs[3], /*grad=*/xs[2],
                             /*epsilon=*/xs[4], op.getUpdateSlots());
  });
}

static Values lowerSparseFtrl(SparseFtrlOp op, Lowering &b) {
  return lowerSparse(op, b, op.getBatchRank(),
                     [&](ValueRange xs) { return FtrlOp::create(b, xs); });
}

void vmap::populateOptimizerLowerings(RewritePatternSet &patterns) {
  addUpdate(patterns, descend);
  addUpdate(patterns, descendProximally, Fusing::Forbidden);
  addUpdate(patterns, powerSign);
  addUpdate(patterns, adam);
  addUpdate(patterns, amsgrad);
  addUpdate(patterns, adamax);
  addUpdate(patterns, adadelta);
  addUpdate(patterns, rmsProp);
  addUpdate(patterns, centeredRmsProp, Fusing::Forbidden);
  addUpdate(patterns, adagrad);
  addUpdate(patterns, proximalAdagrad, Fusing::Forbidden);
  addUpdate(patterns, adagradDa, Fusing::Forbidden);
  addUpdate(patterns, ftrl);
  addLowering(patterns, lowerSparseAdagrad);
  addLowering(patterns, lowerSparseFtrl);
}
