//===- Bufferize.cpp - From tensors to buffers ----------------------------===//
//
// Upstream's One-Shot Bufferize, with four of its faults guarded against.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "IR/TensorUtils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"
#include "mlir/Dialect/Bufferization/Transforms/Transforms.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Interfaces/SubsetOpInterface.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_BUFFERIZEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::bufferization;

/// Gives each op that starts from an empty or filled tensor one of its own.
/// Filling it again is cheaper than a copy, and a reduction can absorb that.
static void separateInits(DestinationStyleOpInterface op) {
  for (OpOperand &init : op.getDpsInitsMutable()) {
    auto fill = init.get().getDefiningOp<linalg::FillOp>();
    Operation *empty =
        (fill ? fill.output() : init.get()).getDefiningOp<tensor::EmptyOp>();
    if (!empty)
      continue;
    OpBuilder builder(op);
    IRMapping mapping;
    builder.clone(*empty, mapping);
    if (fill)
      builder.clone(*fill, mapping);
    init.set(mapping.lookup(init.get()));
  }
}

/// Lets what `insert` inserts be computed in its final place. Bufferization
/// would overlook that an intermediate value there is overwritten too early, so
/// none may have another use.
static Value buildInPlace(RewriterBase &rewriter,
                          SubsetInsertionOpInterface insert,
                          tensor::EmptyOp empty, Operation *user) {
  for (Value step = empty; step != insert.getSourceOperand().get();) {
    if (!step.hasOneUse())
      return nullptr;
    OpOperand *use = &*step.use_begin();
    auto structured = dyn_cast<DestinationStyleOpInterface>(use->getOwner());
    if (auto loop = dyn_cast<scf::ForOp>(use->getOwner()))
      step = loop.getTiedLoopResult(use);
    else if (structured && structured.isDpsInit(use))
      step = structured.getTiedOpResult(use);
    else if (auto cast = dyn_cast<tensor::CastOp>(use->getOwner()))
      step = cast;
    else
      return nullptr;
  }
  return buildSubsetExtraction(rewriter, insert, empty, user);
}

static LogicalResult avoidCopies(ModuleOp module,
                                 const OneShotBufferizationOptions &options) {
  module.walk(separateInits);
  vmap::eraseDeadOps(module.getBodyRegion());
  OneShotAnalysisState state(module, options);
  IRRewriter rewriter(module.getContext());
  return success(
      succeeded(analyzeModuleOp(module, state)) &&
      succeeded(eliminateEmptyTensors(rewriter, module, state, buildInPlace)));
}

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
          // Only a full analysis knows what a callee returns.
          return isOutside(value) || isa<BlockArgument>(value) ||
                 value.getDefiningOp<func::CallOp>();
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

/// Bufferization takes a slice for dense if only dynamic strides could differ.
static void copyUnlessDense(memref::CastOp op) {
  auto from = dyn_cast<MemRefType>(op.getSource().getType());
  auto to = dyn_cast<MemRefType>(op.getType());
  if (!from || !to || from.getLayout().isIdentity() ||
      !to.getLayout().isIdentity() ||
      ShapedType::isStaticShape(from.getStridesAndOffset().first))
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  SmallVector<Value> sizes;
  for (int64_t axis : llvm::seq(to.getRank()))
    if (to.isDynamicDim(axis))
      sizes.push_back(memref::DimOp::create(builder, op.getSource(), axis));
  Value copy = memref::AllocOp::create(builder, to, sizes);
  memref::CopyOp::create(builder, op.getSource(), copy);
  op.replaceAllUsesWith(copy);
  op.erase();
}

namespace {
struct Bufferize : vmap::codegen::impl::BufferizePassBase<Bufferize> {
  using Base::Base;

  void runOnOperation() override {
    OneShotBufferizationOptions options;
    options.allowReturnAllocsFromLoops = true;
    options.bufferizeFunctionBoundaries = true;
    options.setFunctionBoundaryTypeConversion(
        LayoutMapOption::IdentityLayoutMap);

    if (optimize && failed(avoidCopies(getOperation(), options)))
      return signalPassFailure();
    AnalysisState aliases(options);
    getOperation().walk([&](scf::WhileOp loop) { ownCarries(loop, aliases); });
    BufferizationState state;
    if (failed(runOneShotModuleBufferize(getOperation(), options, state)))
      return signalPassFailure();
    getOperation().walk(castYieldedBuffers);
    getOperation().walk(copyUnlessDense);
  }
};
} // namespace
