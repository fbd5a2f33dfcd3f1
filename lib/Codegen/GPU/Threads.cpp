//===- Threads.cpp - Loops and branches inside a kernel -------------------===//

#include "Codegen/GPU/Threads.h"
#include "Codegen/GPU/Launch.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Buffers.h"
#include "Codegen/Utils/Loops.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns whether `call` only computes, and ends without recursion.
static bool isPureCall(func::CallOp call, SymbolTable &symbols, int depth = 0) {
  constexpr int maxDepth = 8;
  auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
  if (!callee || callee.isDeclaration() || depth == maxDepth)
    return false;
  return !callee.getBody()
              .walk([&](Operation *op) {
                if (auto nested = dyn_cast<func::CallOp>(op))
                  return WalkResult(
                      success(isPureCall(nested, symbols, depth + 1)));
                return WalkResult(success(
                    !isa<memref::GetGlobalOp>(op) &&
                    (op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
                     isMemoryEffectFree(op))));
              })
              .wasInterrupted();
}

/// A thread cannot allocate. So a buffer has to be freed where it was made, and
/// the host has to know its size.
static bool canReserve(memref::AllocOp alloc, Operation *root) {
  return findOwnDealloc(alloc) && alloc.getType().getLayout().isIdentity() &&
         llvm::none_of(alloc->getOperands(), [&](Value size) {
           return root->isAncestor(size.getParentRegion()->getParentOp());
         });
}

static bool canRunInThread(Operation *root, SymbolTable &symbols) {
  auto canRun = [&](Operation *op) {
    if (auto alloc = dyn_cast<memref::AllocOp>(op))
      return canReserve(alloc, root);
    if (isa<memref::DeallocOp>(op)) {
      auto alloc = op->getOperand(0).getDefiningOp<memref::AllocOp>();
      return alloc && root->isAncestor(alloc) && findOwnDealloc(alloc) == op;
    }
    if (auto call = dyn_cast<func::CallOp>(op))
      return isPureCall(call, symbols);
    return !isa<CallOpInterface, vector::PrintOp, memref::AllocaOp>(op);
  };
  return !root->walk([&](Operation *op) {
                return WalkResult(success(canRun(op)));
              })
              .wasInterrupted();
}

/// Returns the most steps that a parallel op inside `root` takes, or infinity
/// if only the run can tell.
static double findLargestParallelOp(Operation *root) {
  constexpr double unknown = std::numeric_limits<double>::infinity();
  double largest = 0;
  root->walk([&](Operation *op) {
    double steps = op != root && isa<scf::ForallOp>(op) ? unknown : 1;
    if (auto structured = dyn_cast<linalg::LinalgOp>(op);
        structured && op != root)
      for (int64_t extent : structured.getStaticLoopRanges())
        steps *= ShapedType::isStatic(extent) ? std::max<int64_t>(extent, 1)
                                              : unknown;
    largest = std::max(largest, steps);
  });
  return largest;
}

/// Gives each of the `count` items that `kernel` runs its own part of the
/// buffers that it allocates.
static void reserveBuffers(gpu::LaunchOp kernel, Value count, Value item) {
  kernel.walk([&](memref::AllocOp alloc) { findOwnDealloc(alloc)->erase(); });
  kernel.walk([&](memref::AllocOp alloc) {
    MemRefType type = alloc.getType();
    ImplicitLocOpBuilder builder(alloc.getLoc(), kernel);
    Value buffer;
    if (type.hasStaticShape() &&
        type.getNumElements() <= cost::kMaxPrivateElements) {
      builder.setInsertionPointToStart(&kernel.getBody().front());
      buffer = memref::AllocaOp::create(builder, type);
    } else {
      Value size = buildByteSize(builder, type, alloc.getDynamicSizes());
      // With two extents, their product is checked for overflow.
      Value parts = memref::AllocOp::create(
          builder, ArrayRef<OpFoldResult>{count, size}, builder.getI8Type());
      Value bytes = memref::CollapseShapeOp::create(
          builder, parts, ArrayRef<ReassociationIndices>{{0, 1}});
      builder.setInsertionPointAfter(kernel);
      memref::DeallocOp::create(builder, parts);
      builder.setInsertionPoint(alloc);
      buffer = memref::ViewOp::create(builder, type, bytes,
                                      buildProduct(builder, {item, size}),
                                      alloc.getDynamicSizes());
    }
    alloc.replaceAllUsesWith(buffer);
    alloc.erase();
  });
}

static void buildThreads(ImplicitLocOpBuilder &builder, Value count,
                         function_ref<void(Value)> buildItem) {
  Value index;
  gpu::LaunchOp kernel =
      buildLaunch(builder, count, /*width=*/1,
                  [&](Value item, Value) { buildItem(index = item); });
  reserveBuffers(kernel, count, index);
}

LogicalResult codegen::moveToThreads(LoopLikeOpInterface loop,
                                     SymbolTable &symbols) {
  if (loop->getNumResults() > 0 || !canRunInThread(loop, symbols))
    return failure();
  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  IterationSpace space(builder, loop);
  // A few large iterations do better one after the other, each on all threads.
  if (std::optional<int64_t> known = getConstantIntValue(space.getCount());
      known && findLargestParallelOp(loop) > *known * cost::kStepsPerLaunch)
    return failure();

  buildThreads(builder, space.getCount(),
               [&](Value item) { space.moveBody(builder, item); });
  loop->erase();
  return success();
}

LogicalResult codegen::moveToOneThread(Operation *op, SymbolTable &symbols) {
  if (!canRunInThread(op, symbols) ||
      findLargestParallelOp(op) > cost::kStepsPerLaunch ||
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>))
    return failure();

  ImplicitLocOpBuilder builder(op->getLoc(), op),
      after(op->getLoc(), op->getNextNode());
  SmallVector<std::pair<Value, Value>> results;
  for (Value result : op->getResults()) {
    if (result.use_empty())
      continue;
    Value buffer =
        memref::AllocOp::create(builder, MemRefType::get({}, result.getType()));
    result.replaceAllUsesWith(memref::LoadOp::create(after, buffer));
    memref::DeallocOp::create(after, buffer);
    results.emplace_back(result, buffer);
  }
  buildThreads(builder, arith::ConstantIndexOp::create(builder, 1), [&](Value) {
    op->moveBefore(builder.getBlock(), builder.getInsertionPoint());
    for (auto [result, buffer] : results)
      memref::StoreOp::create(builder, result, buffer);
  });
  return success();
}
