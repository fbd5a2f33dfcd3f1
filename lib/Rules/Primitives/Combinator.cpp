//===- Combinator.cpp - Rules for primitives that take a body -------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/CombinatorOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::vmap;

/// Reads the example at `index` of what stands behind the mapped `value`.
static Value readExample(ImplicitLocOpBuilder &builder, Value value,
                         Value index) {
  auto [batched, axis] = getBatched(value);
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (!type)
    return tensor::ExtractOp::create(builder, batched, index);
  Sizes sizes = getSizes(builder, batched);
  Sizes offsets(sizes.size(), builder.getIndexAttr(0));
  offsets[*axis] = index;
  sizes[*axis] = builder.getIndexAttr(1);
  Value slice = tensor::ExtractSliceOp::create(
      builder, batched, offsets, sizes,
      Sizes(sizes.size(), builder.getIndexAttr(1)));
  return castTo(builder, dropUnitAxes(builder, slice, *axis), type);
}

/// Makes `body` read the mapped values that it captures at `index`.
static void bindCaptures(Region &body, Value index) {
  SetVector<Value> captures;
  getUsedValuesDefinedAbove(body, captures);
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(index.getLoc(), &body.front());
  for (Value capture : llvm::make_filter_range(captures, isMapped)) {
    auto [batched, axis] = getBatched(capture);
    // An element needs no slice, which SIMD lanes could not hold.
    for (Operation *user : llvm::to_vector(capture.getUsers())) {
      if (!isa<tensor::ExtractOp>(user) || user->getOperand(0) != capture ||
          !body.isAncestor(user->getParentRegion()))
        continue;
      user->setOperand(0, batched);
      user->insertOperands(1 + *axis, index);
    }
    replaceAllUsesInRegionWith(capture, readExample(builder, capture, index),
                               body);
  }
}

// vmap.scan %x { ^bb0(%a, %b): USE %scale }
//   =>  vmap.scan %xs {batch_rank = 1} { ^bb0(%a, %b, %i): USE %scales[%i] }
template <typename OpT>
static LogicalResult batchWithBody(OpT op, Batcher &batcher) {
  SmallVector<Value> operands;
  for (Value operand : op->getOperands()) {
    // If only the body is mapped, one operand has to give the batch its size.
    bool givesSize =
        operands.empty() && llvm::none_of(op->getOperands(), isMapped);
    operands.push_back(givesSize ? batcher.moveTo(operand, 0)
                                 : batcher.alignTo(operand, 0));
  }
  ResultRange results = batcher.rebuild(operands, [&](Operation *batched) {
    cast<OpT>(batched).setBatchRank(op.getBatchRank() + 1);
  });
  Region &body = results.front().getOwner()->getRegion(0);
  bindCaptures(body,
               body.insertArgument(body.getNumArguments() - op.getBatchRank(),
                                   batcher.getIndexType(), op.getLoc()));
  return batcher.replace(results, 0);
}

void vmap::populateCombinatorRules(RewritePatternSet &patterns) {
  addRule(patterns, batchWithBody<SortOp>);
  addRule(patterns, batchWithBody<ScanOp>);
  addRule(patterns, batchWithBody<ScatterWindowsOp>);
  addRule<GatherWindowsOp>(patterns, batchNatively);
}
