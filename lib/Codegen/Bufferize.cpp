//===- Bufferize.cpp - From tensors to buffers ----------------------------===//
//
// Upstream's One-Shot Bufferize, with two of its faults guarded against.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_BUFFERIZEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::bufferization;

/// scf.while { ... } do { scf.yield %outside }  ->  { scf.yield copy(%outside)
/// }
///
/// Bufferization lets the first region write to its arguments, but does not
/// check that the second yields buffers of the loop's own, one for each.
static void ownCarries(scf::WhileOp loop, const AnalysisState &state) {
  auto isOutside = [&](Value value) {
    return !loop.getAfter().isAncestor(value.getParentRegion());
  };
  DenseSet<Value> taken;
  for (OpOperand &carry : loop.getYieldOp()->getOpOperands()) {
    if (!isa<RankedTensorType>(carry.get().getType()))
      continue;
    SetVector<Value> origins =
        state.findValueInReverseUseDefChain(&carry, [&](Value value) {
          return isOutside(value) || isa<BlockArgument>(value);
        });
    auto isOwned = [&](Value origin) {
      return !isOutside(origin) && !matchPattern(origin, m_Constant()) &&
             !origin.getDefiningOp<func::CallOp>() && !taken.contains(origin);
    };
    if (llvm::all_of(origins, isOwned)) {
      taken.insert_range(origins);
      continue;
    }
    OpBuilder builder(loop.getYieldOp());
    carry.set(AllocTensorOp::create(
        builder, loop.getLoc(), cast<RankedTensorType>(carry.get().getType()),
        ValueRange(), /*copy=*/carry.get()));
  }
}

/// Each branch is bufferized with a guess at the layout that the other yields.
/// After a wrong guess, it lacks the cast to the layout of the result.
static void castYieldedBuffers(scf::IfOp branch) {
  if (branch.getNumResults() == 0)
    return;
  for (scf::YieldOp yield : {branch.thenYield(), branch.elseYield()}) {
    OpBuilder builder(yield);
    for (auto [operand, type] :
         llvm::zip(yield->getOpOperands(), branch.getResultTypes()))
      if (operand.get().getType() != type)
        operand.set(memref::CastOp::create(builder, yield.getLoc(), type,
                                           operand.get()));
  }
}

namespace {
struct Bufferize : vmap::codegen::impl::BufferizePassBase<Bufferize> {
  void runOnOperation() override {
    OneShotBufferizationOptions options;
    options.allowReturnAllocsFromLoops = true;
    options.bufferizeFunctionBoundaries = true;
    options.setFunctionBoundaryTypeConversion(
        LayoutMapOption::IdentityLayoutMap);

    AnalysisState aliases(options);
    getOperation().walk([&](scf::WhileOp loop) { ownCarries(loop, aliases); });
    BufferizationState state;
    if (failed(runOneShotModuleBufferize(getOperation(), options, state)))
      return signalPassFailure();
    getOperation().walk(castYieldedBuffers);
  }
};
} // namespace
