//===- Products.cpp - Recognising matrix products -------------------------===//

#include "Analysis/Products.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;
using namespace mlir::vmap;

/// Returns the other operand of `op`, if `one` is an operand of it.
static Value getOtherOperand(Operation *op, Value one) {
  if (op->getOperand(0) == one)
    return op->getOperand(1);
  return op->getOperand(1) == one ? op->getOperand(0) : nullptr;
}

bool Product::hasHalfInputs() const {
  if (!accumulator.isF32() || llvm::is_contained(extensions, nullptr))
    return false;
  Type input = extensions[0]->getOperand(0).getType();
  return isa<Float16Type, BFloat16Type>(input) &&
         input == extensions[1]->getOperand(0).getType();
}

std::optional<Product> vmap::matchProduct(linalg::LinalgOp op) {
  if (op.getNumDpsInputs() != 2 || op.getNumDpsInits() != 1 ||
      !llvm::all_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>))
    return std::nullopt;
  Block &body = *op.getBlock();
  Operation *sum = body.getTerminator()->getOperand(0).getDefiningOp();
  if (!isa_and_nonnull<arith::AddFOp, arith::AddIOp, complex::AddOp>(sum))
    return std::nullopt;
  Value term = getOtherOperand(sum, body.getArgument(2));
  Operation *multiply = term ? term.getDefiningOp() : nullptr;
  if (!isa_and_nonnull<arith::MulFOp, arith::MulIOp, complex::MulOp>(multiply))
    return std::nullopt;

  Product product;
  product.accumulator = term.getType();
  std::array<Value, 2> factors;
  size_t numOps = 3;
  for (unsigned input : {0, 1}) {
    Value element = body.getArgument(input);
    Operation *user = element.hasOneUse() ? *element.user_begin() : nullptr;
    bool isExtended =
        isa_and_nonnull<arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp>(user);
    product.extensions[input] = isExtended ? user : nullptr;
    factors[input] = isExtended ? user->getResult(0) : element;
    numOps += isExtended;
  }
  if (getOtherOperand(multiply, factors[0]) != factors[1] ||
      !llvm::hasNItems(body, numOps))
    return std::nullopt;

  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (auto [loop, extent] : llvm::enumerate(op.getStaticLoopRanges())) {
    if (!maps[2].isFunctionOfDim(loop))
      product.depth.push_back(extent);
    else if (!maps[1].isFunctionOfDim(loop))
      product.rows.push_back(extent);
    else if (!maps[0].isFunctionOfDim(loop))
      product.columns.push_back(extent);
  }
  if (product.depth.empty())
    return std::nullopt;
  return product;
}
