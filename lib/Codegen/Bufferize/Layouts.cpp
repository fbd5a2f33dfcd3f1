//===- Layouts.cpp - The layouts of buffers that meet ---------------------===//

#include "Codegen/Bufferize/Layouts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::bufferization;
using namespace mlir::vmap::codegen;

static ToBufferOp pin(Value tensor, OneShotAnalysisState &analysis) {
  ImplicitLocOpBuilder builder(tensor.getLoc(), tensor.getContext());
  builder.setInsertionPointAfterValue(tensor);
  auto type = cast<TensorType>(tensor.getType());
  auto buffer =
      ToBufferOp::create(builder, getMemRefTypeWithStaticIdentityLayout(type),
                         tensor, /*read_only=*/true);
  Value same = ToTensorOp::create(builder, type, buffer, /*restrict=*/true,
                                  /*writable=*/true);
  tensor.replaceAllUsesExcept(same, buffer);
  analysis.bufferizeInPlace(buffer.getTensorMutable());
  analysis.createAliasInfoEntry(same);
  analysis.unionAliasSets(tensor, same);
  analysis.unionEquivalenceClasses(tensor, same);
  return buffer;
}

LayoutPins::LayoutPins(Operation *root, OneShotAnalysisState &analysis) {
  SmallVector<Value> meetings;
  root->walk([&](Operation *op, const WalkStage &stage) {
    if (stage.isBeforeAllRegions() && isa<scf::ForOp, scf::WhileOp>(op))
      llvm::append_range(meetings, op->getRegion(0).getArguments());
    if (stage.isAfterAllRegions() &&
        isa<scf::ForOp, scf::IfOp, arith::SelectOp>(op))
      llvm::append_range(meetings, op->getResults());
  });
  for (Value value : meetings)
    if (isa<TensorType>(value.getType()))
      pins.push_back(pin(value, analysis));
}

/// Returns the value that a carry starts with, and any other value as it is.
static Value getStart(Value tensor) {
  auto carry = dyn_cast<BlockArgument>(tensor);
  return carry ? cast<LoopLikeOpInterface>(carry.getOwner()->getParentOp())
                     .getTiedLoopInit(carry)
                     ->get()
               : tensor;
}

LogicalResult LayoutPins::infer(const BufferizationOptions &options,
                                const BufferizationState &state) {
  // A carry is first taken to keep the layout that it starts with.
  for (ToBufferOp pin : pins) {
    FailureOr<BufferLikeType> type =
        getBufferType(getStart(pin.getTensor()), options, state);
    if (failed(type))
      return failure();
    pin.getResult().setType(*type);
  }
  // A wrong guess gives way to the layout that fits all, so this ends.
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (ToBufferOp pin : pins) {
      FailureOr<BufferLikeType> type =
          getBufferType(pin.getTensor(), options, state);
      if (failed(type))
        return failure();
      auto any = cast<BufferLikeType>(getMemRefTypeWithFullyDynamicLayout(
          cast<TensorType>(pin.getTensor().getType()),
          cast<BaseMemRefType>(*type).getMemorySpace()));
      if (llvm::is_contained({*type, any}, pin.getType()))
        continue;
      pin.getResult().setType(any);
      hasChanged = true;
    }
  }
  return success();
}
