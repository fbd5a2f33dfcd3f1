//===- LoopNest.cpp - A structured op as loops with strides ---------------===//

#include "Codegen/Nest/LoopNest.h"
#include "Analysis/Products.h"
#include "Codegen/Target/CostModel.h"
#include "VmapDialect/IR/Schedule.h"

#include "mlir/Analysis/FlatLinearValueConstraints.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns the step that each loop takes through a buffer with `strides`, and
/// then the offset of the first element that is visited.
static FailureOr<SmallVector<OpFoldResult>>
buildSteps(ImplicitLocOpBuilder &builder, AffineMap map,
           ArrayRef<OpFoldResult> strides) {
  SmallVector<AffineExpr> sums(map.getNumDims() + 1,
                               builder.getAffineConstantExpr(0));
  for (auto [axis, expr] : llvm::enumerate(map.getResults())) {
    // The coefficient of each dimension, and then the constant. A division
    // would add a term of its own.
    SmallVector<int64_t> terms;
    if (failed(getFlattenedAffineExpr(expr, map.getNumDims(),
                                      map.getNumSymbols(), &terms)) ||
        terms.size() != sums.size())
      return failure();
    for (auto [sum, term] : llvm::zip(sums, terms))
      sum = sum + builder.getAffineSymbolExpr(axis) * term;
  }
  return llvm::map_to_vector(sums, [&](AffineExpr sum) {
    return affine::makeComposedFoldedAffineApply(
        builder, builder.getLoc(), AffineMap::get(0, strides.size(), sum),
        strides);
  });
}

/// Prefers an operand whose type knows the extent.
static OpFoldResult buildExtent(ImplicitLocOpBuilder &builder,
                                linalg::LinalgOp op, unsigned dim) {
  SmallVector<std::pair<Value, unsigned>> axes;
  for (OpOperand &operand : op->getOpOperands())
    if (std::optional<unsigned> axis =
            op.getMatchingIndexingMap(&operand).getResultPosition(
                builder.getAffineDimExpr(dim)))
      axes.emplace_back(operand.get(), *axis);
  for (auto [operand, axis] : axes)
    if (auto type = cast<MemRefType>(operand.getType());
        !type.isDynamicDim(axis))
      return builder.getIndexAttr(type.getDimSize(axis));
  return memref::getMixedSize(builder, builder.getLoc(), axes.front().first,
                              axes.front().second);
}

static bool onlyReadsAndAsserts(Block &body) {
  WalkResult result = body.walk([](Operation *op) {
    return WalkResult(
        success(isa<memref::LoadOp, cf::AssertOp>(op) ||
                op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
                isMemoryEffectFree(op)));
  });
  return !result.wasInterrupted();
}

/// Returns whether nothing in `body` would change if index `outer` were one
/// less and index `inner` were `extent` more, since they only add up to
/// addresses.
static bool areInterchangeable(Block &body, unsigned outer, unsigned inner,
                               int64_t extent) {
  DenseMap<Value, double> changes;
  auto absorbs = [&](Operation *op) {
    if (auto index = dyn_cast<linalg::IndexOp>(op)) {
      changes[index] =
          index.getDim() == inner ? extent : -(index.getDim() == outer);
    } else if (auto sum = dyn_cast<arith::AddIOp>(op)) {
      double change =
          changes.lookup(sum.getLhs()) + changes.lookup(sum.getRhs());
      changes[sum] = change;
    } else if (auto load = dyn_cast<memref::LoadOp>(op);
               load && load.getMemRefType().isStrided()) {
      double moved = 0;
      for (auto [index, stride] :
           llvm::zip(load.getIndices(),
                     load.getMemRefType().getStridesAndOffset().first))
        if (double change = changes.lookup(index))
          moved += change * cost::estimateCount(stride, NAN);
      return moved == 0;
    } else {
      return llvm::none_of(op->getOperands(), [&](Value operand) {
        return changes.lookup(operand);
      });
    }
    return true;
  };
  return !body.walk([&](Operation *op) {
                return WalkResult(success(absorbs(op)));
              })
              .wasInterrupted();
}

