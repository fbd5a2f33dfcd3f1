//===- SinkLoops.cpp - A loop inside its elementwise op -------------------===//
//
//   scf.for iter_args(%x) { generic ins(%x) { F } }
//     ->  generic { scf.for { F } }
//
// An element then stays in a register through all rounds, however large the
// tensor is, and on a GPU the loop is one kernel.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tensor/SinkLoops.h"

#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Loops.h"
#include "IR/TensorUtils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using linalg::GenericOp;
using Values = SmallVector<Value>;

static bool isTensor(Value value) { return isa<TensorType>(value.getType()); }

/// Returns whether `op` only makes a tensor to write to.
static bool makesInit(Operation *op) {
  return isa<tensor::EmptyOp>(op) ||
         (isa<tensor::DimOp>(op) && llvm::all_of(op->getUsers(), makesInit));
}

/// Returns whether each element of a carry is needed only for the same element
/// of the next ones, all of which `step` computes.
static bool updatesInStep(scf::ForOp loop, GenericOp step) {
  auto isInStep = [&](OpOperand &use) {
    return use.getOwner() == step &&
           step.getMatchingIndexingMap(&use).isIdentity();
  };
  for (auto [carry, next, result] :
       llvm::zip(loop.getRegionIterArgs(), loop.getYieldedValues(),
                 loop.getResults())) {
    if (!isLaneType(getElementTypeOrSelf(carry)) ||
        (!isTensor(carry) && !result.use_empty()))
      return false;
    if (isTensor(carry) &&
        (next.getDefiningOp() != step ||
         !isInStep(*step.getTiedOpOperand(cast<OpResult>(next))) ||
         llvm::none_of(carry.getUses(), isInStep) ||
         !llvm::all_of(carry.getUses(), [&](OpOperand &use) {
           return isInStep(use) || makesInit(use.getOwner());
         })))
      return false;
  }
  return llvm::all_of(step->getUsers(), llvm::IsaPred<scf::YieldOp>) &&
         llvm::none_of(step.getOutputsMutable(), [&](OpOperand &init) {
           return step.payloadUsesValueFromOperand(&init);
         });
}

/// Returns the one op on tensors in `loop`, if the loop can go inside it.
static GenericOp findStep(scf::ForOp loop) {
  auto steps = loop.getOps<GenericOp>();
  if (!llvm::hasSingleElement(steps) ||
      llvm::none_of(loop.getResults(), isTensor))
    return nullptr;
  GenericOp step = *steps.begin();
  double scalarWork = 0;
  for (Operation &op : loop.getBody()->without_terminator()) {
    if (!isMemoryEffectFree(&op))
      return nullptr;
    if (&op == step || makesInit(&op))
      continue;
    if (op.getNumRegions() > 0 ||
        llvm::any_of(op.getResultTypes(), llvm::IsaPred<ShapedType>))
      return nullptr;
    scalarWork += cost::estimateOp(&op);
  }
  auto isMadeInside = [&](Value input) {
    return isTensor(input) && input.getDefiningOp() &&
           !loop.isDefinedOutsideOfLoop(input);
  };
  // A round then waits for the last, which is worse unless it is mostly moves.
  // The scalar ops will run again for each few vectors of them.
  double work = cost::estimateRound(step) - 1;
  bool pays = Target::of(loop).isGPU() ||
              (work <= cost::kOpsPerSunkOperand * step->getNumOperands() &&
               scalarWork <= cost::kMaxInterleave * work);
  return pays && llvm::none_of(step.getInputs(), isMadeInside) &&
                 updatesInStep(loop, step)
             ? step
             : nullptr;
}

/// Builds a round of `loop` on the elements that `mapping` has for its tensors.
/// `inputs` has one for each input of `step` that is the same in all rounds.
static Values buildRound(OpBuilder &builder, scf::ForOp loop, GenericOp step,
                         ArrayRef<Value> inputs, IRMapping mapping) {
  auto getElement = [&](Value value) { return mapping.lookupOrDefault(value); };
  for (Operation &op : loop.getBody()->without_terminator()) {
    if (&op == step) {
      Values elements;
      for (auto [same, input] : llvm::zip(inputs, step.getInputs()))
        elements.push_back(same ? same : getElement(input));
      mapping.map(step.getResults(),
                  cloneBody(builder, *step.getBody(), elements, mapping));
    } else if (!makesInit(&op)) {
      builder.clone(op, mapping);
    }
  }
  return llvm::map_to_vector(loop.getYieldedValues(), getElement);
}

static void sink(scf::ForOp loop, GenericOp step) {
  ImplicitLocOpBuilder builder(step.getLoc(), loop);
  AffineMap identity = builder.getMultiDimIdentityMap(step.getNumLoops());
  Values inputs, inits;
  SmallVector<AffineMap> maps;
  auto addInput = [&](Value tensor, AffineMap map) {
    inputs.push_back(tensor);
    maps.push_back(map);
  };
  auto isSame = [&](Value input) {
    return isTensor(input) && loop.isDefinedOutsideOfLoop(input);
  };
  for (OpOperand &input : step.getInputsMutable())
    if (isSame(input.get()))
      addInput(input.get(), step.getMatchingIndexingMap(&input));
  for (Value first : llvm::make_filter_range(loop.getInitArgs(), isTensor)) {
    addInput(first, identity);
    inits.push_back(tensor::EmptyOp::create(builder, getSizes(builder, first),
                                            getElementTypeOrSelf(first)));
  }
  maps.append(inits.size(), identity);

  auto buildPayload = [&](OpBuilder &inner, Location loc, ValueRange elements) {
    auto element = elements.begin();
    Values same = llvm::map_to_vector(step.getInputs(), [&](Value input) {
      return isSame(input) ? *element++ : nullptr;
    });
    Values firsts = llvm::map_to_vector(loop.getInitArgs(), [&](Value first) {
      return isTensor(first) ? *element++ : first;
    });
    auto rounds = scf::ForOp::create(
        inner, loop.getLoc(), loop.getLowerBound(), loop.getUpperBound(),
        loop.getStep(), firsts,
        [&](OpBuilder &body, Location, Value index, ValueRange carries) {
          IRMapping mapping;
          mapping.map(loop.getInductionVar(), index);
          mapping.map(loop.getRegionIterArgs(), carries);
          scf::YieldOp::create(body, loc,
                               buildRound(body, loop, step, same, mapping));
        },
        loop.getUnsignedCmp());
    for (auto index :
         llvm::make_early_inc_range(rounds.getOps<linalg::IndexOp>()))
      index->moveBefore(rounds);
    Values lasts;
    for (auto [result, last] :
         llvm::zip(loop.getResults(), rounds.getResults()))
      if (isTensor(result))
        lasts.push_back(last);
    linalg::YieldOp::create(inner, loc, lasts);
  };
  auto sunk =
      GenericOp::create(builder, ValueRange(inits).getTypes(), inputs, inits,
                        maps, step.getIteratorTypesArray(), buildPayload);
  for (auto [result, last] :
       llvm::zip(llvm::make_filter_range(loop.getResults(), isTensor),
                 sunk.getResults()))
    result.replaceAllUsesWith(last);
  loop.erase();
}

void codegen::sinkLoops(Operation *root) {
  root->walk([](scf::ForOp loop) {
    if (GenericOp step = findStep(loop))
      sink(loop, step);
  });
}
