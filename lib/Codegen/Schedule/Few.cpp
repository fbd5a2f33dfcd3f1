//===- Few.cpp - Other code for a small job -------------------------------===//
//
//   map  ->  scf.if (%size <= few) { copy } else { map }
//
// A few examples do not pay for partial results, nor one for a vector's worth
// of scratch memory. Tiny ones do not fill a vector by themselves.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Schedule/Few.h"

#include "Codegen/Schedule/PlanChunks.h"
#include "Codegen/Schedule/Work.h"
#include "Codegen/Target/CostModel.h"
#include "IR/FormulaBuilder.h"
#include "Transforms/Maps/Maps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

bool codegen::onlyReduces(MapOp map) {
  return hasSharedResult(map) &&
         llvm::none_of(llvm::seq(map.getNumResults()), [&](unsigned position) {
           return map.getOutAxis(position).has_value();
         });
}

/// Returns whether `op` is known to leave no choice of how to round. Most math
/// functions leave one, since scalar code may fold them on a constant.
static bool isExact(Operation *op) {
  if (auto real = dyn_cast<arith::ArithFastMathInterface>(op);
      real && real.getFastMathFlagsAttr() &&
      real.getFastMathFlagsAttr().getValue() != arith::FastMathFlags::none)
    return false;
  // Even a maximum of floats may take either zero, or any NaN.
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return structured.getNumReductionLoops() == 0 ||
           llvm::all_of(op->getResults(), [](Value result) {
             return result.use_empty() ||
                    getElementTypeOrSelf(result).isIntOrIndex();
           });
  return isa_and_present<arith::ArithDialect, scf::SCFDialect,
                         tensor::TensorDialect>(op->getDialect()) ||
         isa<cf::AssertOp, linalg::IndexOp, linalg::YieldOp, math::AbsFOp,
             math::AbsIOp, math::CeilOp, math::CopySignOp, math::FloorOp,
             math::SqrtOp, YieldOp>(op);
}

bool codegen::hasOneAnswer(MapOp map) {
  return !map.getRegion()
              .walk([](Operation *op) {
                return WalkResult(success(isExact(op)));
              })
              .wasInterrupted();
}

bool codegen::isShort(MapOp map) {
  int64_t numOps = 0;
  map.getRegion().walk([&](Operation *op) {
    numOps += isa<CallOpInterface, MapOp>(op) ? cost::kMaxOpsOfRepeatedBody : 1;
  });
  return numOps <= cost::kMaxOpsOfRepeatedBody;
}

/// Returns a copy of `map` that runs in its place if `condition` holds.
static MapOp copyIf(FormulaBuilder &b, MapOp map, Scalar condition) {
  auto branch = scf::IfOp::create(b, map.getResultTypes(), condition.getValue(),
                                  /*withElseRegion=*/true);
  map.replaceAllUsesWith(branch);
  b.setInsertionPointToStart(branch.thenBlock());
  auto copy = cast<MapOp>(b.clone(*map));
  scf::YieldOp::create(b, copy.getResults());
  b.setInsertionPointToStart(branch.elseBlock());
  map->moveBefore(scf::YieldOp::create(b, map.getResults()));
  return copy;
}

MapOp codegen::copyForFew(MapOp map, int64_t few) {
  FormulaBuilder b(map.getLoc(), map);
  Scalar size = b.wrap(buildBatchSize(b, map));
  // Scratch memory has room for just so many.
  if (!onlyReduces(map) || findOpenValues(map).empty())
    return copyIf(b, map, size <= few);
  OpFoldResult chunk =
      buildChunkSize(b, map, llvm::divideCeil(few, cost::kChunksOfFew));
  return copyIf(b, map, size <= b.wrap(chunk) * cost::kChunksOfFew);
}

MapOp codegen::copyForTiny(MapOp map, int64_t tiny) {
  FormulaBuilder b(map.getLoc(), map);
  Scalar largest = b.constant(0, b.getF64Type());
  for (Value value : findOpenValues(map))
    largest = max(largest, buildElements(b, map, value));
  Scalar isTiny = largest <= double(tiny);
  // The size of the batch has a say only where that changes no bits.
  if (hasOneAnswer(map))
    isTiny =
        isTiny & (b.wrap(buildBatchSize(b, map)) >= cost::kMinTinyExamples);
  return copyIf(b, map, isTiny);
}
