//===- Func.cpp - The rule for calls --------------------------------------===//

#include "IR/BatchTypes.h"
#include "Rules/Upstream/Upstream.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

/// Replaces `call` with one to `target`, whose arguments have the batch on
/// `axes`.
static LogicalResult replaceCall(func::CallOp call, Batcher &batcher,
                                 BatchedFunction target,
                                 ArrayRef<BatchAxis> axes) {
  SmallVector<Value> operands;
  for (auto [operand, axis, type] : llvm::zip_equal(
           call.getOperands(), axes, target.function.getArgumentTypes()))
    operands.push_back(
        axis ? castTo(batcher, batcher.moveTo(operand, *axis), type) : operand);
  auto batched = func::CallOp::create(batcher, target.function, operands);

  SmallVector<Batched> results;
  for (auto [result, axis] :
       llvm::zip_equal(batched.getResults(), target.resultAxes))
    results.push_back({result, axis});
  return batcher.replace(results);
}

/// Reads off the signature of a custom rule which values it takes as batched,
/// on axis 0. Fails if a type is neither that of an example nor of a batch.
static FailureOr<SmallVector<BatchAxis>> matchTypes(TypeRange examples,
                                                    TypeRange declared) {
  if (examples.size() != declared.size())
    return failure();
  SmallVector<BatchAxis> axes;
  for (auto [example, type] : llvm::zip_equal(examples, declared)) {
    auto batched = dyn_cast<RankedTensorType>(type);
    if (type == example)
      axes.emplace_back();
    else if (isStackableType(example) && batched && batched.getRank() > 0 &&
             batched == getBatchedType(example, 0, batched.getDimSize(0)))
      axes.emplace_back(0);
    else
      return failure();
  }
  return axes;
}

/// Returns whether `rule` takes every mapped operand of `call` as batched, and
/// at this batch size.
static bool suits(func::FuncOp rule, func::CallOp call,
                  ArrayRef<BatchAxis> argumentAxes,
                  ArrayRef<BatchAxis> resultAxes, int64_t batchSize) {
  for (auto [operand, axis] : llvm::zip(call.getOperands(), argumentAxes))
    if (isMapped(operand) && !axis)
      return false;
  auto takesBatchSize = [&](TypeRange types, ArrayRef<BatchAxis> axes) {
    return llvm::all_of(llvm::zip(types, axes), [&](auto entry) {
      auto [type, axis] = entry;
      return !axis || llvm::is_contained({ShapedType::kDynamic, batchSize},
                                         getExampleShape(type).front());
    });
  };
  return takesBatchSize(rule.getArgumentTypes(), argumentAxes) &&
         takesBatchSize(rule.getResultTypes(), resultAxes);
}

// func.call @f(%x, %shared)  =>  func.call @f_batched(%xs, %shared)
static LogicalResult batchCall(func::CallOp call, Batcher &batcher,
                               RegionBatcher &regions) {
  func::FuncOp callee = regions.lookUp(call, call.getCalleeAttr());
  auto name = callee->getAttrOfType<FlatSymbolRefAttr>(
      VmapDialect::BatchedByAttrHelper::getNameStr());
  func::FuncOp rule = name ? regions.lookUp(callee, name) : nullptr;
  if (name && !rule)
    return batcher.refuse("calls @" + callee.getSymName() +
                          ", whose vmap.batched_by names @" + name.getValue() +
                          ", but there is no such function");

  // A custom rule may itself be written as a map over the function.
  if (rule && !rule->isAncestor(call)) {
    auto axes = matchTypes(callee.getArgumentTypes(), rule.getArgumentTypes());
    auto resultAxes =
        matchTypes(callee.getResultTypes(), rule.getResultTypes());
    if (failed(axes) || failed(resultAxes))
      return batcher.refuse(
          "cannot use @" + rule.getSymName() + " as the batched @" +
          callee.getSymName() +
          ": each of its arguments and results must have the same type, or "
          "one more axis in front");
    if (suits(rule, call, *axes, *resultAxes, getStaticBatchSize(batcher)))
      return replaceCall(call, batcher, {rule, *resultAxes}, *axes);
    if (callee.isExternal())
      return batcher.decline("@" + rule.getSymName() +
                             " takes a mapped operand as shared, or another "
                             "batch size");
  }

  SmallVector<BatchAxis> axes = llvm::map_to_vector(
      call.getOperands(), [](Value value) { return getBatched(value).axis; });
  FailureOr<BatchedFunction> batched =
      regions.batchFunction(callee, axes, batcher);
  if (failed(batched))
    return failure();
  return replaceCall(call, batcher, *batched, axes);
}

void vmap::populateFuncRules(RewritePatternSet &patterns,
                             RegionBatcher &regions) {
  addRule<func::CallOp>(patterns, [&](Operation *op, Batcher &batcher) {
    return batchCall(cast<func::CallOp>(op), batcher, regions);
  });
}
