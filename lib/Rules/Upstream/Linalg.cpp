//===- Linalg.cpp - Rules for structured linalg ops -----------------------===//

#include "Rules/Upstream/LinalgNames.h"
#include "Rules/Upstream/Payload.h"
#include "Rules/Upstream/Upstream.h"

using namespace mlir;
using namespace mlir::vmap;

using linalg::LinalgOp;

/// Returns whether the elements of `init` can reach the result.
static bool readsInit(LinalgOp op, OpOperand &init) {
  return op.payloadUsesValueFromOperand(&init) ||
         op.getNumReductionLoops() != 0 ||
         !op.getMatchingIndexingMap(&init).isPermutation();
}

/// Puts the batch where the first mapped input has it: behind the same axis.
static int64_t chooseResultAxis(LinalgOp op, OpOperand &init) {
  if (isMapped(init.get()) && readsInit(op, init))
    return *getBatched(init.get()).axis;
  for (OpOperand *input : op.getDpsInputOperands()) {
    BatchAxis axis = getBatched(input->get()).axis;
    if (!axis || getRank(input->get()) == 0)
      continue;
    for (AffineExpr before : llvm::reverse(
             op.getMatchingIndexingMap(input).getResults().take_front(*axis)))
      if (std::optional<unsigned> position =
              op.getMatchingIndexingMap(&init).getResultPosition(before))
        return *position + 1;
    break;
  }
  return 0;
}

static Value batchInit(Batcher &batcher, LinalgOp op, OpOperand &init,
                       int64_t axis) {
  if (readsInit(op, init) || getBatched(init.get()).axis == axis)
    return batcher.moveTo(init.get(), axis);
  return tensor::EmptyOp::create(batcher,
                                 getBatchedSizes(batcher, init.get(), axis),
                                 getElementTypeOrSelf(init.get()));
}

/// Orders the loops as the first result has its axes.
static int64_t chooseBatchLoop(LinalgOp op, int64_t resultAxis) {
  if (resultAxis == 0)
    return 0;
  AffineMap map = op.getMatchingIndexingMap(op.getDpsInitOperand(0));
  auto before = dyn_cast<AffineDimExpr>(map.getResult(resultAxis - 1));
  return before ? before.getPosition() + 1 : 0;
}

// linalg.generic (i, j) ins(%x[i, j], %shared[j]) outs(%y[i])
//   =>  linalg.generic (b, i, j) ins(%xs[b, i, j], %shared[j]) outs(%ys[b, i])
static LogicalResult addParallelLoop(LinalgOp op, Batcher &batcher) {
  SmallVector<Batched> operands =
      llvm::map_to_vector(op.getDpsInputs(), getBatched);
  for (OpOperand &init : op.getDpsInitsMutable()) {
    int64_t axis = chooseResultAxis(op, init);
    operands.push_back({batchInit(batcher, op, init, axis), axis});
  }
  int64_t numInputs = op.getNumDpsInputs();
  int64_t loop = chooseBatchLoop(op, *operands[numInputs].axis);

  SmallVector<Value> values;
  SmallVector<AffineMap> maps;
  for (auto [operand, original] :
       llvm::zip_equal(operands, op.getIndexingMapsArray())) {
    AffineMap map = original.shiftDims(1, loop);
    values.push_back(operand.value);
    maps.push_back(
        operand.axis
            ? map.insertResult(batcher.getAffineDimExpr(loop), *operand.axis)
            : map);
  }
  ValueRange inits = ValueRange(values).drop_front(numInputs);
  auto generic = linalg::GenericOp::create(
      batcher, inits.getTypes(), ValueRange(values).take_front(numInputs),
      inits, maps,
      inserting(op.getIteratorTypesArray(), loop,
                utils::IteratorType::parallel));
  generic.getRegion().takeBody(op->getRegion(0));
  for (auto index : generic.getBody()->getOps<linalg::IndexOp>())
    index.setDim(shiftAxis(index.getDim(), loop));
  bindCaptures(generic, loop);

  Operation *named = restoreName(batcher.getRewriter(), generic, op);
  SmallVector<Batched> results(ArrayRef(operands).drop_front(numInputs));
  for (auto [result, value] : llvm::zip_equal(results, named->getResults()))
    result.value = value;
  return batcher.replace(results);
}

