//===- Lanes.cpp - Code that SIMD lanes can run ---------------------------===//

#include "Codegen/Utils/Lanes.h"

#include "Codegen/Target/Target.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static bool isWidened(Operation *op) {
  if (auto dim = dyn_cast<memref::DimOp>(op))
    return dim.getConstantIndex().has_value();
  return isa<arith::ConstantOp, cf::AssertOp, complex::ConstantOp,
             complex::CreateOp, complex::ImOp, complex::ReOp, memref::LoadOp,
             memref::StoreOp, scf::ConditionOp, scf::ForOp, scf::IfOp,
             scf::WhileOp, scf::YieldOp>(op) ||
         (isa_and_nonnull<arith::ArithDialect, math::MathDialect>(
              op->getDialect()) &&
          OpTrait::hasElementwiseMappableTraits(op));
}

/// Returns whether `op` is either half of a store of a few scalars in a row.
static bool storesRow(Operation *op) {
  if (auto row = dyn_cast<vector::FromElementsOp>(op))
    return row.getType().getRank() == 1 &&
           isLaneType(row.getType().getElementType()) && row->hasOneUse() &&
           isa<vector::StoreOp>(*row->user_begin());
  auto store = dyn_cast<vector::StoreOp>(op);
  return store &&
         store.getValueToStore().getDefiningOp<vector::FromElementsOp>();
}

/// On the way to buffers, these become ops that are widened.
static bool isLoweredFirst(Operation *op) {
  return isa<affine::AffineApplyOp, affine::AffineMaxOp, affine::AffineMinOp,
             scf::IndexSwitchOp, tensor::ExtractOp, tensor::InsertOp>(op);
}

static bool fitsLanes(Type type, Operation *user, LoweringStage stage) {
  if (auto buffer = dyn_cast<MemRefType>(type))
    return isa<memref::DimOp, memref::LoadOp, memref::StoreOp>(user) &&
           buffer.isStrided() &&
           fitsLanes(buffer.getElementType(), user, stage);
  // Complex numbers are only moved, and not through loops or branches.
  if (auto number = dyn_cast<ComplexType>(type))
    return user->getNumRegions() == 0 && isLaneType(number.getElementType());
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return stage == LoweringStage::Tensors &&
           isLaneType(tensor.getElementType());
  return isLaneType(type);
}

LogicalResult codegen::checkLaneForms(scf::ForOp loop, LoweringStage stage,
                                      Refusal &refusal) {
  auto check = [&](Operation *op) -> WalkResult {
    if (stage == LoweringStage::Buffers && storesRow(op))
      return success();
    if (!isWidened(op) &&
        !(stage == LoweringStage::Tensors && isLoweredFirst(op)))
      return refusal.refuse(op->getLoc(), "'{0}' has no form on vectors",
                            op->getName());
    for (TypeRange types :
         {TypeRange(op->getOperandTypes()), TypeRange(op->getResultTypes())})
      for (Type type : types)
        if (!fitsLanes(type, op, stage))
          return refusal.refuse(op->getLoc(),
                                "'{0}' works on {1}, which no lane holds",
                                op->getName(), type);
    return success();
  };
  return failure(loop.getRegion().walk(check).wasInterrupted());
}