/// Makes one loop of each two that together take even steps. If `body` reads
/// their indices, the inner one then counts all steps.
static void mergeContiguous(SmallVector<Loop> &loops, Block &body,
                            ImplicitLocOpBuilder &builder) {
  auto continues = [&](const Loop &outer, const Loop &inner) {
    std::optional<int64_t> extent = getConstantIntValue(inner.extent);
    if (!extent || outer.isReduction != inner.isReduction)
      return false;
    if ((outer.indexedDim || inner.indexedDim) &&
        !(outer.indexedDim && inner.indexedDim &&
          isa<Attribute>(outer.extent) &&
          areInterchangeable(body, *outer.indexedDim, *inner.indexedDim,
                             *extent)))
      return false;
    return llvm::all_of_zip(
        outer.strides, inner.strides,
        [&](OpFoldResult big, OpFoldResult small) {
          std::optional<int64_t> step = getConstantIntValue(small);
          return step && isConstantIntValue(big, *step * *extent);
        });
  };
  for (size_t inner = loops.size(); inner-- > 1;) {
    Loop &outer = loops[inner - 1];
    if (!continues(outer, loops[inner]))
      continue;
    outer.extent = affine::makeComposedFoldedAffineApply(
        builder, builder.getLoc(),
        builder.getAffineSymbolExpr(0) * loops[inner].getExtentOr(0),
        {outer.extent});
    outer.strides = loops[inner].strides;
    outer.indexedDim = loops[inner].indexedDim;
    loops.erase(loops.begin() + inner);
  }
}

/// Returns the dimensions of `op` in the order of LoopNest::loops.
static SmallVector<unsigned> orderDims(linalg::LinalgOp op) {
  SetVector<unsigned> dims;
  for (AffineExpr expr :
       op.getMatchingIndexingMap(op.getDpsInitOperand(0)).getResults())
    if (auto dim = dyn_cast<AffineDimExpr>(expr))
      dims.insert(dim.getPosition());
  dims.insert_range(llvm::seq(op.getNumLoops()));
  return SmallVector<unsigned>(dims.getArrayRef());
}

FailureOr<LoopNest> LoopNest::get(ImplicitLocOpBuilder &builder,
                                  linalg::LinalgOp op) {
  if (!op.hasPureBufferSemantics() || op.getNumDpsInits() == 0 ||
      !onlyReadsAndAsserts(*op.getBlock()))
    return failure();

  LoopNest nest;
  nest.op = op;
  nest.initialValues.resize(op.getNumDpsInits());
  SmallVector<Loop> byDim(op.getNumLoops());
  for (OpOperand &operand : op->getOpOperands()) {
    SmallVector<OpFoldResult> steps(byDim.size() + 1, builder.getIndexAttr(0));
    Value &buffer = nest.buffers.emplace_back();
    auto type = dyn_cast<MemRefType>(operand.get().getType());
    if (type ? !type.isStrided() : isa<ShapedType>(operand.get().getType()))
      return failure();
    if (type &&
        (op.isDpsInit(&operand) || op.payloadUsesValueFromOperand(&operand))) {
      FlatBuffer flat(builder, operand.get());
      FailureOr<SmallVector<OpFoldResult>> linear = buildSteps(
          builder, op.getMatchingIndexingMap(&operand), flat.strides);
      if (failed(linear))
        return failure();
      steps = *linear;
      buffer = flat.elements;
    }
    nest.origins.push_back(getValueOrCreateConstantIndexOp(
        builder, builder.getLoc(), steps.pop_back_val()));
    for (auto [loop, step] : llvm::zip(byDim, steps))
      loop.strides.push_back(step);
  }
  for (auto index : op.getBlock()->getOps<linalg::IndexOp>())
    byDim[index.getDim()].indexedDim = index.getDim();

  // The maps say which loops are independent. Iterator types are only a claim.
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  ArrayRef<AffineMap> outputs = ArrayRef(maps).take_back(op.getNumDpsInits());
  for (unsigned dim : orderDims(op)) {
    Loop &loop = byDim[dim];
    loop.extent = buildExtent(builder, op, dim);
    if (isOneInteger(loop.extent))
      continue;
    loop.isReduction = llvm::none_of(
        outputs, [&](AffineMap map) { return map.isFunctionOfDim(dim); });
    if (!loop.isReduction && !llvm::all_of(outputs, [&](AffineMap map) {
          return map.getResultPosition(builder.getAffineDimExpr(dim));
        }))
      return failure();
    nest.loops.push_back(loop);
  }
  mergeContiguous(nest.loops, *op.getBlock(), builder);
  if (!nest.loops.empty() && nest.loops.back().isReduction)
    llvm::for_each(nest.getCombiners(), prepareToReorder);
  return nest;
}

Point vmap::codegen::advance(ImplicitLocOpBuilder &builder, Point point,
                             const Loop &loop, Value steps) {
  auto add = [&](Value &position, Value distance) {
    position = builder.createOrFold<arith::AddIOp>(position, distance);
  };
  for (auto [offset, stride] : llvm::zip(point.offsets, loop.strides))
    add(offset, builder.createOrFold<arith::MulIOp>(
                    steps, getValueOrCreateConstantIndexOp(
                               builder, builder.getLoc(), stride)));
  if (loop.indexedDim)
    if (auto [index, isNew] =
            point.indices.try_emplace(*loop.indexedDim, steps);
        !isNew)
      add(index->second, steps);
  return point;
}

