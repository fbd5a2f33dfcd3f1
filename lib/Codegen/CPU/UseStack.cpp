//===- UseStack.cpp - Small temporaries on the stack ----------------------===//
//
// UPSTREAM(alloca-in-loop): promote-buffers-to-stack leaves an `alloca` where
// the `alloc` was, so that one in a loop takes more stack in each round.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Buffers.h"
#include "VmapDialect/IR/Schedule.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_USESTACKPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;

static void useStack(FunctionOpInterface function) {
  // A function that calls may be recursive, and needs a small frame.
  SmallVector<memref::AllocOp> allocs;
  WalkResult walk = function.walk([&](Operation *op) {
    if (auto alloc = dyn_cast<memref::AllocOp>(op))
      allocs.push_back(alloc);
    return WalkResult(failure(isa<func::CallOp>(op)));
  });
  if (walk.wasInterrupted())
    return;

  int64_t frameBytes = 0;
  for (memref::AllocOp alloc : allocs) {
    MemRefType type = alloc.getType();
    Operation *dealloc = findOwnDealloc(alloc);
    if (!dealloc || alloc->getNumOperands() > 0 ||
        !isLaneType(type.getElementType()))
      continue;
    int64_t bytes =
        type.getNumElements() * (getLaneBits(type.getElementType()) / 8);
    int64_t most = alloc->hasAttr(vmap::kScratchAttrName)
                       ? cost::kMaxStagedBytes
                       : cost::kMaxStackBufferBytes;
    if (bytes > most || frameBytes + bytes > cost::kMaxStackFrameBytes)
      continue;
    frameBytes += bytes;
    auto builder = OpBuilder::atBlockBegin(&function.front());
    dealloc->erase();
    alloc->replaceAllUsesWith(memref::AllocaOp::create(
        builder, alloc.getLoc(), type, alloc.getAlignmentAttr()));
    alloc.erase();
  }
}

namespace {
struct UseStack : vmap::codegen::impl::UseStackPassBase<UseStack> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      useStack(function);
  }
};
} // namespace
