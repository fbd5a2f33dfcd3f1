//===- Few.cpp - Other code for a small batch -----------------------------===//
//
//   map  ->  scf.if (%size <= few) { copy } else { map }
//
// A few examples do not pay for partial results, nor one for a vector's worth
// of scratch memory.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Schedule/Few.h"

#include "Codegen/Schedule/PlanChunks.h"
#include "Codegen/Target/CostModel.h"
#include "IR/FormulaBuilder.h"
#include "Transforms/Maps/Maps.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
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

/// Returns whether the code for `op` is free to round in more than one way.
static bool mayRoundOtherwise(Operation *op) {
  if (auto real = dyn_cast<arith::ArithFastMathInterface>(op);
      real && real.getFastMathFlagsAttr() &&
      real.getFastMathFlagsAttr().getValue() != arith::FastMathFlags::none)
    return true;
  // Scalar code may fold a function of a constant, which rounds it correctly.
  if (isa_and_present<math::MathDialect, complex::ComplexDialect>(
          op->getDialect()))
    return !isa<math::AbsFOp, math::AbsIOp, math::CeilOp, math::CopySignOp,
                math::FloorOp, math::SqrtOp>(op);
  // Even a maximum may take either zero, or any NaN.
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  return isa<BatchReduceOp, KernelCallOp>(op) ||
         (structured && structured.getNumReductionLoops() > 0 &&
          llvm::any_of(op->getResults(), [](Value result) {
            return !result.use_empty() &&
                   !getElementTypeOrSelf(result).isIntOrIndex();
          }));
}

bool codegen::hasOneAnswer(MapOp map) {
  return !map.walk([](Operation *op) {
               return WalkResult(failure(mayRoundOtherwise(op)));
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

MapOp codegen::copyForFew(MapOp map, int64_t few) {
  FormulaBuilder b(map.getLoc(), map);
  Scalar size = b.wrap(buildBatchSize(b, map));
  Scalar areFew = size <= b.wrap(buildChunkSize(b, map, few));
  auto branch = scf::IfOp::create(b, map.getResultTypes(), areFew.getValue(),
                                  /*withElseRegion=*/true);
  map.replaceAllUsesWith(branch);
  b.setInsertionPointToStart(branch.thenBlock());
  auto copy = cast<MapOp>(b.clone(*map));
  scf::YieldOp::create(b, copy.getResults());
  b.setInsertionPointToStart(branch.elseBlock());
  map->moveBefore(scf::YieldOp::create(b, map.getResults()));
  return copy;
}
