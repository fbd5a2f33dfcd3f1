//===- OverwriteInputs.cpp - Elementwise ops in place ---------------------===//
//
//   %b = alloc;  generic ins(%a) outs(%b);  dealloc %a;  ...;  dealloc %b
//     ->  generic ins(%a) outs(%a);  ...;  dealloc %a
//
// A chunk then takes less of the cache. On tensors, it is not yet known which
// input is a temporary of the op's own.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "Codegen/Utils/Buffers.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_OVERWRITEINPUTSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;
using linalg::GenericOp;

/// Returns the buffer that `view` is all of.
static Value skipReshapes(Value view) {
  while (isa_and_present<memref::CollapseShapeOp, memref::ExpandShapeOp>(
      view.getDefiningOp()))
    view = view.getDefiningOp()->getOperand(0);
  return view;
}

/// Returns the op that frees `buffer` right after `op`, or null.
static Operation *findDeallocAfter(Operation *op, Value buffer) {
  while (isa<memref::DeallocOp>(op = op->getNextNode()))
    if (op->getOperand(0) == buffer)
      return op;
  return nullptr;
}

/// Returns whether each step of `op` reads no other element of the buffer of
/// `input` than the one that it would write for `init`.
static bool readsInStep(GenericOp op, OpOperand &input, OpOperand &init) {
  AffineMap map = op.getMatchingIndexingMap(&init);
  if (input.get().getType() != init.get().getType() || !map.isPermutation())
    return false;
  auto mayAlias = [&](Value other) {
    while (auto view = other.getDefiningOp<ViewLikeOpInterface>())
      other = view.getViewSource();
    // A branch or a loop could have handed it on.
    bool isOwn =
        other.getDefiningOp<memref::AllocOp>() ||
        other.getDefiningOp<memref::GetGlobalOp>() ||
        (isa<BlockArgument>(other) &&
         isa<FunctionOpInterface>(other.getParentBlock()->getParentOp()));
    return isa<BaseMemRefType>(other.getType()) &&
           (!isOwn || other == skipReshapes(input.get()));
  };
  auto check = [&](Operation *user) {
    return WalkResult(
        success(llvm::all_of(user->getOpOperands(), [&](OpOperand &use) {
          return !mayAlias(use.get()) ||
                 (user == op && op.isDpsInput(&use) &&
                  use.get() == input.get() &&
                  op.getMatchingIndexingMap(&use) == map);
        })));
  };
  return !op->walk(check).wasInterrupted();
}

static void overwriteInput(GenericOp op, OpOperand &init) {
  auto alloc = init.get().getDefiningOp<memref::AllocOp>();
  Operation *lastFree = alloc ? findOwnDealloc(alloc) : nullptr;
  if (!lastFree || alloc->getBlock() != op->getBlock() ||
      op.payloadUsesValueFromOperand(&init) ||
      !llvm::all_of(llvm::make_range(alloc->getIterator(), op->getIterator()),
                    llvm::IsaPred<memref::AllocOp>))
    return;
  for (OpOperand &input : op.getInputsMutable()) {
    Operation *free = findDeallocAfter(op, skipReshapes(input.get()));
    if (!free || !readsInStep(op, input, init))
      continue;
    lastFree->setOperands(free->getOperands());
    free->erase();
    alloc.replaceAllUsesWith(input.get());
    return alloc.erase();
  }
}

namespace {
struct OverwriteInputs
    : vmap::codegen::impl::OverwriteInputsPassBase<OverwriteInputs> {
  void runOnOperation() override {
    SmallVector<GenericOp> ops;
    getOperation().walk([&](GenericOp op) { ops.push_back(op); });
    for (GenericOp op : ops)
      for (OpOperand &init : op.getDpsInitsMutable())
        overwriteInput(op, init);
  }
};
} // namespace
