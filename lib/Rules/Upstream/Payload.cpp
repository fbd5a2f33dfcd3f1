//===- Payload.cpp - Code for one example in a linalg body ----------------===//

#include "Rules/Upstream/Payload.h"

#include "Analysis/BatchOps.h"
#include "Analysis/Collectives.h"
#include "Rules/Upstream/Upstream.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::vmap;

Operation *vmap::findUnbindableUser(Region &body) {
  Operation *found = nullptr;
  body.walk([&](Operation *op) {
    bool takesWholeTensor =
        !isa<tensor::ExtractOp, tensor::DimOp>(op) &&
        llvm::any_of(op->getOperands(), [](Value operand) {
          return isMapped(operand) && isa<TensorType>(operand.getType());
        });
    if (takesWholeTensor || isCollective(op))
      found = op;
  });
  return found;
}

/// Adds `vector` as an input along `loop`, and returns its element.
static Value addInput(linalg::GenericOp generic, Value vector, int64_t loop) {
  unsigned position = generic.getNumDpsInputs();
  Builder builder(generic);
  AffineMap map =
      AffineMap::get(generic.getNumLoops(), 0, builder.getAffineDimExpr(loop));
  generic.setIndexingMapsAttr(builder.getAffineMapArrayAttr(
      inserting(generic.getIndexingMapsArray(), position, map)));
  generic.getInputsMutable().append(vector);
  return generic.getBody()->insertArgument(
      position, getElementTypeOrSelf(vector), vector.getLoc());
}

// tensor.dim %example, %i  =>  tensor.dim %batched, %i + (%i >= axis)
static void bindDim(tensor::DimOp dim) {
  ImplicitLocOpBuilder builder(dim.getLoc(), dim);
  auto [batched, axis] = getBatched(dim.getSource());
  Value isBehind = builder.createOrFold<arith::CmpIOp>(
      arith::CmpIPredicate::sge, dim.getIndex(),
      arith::ConstantIndexOp::create(builder, *axis));
  Value next = builder.createOrFold<arith::AddIOp>(
      dim.getIndex(), arith::ConstantIndexOp::create(builder, 1));
  dim->setOperands({batched, builder.createOrFold<arith::SelectOp>(
                                 isBehind, next, dim.getIndex())});
}

void vmap::bindCaptures(linalg::GenericOp generic, int64_t batchLoop) {
  SmallVector<OpOperand *> uses;
  visitUsedValuesDefinedAbove(generic->getRegions(), [&](OpOperand *use) {
    if (isMapped(use->get()) && !isa<TensorType>(use->get().getType()))
      uses.push_back(use);
  });
  DenseMap<Value, Value> elements;
  for (OpOperand *use : uses) {
    Value &element = elements[use->get()];
    if (!element)
      element = addInput(generic, getBatched(use->get()).value, batchLoop);
    use->set(element);
  }

  Value example;
  generic.getBody()->walk([&](Operation *op) {
    if (!isa<tensor::ExtractOp, tensor::DimOp>(op) ||
        !isMapped(op->getOperand(0)))
      return;
    if (auto dim = dyn_cast<tensor::DimOp>(op))
      return bindDim(dim);
    if (!example) {
      auto builder = OpBuilder::atBlockBegin(generic.getBody());
      example = linalg::IndexOp::create(builder, generic.getLoc(), batchLoop);
    }
    auto [batched, axis] = getBatched(op->getOperand(0));
    op->setOperand(0, batched);
    op->insertOperands(1 + *axis, example);
  });
}

ResultRange vmap::buildParallel(
    Batcher &batcher, ArrayRef<OpFoldResult> sizes, int64_t batchLoop,
    TypeRange elementTypes, ValueRange inputs, ArrayRef<AffineMap> inputMaps,
    function_ref<SmallVector<Value>(ImplicitLocOpBuilder &, ValueRange)>
        buildBody) {
  SmallVector<Value> inits;
  for (Type type : elementTypes)
    inits.push_back(tensor::EmptyOp::create(batcher, sizes, type));
  SmallVector<AffineMap> maps(inputMaps);
  maps.append(inits.size(), batcher.getMultiDimIdentityMap(sizes.size()));

  auto generic = linalg::GenericOp::create(
      batcher, ValueRange(inits).getTypes(), inputs, inits, maps,
      SmallVector(sizes.size(), utils::IteratorType::parallel),
      [&](OpBuilder &nested, Location loc, ValueRange elements) {
        ImplicitLocOpBuilder builder(loc, nested);
        linalg::YieldOp::create(
            builder, buildBody(builder, elements.take_front(inputs.size())));
      });
  bindCaptures(generic, batchLoop);
  return generic.getResults();
}

Value vmap::generateBatch(Batcher &batcher, ArrayRef<OpFoldResult> sizes,
                          Type elementType, ElementFn getElement) {
  auto buildBody = [&](ImplicitLocOpBuilder &builder, ValueRange) {
    SmallVector<Value> indices;
    for (size_t loop : llvm::seq(sizes.size() + 1))
      indices.push_back(linalg::IndexOp::create(builder, loop));
    return SmallVector<Value>{
        getElement(builder, indices.front(), ValueRange(indices).drop_front())};
  };
  return buildParallel(batcher, inserting(sizes, 0, batcher.getBatchSize()),
                       /*batchLoop=*/0, elementType, {}, {}, buildBody)
      .front();
}