/// Returns whether `op` is a named product or convolution whose result's first
/// axis is also the first of each mapped input, and in no shared one.
static bool hasIndependentLeadingLoop(LinalgOp op) {
  if (isa<linalg::GenericOp, linalg::ReduceOp>(op) ||
      op.getNumReductionLoops() == 0 || getRank(op->getResult(0)) == 0)
    return false;
  auto leading = dyn_cast<AffineDimExpr>(
      op.getMatchingIndexingMap(op.getDpsInitOperand(0)).getResult(0));
  return leading &&
         llvm::all_of(op.getDpsInputOperands(), [&](OpOperand *input) {
           AffineMap map = op.getMatchingIndexingMap(input);
           if (isMapped(input->get())) {
             if (map.getResultPosition(leading) != 0U)
               return false;
             map = map.dropResult(0);
           }
           return !map.isFunctionOfDim(leading.getPosition());
         });
}

// linalg.matmul [B,M,K], [K,N]  =>  expand(linalg.matmul [B*M,K], [K,N])
static LogicalResult foldIntoLeadingLoop(LinalgOp op, Batcher &batcher) {
  SmallVector<Value> operands;
  for (OpOperand &operand : op->getOpOperands())
    operands.push_back(
        isMapped(operand.get()) || op.isDpsInit(&operand)
            ? mergeAxes(batcher, batcher.moveTo(operand.get(), 0), 0)
            : operand.get());
  Operation *merged =
      clone(batcher, op.getOperation(), operands.back().getType(), operands);
  OpFoldResult rows = getSize(batcher, op.getDpsInits().front(), 0);
  return batcher.replace(splitAxis(batcher, merged->getResult(0), 0,
                                   {batcher.getBatchSize(), rows}),
                         0);
}

static LogicalResult batchStructured(Operation *operation, Batcher &batcher) {
  auto op = dyn_cast<LinalgOp>(operation);
  if (!op || op->getNumResults() == 0 ||
      op->getNumResults() != op.getNumDpsInits())
    return failure();
  if (Operation *user = findUnbindableUser(op->getRegion(0)))
    return batcher.decline("its body holds '" + user->getName().getStringRef() +
                           "', which needs more than one element");
  applyCastAttribute(op);
  return hasIndependentLeadingLoop(op) ? foldIntoLeadingLoop(op, batcher)
                                       : addParallelLoop(op, batcher);
}

// linalg.fill ins(%shared) outs(%x)  =>  linalg.fill ins(%shared) outs(empty)
//
// The result is shared: it takes only its shape from the destination.
static LogicalResult batchFill(linalg::FillOp op, Batcher &batcher) {
  if (isMapped(op.value()))
    return failure();
  Value empty = tensor::EmptyOp::create(batcher, getSizes(batcher, op.output()),
                                        getElementTypeOrSelf(op.output()));
  Value filled = linalg::FillOp::create(batcher, op.value(), empty).result();
  return batcher.replace(Batched{filled, std::nullopt});
}

// linalg.transpose [B,M,N] permutation = [1, 0]  =>  permutation = [0, 2, 1]
static LogicalResult batchTranspose(linalg::TransposeOp op, Batcher &batcher) {
  auto [input, axis] = getBatched(op.getInput());
  if (!axis)
    return failure();
  return batcher.replace(
      transpose(
          batcher, input,
          inserting(shiftEachAxis(op.getPermutation(), *axis), *axis, *axis)),
      *axis);
}

void vmap::populateLinalgRules(RewritePatternSet &patterns) {
  addRule(patterns, /*name=*/"", batchStructured, kGeneralBenefit);
  addRule(patterns, batchFill);
  addRule(patterns, batchTranspose);
}