Point LoopNest::getOrigin() const {
  Point point;
  point.offsets = origins;
  return point;
}

SmallVector<Value> LoopNest::buildBody(ImplicitLocOpBuilder &builder,
                                       const Point &point,
                                       ValueRange outputs) const {
  Block &body = *op.getBlock();
  IRMapping mapping;
  for (int64_t input : llvm::seq(op.getNumDpsInputs()))
    mapping.map(body.getArgument(input),
                buffers[input] ? memref::LoadOp::create(builder, buffers[input],
                                                        point.offsets[input])
                               : op->getOperand(input));
  mapping.map(op.getRegionOutputArgs(), outputs);
  for (Operation &nested : body.without_terminator()) {
    auto index = dyn_cast<linalg::IndexOp>(nested);
    if (!index) {
      builder.clone(nested, mapping);
      continue;
    }
    Value position = point.indices.lookup(index.getDim());
    mapping.map(index.getResult(),
                position ? position
                         : arith::ConstantIndexOp::create(builder, 0));
  }
  return llvm::map_to_vector(
      body.getTerminator()->getOperands(),
      [&](Value value) { return mapping.lookupOrDefault(value); });
}

SmallVector<Value> LoopNest::loadOutputs(ImplicitLocOpBuilder &builder,
                                         const Point &point) const {
  SmallVector<Value> outputs = initialValues;
  for (auto [output, operand] : llvm::zip(
           outputs, llvm::seq<size_t>(op.getNumDpsInputs(), buffers.size())))
    if (!output)
      output = memref::LoadOp::create(builder, buffers[operand],
                                      point.offsets[operand]);
  return outputs;
}

void LoopNest::storeOutputs(ImplicitLocOpBuilder &builder, const Point &point,
                            ValueRange outputs) const {
  for (auto [output, operand] : llvm::zip(
           outputs, llvm::seq<size_t>(op.getNumDpsInputs(), buffers.size())))
    memref::StoreOp::create(builder, output, buffers[operand],
                            point.offsets[operand]);
}

SmallVector<Operation *> LoopNest::getCombiners() const {
  SmallVector<Operation *> combiners;
  for (auto [output, updated] :
       llvm::zip(op.getRegionOutputArgs(), op.getBlock()->back().getOperands()))
    combiners.push_back(matchCombiner(output, updated));
  if (llvm::is_contained(combiners, nullptr))
    combiners.clear();
  return combiners;
}

bool LoopNest::isTunedProduct() const {
  std::optional<Product> product =
      op->hasAttr(kTunedAttrName) ? matchProduct(op) : std::nullopt;
  return product && isa<Float32Type, Float64Type>(product->accumulator) &&
         ((!product->extensions[0] && !product->extensions[1]) ||
          (product->hasHalfInputs() && Target::of(op).isGPU()));
}

/// Returns the fill that gives the reduction `op` its only output, if the two
/// are neighbours and `op` writes all that the fill does.
static linalg::FillOp findInitialFill(linalg::LinalgOp op) {
  auto fill = dyn_cast_if_present<linalg::FillOp>(op->getPrevNode());
  if (!fill || op.getNumDpsInits() != 1 || op.getNumReductionLoops() == 0)
    return nullptr;
  OpOperand *output = op.getDpsInitOperand(0);
  if (fill.output() != output->get() ||
      fill.value().getType() != getElementTypeOrSelf(output->get()) ||
      llvm::is_contained(op.getDpsInputs(), output->get()) ||
      !op.getMatchingIndexingMap(output).isProjectedPermutation())
    return nullptr;
  return fill;
}

SmallVector<linalg::LinalgOp> vmap::codegen::replaceNests(
    SmallVector<linalg::LinalgOp> ops,
    function_ref<void(ImplicitLocOpBuilder &, const LoopNest &)> lower) {
  SmallVector<linalg::LinalgOp> others;
  // Backwards, so that a reduction comes before the fill that it absorbs.
  while (!ops.empty()) {
    linalg::LinalgOp op = ops.pop_back_val();
    linalg::FillOp fill = findInitialFill(op);
    ImplicitLocOpBuilder builder(op.getLoc(), op);
    FailureOr<LoopNest> nest = LoopNest::get(builder, op);
    if (failed(nest)) {
      others.push_back(op);
      continue;
    }
    if (fill)
      nest->initialValues.front() = fill.value();
    lower(builder, *nest);
    op->erase();
    if (fill)
      ops.pop_back_val()->erase();
  }
  return others;
}
