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

/// Returns the last op in the block of `alloc` that needs it, or null.
static Operation *findLastUse(memref::AllocOp alloc, Operation *dealloc,
                              const BufferViewFlowAnalysis &views) {
  Operation *last = alloc;
  for (Value alias : views.resolve(alloc)) {
    for (Operation *user : alias.getUsers()) {
      // An address could be taken for that of the next buffer.
      Operation *inBlock = alloc->getBlock()->findAncestorOpInBlock(*user);
      if (!inBlock || isa<memref::ExtractAlignedPointerAsIndexOp,
                          memref::ExtractStridedMetadataOp>(user))
        return nullptr;
      if (user != dealloc && last->isBeforeInBlock(inBlock))
        last = inBlock;
    }
  }
  return last;
}

namespace {
struct FreeEarly : vmap::codegen::impl::FreeEarlyPassBase<FreeEarly> {
  void runOnOperation() override {
    BufferViewFlowAnalysis views(getOperation());
    // After each move, isBeforeInBlock would number the block's ops anew.
    SmallVector<std::pair<Operation *, Operation *>> moves;
    getOperation().walk([&](memref::AllocOp alloc) {
      Operation *dealloc = findOwnDealloc(alloc);
      Operation *last = dealloc ? findLastUse(alloc, dealloc, views) : nullptr;
      if (last && last->isBeforeInBlock(dealloc))
        moves.emplace_back(dealloc, last);
    });
    for (auto [dealloc, last] : moves)
      dealloc->moveAfter(last);
  }
};
} // namespace
