//===- FreeEarly.cpp - Freeing a buffer after its last use ----------------===//
//
// Deallocation frees at the end of a block. A buffer that is freed early is
// reused while it is still in the cache.
//
// UPSTREAM(liveness-of-alias): optimize-allocation-liveness crashes on a buffer
// with an alias outside its block.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "Codegen/Utils/Buffers.h"
#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_FREEEARLYPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;

static void freeEarly(memref::AllocOp alloc,
                      const BufferViewFlowAnalysis &views) {
  Operation *dealloc = findOwnDealloc(alloc), *last = alloc;
  if (!dealloc)
    return;
  for (Value alias : views.resolve(alloc)) {
    for (Operation *user : alias.getUsers()) {
      // An address could be taken for that of the next buffer.
      Operation *inBlock = alloc->getBlock()->findAncestorOpInBlock(*user);
      if (!inBlock || isa<memref::ExtractAlignedPointerAsIndexOp,
                          memref::ExtractStridedMetadataOp>(user))
        return;
      if (user != dealloc && last->isBeforeInBlock(inBlock))
        last = inBlock;
    }
  }
  if (last->isBeforeInBlock(dealloc))
    dealloc->moveAfter(last);
}

namespace {
struct FreeEarly : vmap::codegen::impl::FreeEarlyPassBase<FreeEarly> {
  void runOnOperation() override {
    BufferViewFlowAnalysis views(getOperation());
    SmallVector<memref::AllocOp> allocs;
    getOperation().walk(
        [&](memref::AllocOp alloc) { allocs.push_back(alloc); });
    for (memref::AllocOp alloc : allocs)
      freeEarly(alloc, views);
  }
};
} // namespace
