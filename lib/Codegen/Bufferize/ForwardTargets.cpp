//===- ForwardTargets.cpp - Compute where the copy would go ---------------===//
//
//   %t = alloc;  ...;  copy %t, %y[%i]  ->  %t = view of %y[%i];  ...
//
// On tensors, only what starts from an empty one can be built in place. This
// is for what comes out of a branch, or starts as a copy.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Hazards.h"
#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Buffers.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_FORWARDTARGETSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static bool isDense(MemRefType type) {
  return type.getNumContiguousTrailingDims() == type.getRank();
}

/// Returns whether `index` is a constant once short loops are unrolled.
static bool becomesConstant(Value index) {
  if (scf::ForOp loop = scf::getForInductionVarOwner(index))
    return loop.getStaticTripCount() &&
           cost::estimateRounds(loop) <= cost::kMaxUnrolledSteps;
  return matchPattern(index, m_Constant());
}

/// A small buffer will lie on the stack, and then in registers, unless a store
/// picks its element at run time. The copy would have to wait for such a store.
static bool staysInRegisters(memref::AllocOp alloc) {
  return alloc.getType().hasStaticShape() &&
         alloc.getType().getNumElements() <= cost::kMaxSmallElements &&
         llvm::all_of(alloc->getUsers(), [](Operation *user) {
           auto store = dyn_cast<memref::StoreOp>(user);
           return !store || llvm::all_of(store.getIndices(), becomesConstant);
         });
}

namespace {
struct ForwardTargets : codegen::impl::ForwardTargetsPassBase<ForwardTargets> {
  void runOnOperation() override;
  bool canForward(memref::CopyOp copy, ArrayRef<memref::AllocOp> allocs,
                  const BufferViewFlowAnalysis &views);
};
} // namespace

bool ForwardTargets::canForward(memref::CopyOp copy,
                                ArrayRef<memref::AllocOp> allocs,
                                const BufferViewFlowAnalysis &views) {
  auto target = copy.getTarget().getDefiningOp<memref::SubViewOp>();
  Block *block = copy->getBlock();
  Operation *start = block->findAncestorOpInBlock(*allocs.front());
  auto isKnownAtStart = [&](Value value) {
    return getAnalysis<DominanceInfo>().properlyDominates(value, start);
  };
  if (!target || !target.hasUnitStride() || !isDense(target.getType()) ||
      !isKnownAtStart(target.getSource()) ||
      !llvm::all_of(target.getOffsets(), isKnownAtStart))
    return false;

  Value whole = target;
  while (auto view = whole.getDefiningOp<ViewLikeOpInterface>())
    whole = view.getViewSource();
  // Returns whether some access to `buffer` is an op of the block that passes
  // `test`, or is in such an op. Null stands for the ops elsewhere.
  auto isAccessed = [&](Value buffer, function_ref<bool(Operation *)> test) {
    return llvm::any_of(views.resolve(buffer), [&](Value alias) {
      return llvm::any_of(alias.getUsers(), [&](Operation *user) {
        return !isa<memref::DimOp, ViewLikeOpInterface>(user) &&
               test(block->findAncestorOpInBlock(*user));
      });
    });
  };
  auto isOnTheWay = [&](Operation *op) {
    return op && !op->isBeforeInBlock(start) && op->isBeforeInBlock(copy);
  };
  if (!whole.getDefiningOp<memref::AllocOp>() || isAccessed(whole, isOnTheWay))
    return false;
  for (memref::AllocOp alloc : allocs)
    if (alloc->hasAttr(kScratchAttrName) ||
        (alloc == start && staysInRegisters(alloc)) ||
        llvm::any_of(alloc->getUsers(), llvm::IsaPred<memref::DeallocOp>) ||
        isAccessed(alloc, [&](Operation *op) {
          return op != copy && !isOnTheWay(op);
        }))
      return false;
  // An assertion may be what keeps the copy within its target.
  return llvm::none_of(
      llvm::make_range(start->getIterator(), copy->getIterator()),
      [](Operation &op) { return mayFail(&op); });
}

static void forward(memref::CopyOp copy, ArrayRef<memref::AllocOp> allocs) {
  for (memref::AllocOp alloc : allocs) {
    ImplicitLocOpBuilder builder(alloc.getLoc(), alloc);
    // Only its address is wanted, and its sizes may come later.
    Value zero = arith::ConstantIndexOp::create(builder, 0);
    auto place = cast<memref::SubViewOp>(
        builder.clone(*copy.getTarget().getDefiningOp()));
    for (OpOperand &size : place.getSizesMutable())
      size.set(zero);
    alloc.replaceAllUsesWith(
        buildView(builder, buildPointer(builder, place, zero), alloc.getType(),
                  alloc.getDynamicSizes()));
    alloc.erase();
  }
  copy.erase();
}

void ForwardTargets::runOnOperation() {
  if (Target::of(getOperation()).isGPU())
    return;
  // The analysis does not see through an address, so it is asked first.
  BufferViewFlowAnalysis views(getOperation());
  SmallVector<std::pair<memref::CopyOp, SmallVector<memref::AllocOp>>> found;
  getOperation().walk([&](memref::CopyOp copy) {
    SmallVector<memref::AllocOp> allocs;
    if (findAllocations(copy.getSourceMutable(), allocs) &&
        canForward(copy, allocs, views))
      found.emplace_back(copy, allocs);
  });
  for (auto &[copy, allocs] : found)
    forward(copy, allocs);
}
