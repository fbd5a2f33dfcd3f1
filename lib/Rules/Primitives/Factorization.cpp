//===- Factorization.cpp - Rules for matrix factorizations ----------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/FactorizationOps.h"

using namespace mlir;
using namespace mlir::vmap;

// The batch joins the right-hand sides of a shared matrix.
//   vmap.solve [N,N], [B,N,K]  =>  expand(vmap.solve [N,N], [N,B*K])
static LogicalResult batchSystem(Operation *op, Batcher &batcher) {
  SmallVector<Value> operands(op->getOperands());
  Value sides = operands.pop_back_val();
  if (llvm::any_of(operands, isMapped))
    return batchAsLeadingAxis(op, batcher);

  auto triangular = dyn_cast<TriangularSolveOp>(op);
  int64_t rank = getRank(operands.front());
  int64_t axis = triangular && !triangular.getLeftSide() ? rank - 2 : rank - 1;
  if (getRank(sides) < rank) {
    operands.push_back(batcher.moveTo(sides, axis));
    return batcher.replace(batcher.rebuild(operands), axis);
  }
  return foldIntoAxes(
      op, batcher,
      inserting(SmallVector<BatchAxis>(operands.size()), operands.size(), axis),
      axis);
}

void vmap::populateFactorizationRules(RewritePatternSet &patterns) {
  addRule<LuSolveOp, SolveOp, TriangularSolveOp>(patterns, batchSystem);
  addRule<CholeskyOp, DetOp, EigOp, EighOp, EigvalsOp, EigvalshOp, HessenbergOp,
          HouseholderProductOp, HouseholderQrOp, InverseOp, LuOp, PivotedQrOp,
          QrOp, SchurOp, SlogdetOp, SvdOp, SvdvalsOp, TridiagonalOp>(
      patterns, batchAsLeadingAxis);
}
