//===- LowerBatches.cpp - Batches that are ragged, or over ranks ----------===//
//
// This runs ahead of the checks and the schedule, which then see only ordinary
// ops and maps. A module with neither kind of batch stays as it is.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Batches/Ranks.h"
#include "Codegen/Kernels/SelectKernels.h"
#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "Conversion/ToLinalg.h"
#include "IR/RaggedAxes.h"
#include "Transforms/Maps/Exchanges.h"
#include "Transforms/Maps/Inline.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Ragged.h"
#include "VmapDialect/IR/Primitive.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_LOWERBATCHESPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static bool hasRaggedBatch(ModuleOp module) {
  auto isMarked = [](Operation *op) {
    if (auto map = dyn_cast<MapOp>(op))
      return hasRaggedAxis(map);
    std::optional<BatchMarks> marks =
        isa<func::FuncOp>(op) ? BatchMarks::get(op) : std::nullopt;
    return marks &&
           (hasRaggedAxis(marks->inAxes) || hasRaggedAxis(marks->outAxes));
  };
  return module
      .walk([&](Operation *op) { return WalkResult(failure(isMarked(op))); })
      .wasInterrupted();
}

/// Only linalg tells which work treats rows alike. So the calls in ragged maps
/// are inlined, and the primitives that may give rows are lowered, unless the
/// runtime has a kernel for them.
static LogicalResult exposeRows(ModuleOp module) {
  SmallVector<MapOp> maps;
  module.walk([&](MapOp map) {
    if (hasRaggedAxis(map))
      maps.push_back(map);
  });
  if (maps.empty())
    return success();
  FrozenRewritePatternSet lowerings = collectLowerings(module.getContext());
  KernelSelector kernels(module.getContext());
  auto mayHaveRows = [](Type type) {
    ArrayRef<int64_t> shape = getExampleShape(type);
    return !shape.empty() && ShapedType::isDynamic(shape.front());
  };
  for (MapOp map : maps) {
    inlineCallees(map, cost::kMaxInlinedOps);
    for (Operation *op :
         llvm::to_vector(map.getBody()->getOps<PrimitiveOpInterface>()))
      if (llvm::any_of(op->getResultTypes(), mayHaveRows) &&
          !kernels.mayCallKernel(op) && failed(lowerPrimitives(op, lowerings)))
        return failure();
  }
  return success();
}

namespace {
struct LowerBatches : codegen::impl::LowerBatchesPassBase<LowerBatches> {
  using Base::Base;

  LogicalResult run(ModuleOp module) {
    SmallVector<SharedBatch> batches;
    for (auto function : module.getOps<func::FuncOp>()) {
      if (!mpi || !function.isPublic())
        continue;
      if (failed(batches.emplace_back(function).takeMarks()))
        return failure();
    }
    if (failed(materializeMaps(module)))
      return failure();
    for (SharedBatch &batch : batches)
      if (failed(batch.connectRanks()))
        return failure();
    if (failed(expandExchanges(module)) ||
        (!loops && failed(exposeRows(module))) ||
        failed(lowerRaggedMaps(module, {loops, explain})))
      return failure();
    return success(llvm::all_of(batches, [](SharedBatch &batch) {
      return succeeded(batch.splitMaps());
    }));
  }

  void runOnOperation() override {
    if (!mpi && !hasRaggedBatch(getOperation()))
      return markAllAnalysesPreserved();
    if (failed(run(getOperation())))
      signalPassFailure();
  }
};
} // namespace
