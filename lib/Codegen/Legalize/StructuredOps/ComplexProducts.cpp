//===- ComplexProducts.cpp - A complex product as four real ones ----------===//
//
//   %c + %a @ %b  ->  complex(re %c + re %a @ re %b + im %a @ -im %b,
//                             im %c + re %a @ im %b + im %a @  re %b)
//
// Once complex.mul is expanded, nothing can tell that its op is a product, and
// the tuned kernels take only real numbers.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Legalize/StructuredOps/StructuredOps.h"

#include "Analysis/Products.h"
#include "Codegen/Target/CostModel.h"
#include "IR/FormulaBuilder.h"
#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// A dot product reads each element once, and a sparse operand would be copied.
static bool paysToSplit(linalg::LinalgOp op, const Product &product) {
  double results =
      cost::estimateCount(product.rows) * cost::estimateCount(product.columns);
  return results >= cost::kMinTunedSide &&
         results * cost::estimateCount(product.depth) >=
             cost::kMinSplitProductSteps &&
         llvm::all_of(op->getOperandTypes(), [](Type type) {
           auto tensor = dyn_cast<RankedTensorType>(type);
           return tensor && !tensor.getEncoding();
         });
}

LogicalResult codegen::splitComplexProduct(RewriterBase &rewriter,
                                           linalg::LinalgOp op) {
  std::optional<Product> product = matchProduct(op);
  auto type = product ? dyn_cast<ComplexType>(product->accumulator) : nullptr;
  if (!type || !isa<Float32Type, Float64Type>(type.getElementType()) ||
      !paysToSplit(op, *product))
    return failure();

  FormulaBuilder b(op.getLoc(), op);
  auto split = [&](Value tensor) {
    return std::pair(
        b.map(tensor, [](Scalar z) { return z.apply<complex::ReOp>(); }),
        b.map(tensor, [](Scalar z) { return z.apply<complex::ImOp>(); }));
  };
  auto addProduct = [&](Value sums, Value lhs, Value rhs) {
    return b.structured(
        {lhs, rhs}, sums, op.getIndexingMapsArray(),
        [](ArrayRef<Scalar> x) -> Scalars { return {x[2] + x[0] * x[1]}; })[0];
  };
  auto [lhsReal, lhsImaginary] = split(op->getOperand(0));
  auto [rhsReal, rhsImaginary] = split(op->getOperand(1));
  auto [real, imaginary] = split(op->getOperand(2));
  Value negated = b.map(rhsImaginary, [](Scalar x) { return -x; });
  real = addProduct(real, lhsReal, rhsReal);
  real = addProduct(real, lhsImaginary, negated);
  imaginary = addProduct(imaginary, lhsReal, rhsImaginary);
  imaginary = addProduct(imaginary, lhsImaginary, rhsReal);
  Value result = b.map({real, imaginary}, [&](Scalar re, Scalar im) {
    return b.wrap(
        complex::CreateOp::create(b, type, re.getValue(), im.getValue())
            .getResult());
  });
  rewriter.replaceOp(op, castTo(b, result, op->getResult(0).getType()));
  return success();
}
