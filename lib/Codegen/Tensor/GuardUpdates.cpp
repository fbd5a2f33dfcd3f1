//===- GuardUpdates.cpp - Selects of updated tensors ----------------------===//
//
//   %new = tensor.insert %x into %old[%i];  arith.select %c, %new, %old
//     ->  scf.if %c { tensor.insert %x into %old[%i] } else { %old }
//
// That is how exporters write a branch. The select needs both tensors, and so
// copies all of one.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tensor/GuardUpdates.h"

#include "Codegen/Target/CostModel.h"
#include "VmapDialect/IR/CombinatorOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

/// Returns the tensor of which `op` changes a part, or null.
static Value getUpdated(Operation *op) {
  if (isa<tensor::InsertOp, tensor::InsertSliceOp>(op))
    return op->getOperand(1);
  return isa<ScatterWindowsOp>(op) && op->getNumResults() == 1
             ? op->getOperand(0)
             : nullptr;
}

/// Returns the updates that lead from `old` to `updated`, the last first, if
/// they serve nothing else.
static SmallVector<Operation *> findUpdates(Value updated, Value old,
                                            Block *block) {
  SmallVector<Operation *> updates;
  while (updated != old) {
    Operation *op = updated.getDefiningOp();
    if (!op || op->getBlock() != block || !updated.hasOneUse() ||
        !(updated = getUpdated(op)))
      return {};
    updates.push_back(op);
  }
  return updates;
}

/// Returns the condition and the two tensors, if `op` takes all of one or the
/// other. It may do so element by element.
static SmallVector<Value> matchSelect(Operation *op) {
  auto generic = dyn_cast<linalg::GenericOp>(op);
  if (!generic)
    return isa<arith::SelectOp>(op) && op->getOperand(0).getType().isInteger(1)
               ? SmallVector<Value>(op->getOperands())
               : SmallVector<Value>();
  Block *body = generic.getBlock();
  auto select = dyn_cast<arith::SelectOp>(body->front());
  if (!select || op->getNumResults() != 1 ||
      body->getOperations().size() != 2 ||
      body->back().getOperand(0) != select.getResult() ||
      select.getCondition().getParentBlock() == body ||
      !llvm::all_of(generic.getIndexingMapsArray(),
                    [](AffineMap map) { return map.isIdentity(); }))
    return {};
  SmallVector<Value> operands = {select.getCondition()};
  for (Value element : select->getOperands().drop_front()) {
    auto argument = dyn_cast<BlockArgument>(element);
    if (!argument || argument.getOwner() != body)
      return {};
    operands.push_back(op->getOperand(argument.getArgNumber()));
  }
  return operands;
}

static void guard(Operation *select) {
  SmallVector<Value> operands = matchSelect(select);
  if (operands.empty())
    return;
  ArrayRef<Value> values = ArrayRef(operands).drop_front();
  auto type = dyn_cast<RankedTensorType>(select->getResult(0).getType());
  if (!type || values[0].getType() != type || values[1].getType() != type ||
      (type.hasStaticShape() &&
       type.getNumElements() < codegen::cost::kMinGuardedElements))
    return;
  for (unsigned side : {0, 1}) {
    SmallVector<Operation *> updates =
        findUpdates(values[side], values[1 - side], select->getBlock());
    if (updates.empty())
      continue;
    ImplicitLocOpBuilder builder(select->getLoc(), select);
    auto branch =
        scf::IfOp::create(builder, type, operands[0], /*withElseRegion=*/true);
    for (auto [region, value] : llvm::zip(branch->getRegions(), values)) {
      builder.setInsertionPointToEnd(&region.front());
      scf::YieldOp::create(builder, value);
    }
    for (Operation *update : updates)
      update->moveBefore(&branch->getRegion(side).front().front());
    select->replaceAllUsesWith(branch);
    return select->erase();
  }
}

void codegen::guardUpdates(Operation *root) { root->walk(guard); }
