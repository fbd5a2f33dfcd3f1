//===- Products.cpp - Recognising matrix products -------------------------===//

#include "Analysis/Products.h"

using namespace mlir;
using namespace mlir::vmap;

bool vmap::isMultiplyAccumulate(linalg::LinalgOp op) {
  Block &body = *op.getBlock();
  if (op.getNumDpsInputs() != 2 || op.getNumDpsInits() != 1 ||
      !llvm::hasNItems(body, 3))
    return false;
  auto hasOperands = [](Operation *binary, Value a, Value b) {
    return llvm::is_contained(binary->getOperands(), a) &&
           llvm::is_contained(binary->getOperands(), b);
  };
  auto product = dyn_cast<arith::MulFOp>(body.front());
  auto sum = body.getTerminator()->getOperand(0).getDefiningOp<arith::AddFOp>();
  return product && sum &&
         hasOperands(product, body.getArgument(0), body.getArgument(1)) &&
         hasOperands(sum, product, body.getArgument(2));
}
