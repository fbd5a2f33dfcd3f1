//===- SelectProducts.cpp - Which products go to the tuned kernel ---------===//
//
//   linalg.generic ins(%a, %b : bf16) outs(%c : f32) { c + ext(a) * ext(b) }
//     ->  linalg.generic ins(ext(%a), ext(%b) : f32) outs(%c : f32)
//             {vmap.tuned_product} { c + a * b }
//
// The kernel is the runtime's on the CPU, and cuBLAS on a GPU, which takes f16
// and bf16 as they are.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Products.h"
#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Tensor/Fuse.h"
#include "Codegen/Utils/Refusal.h"
#include "IR/FormulaBuilder.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_SELECTPRODUCTSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns how many bits the magnitude of a sum of integers can need.
static double countSumBits(const Product &product) {
  double bits = std::log2(cost::estimateCount(product.depth, /*guess=*/0x1p63));
  for (Operation *extension : product.extensions) {
    Type type =
        extension ? extension->getOperand(0).getType() : product.accumulator;
    bits += type.getIntOrFloatBitWidth() -
            !isa_and_present<arith::ExtUIOp>(extension);
  }
  return bits;
}

/// Returns the type for the kernel to add in, or null. On the CPU, floats can
/// stand in for integers, if they hold each sum exactly.
static FloatType chooseKernelType(linalg::LinalgOp op, const Product &product) {
  if (isa<Float32Type, Float64Type>(product.accumulator))
    return cast<FloatType>(product.accumulator);
  if (!product.accumulator.isInteger() || !op.hasPureTensorSemantics() ||
      Target::of(op).isGPU())
    return {};
  Builder builder(op);
  for (FloatType type : {builder.getF32Type(), builder.getF64Type()})
    if (countSumBits(product) <= type.getFPMantissaWidth())
      return type;
  return {};
}

static LogicalResult checkSuitsKernel(linalg::LinalgOp op,
                                      const Product &product,
                                      Refusal &refusal) {
  Location loc = op.getLoc();
  if (!op.hasPureTensorSemantics() &&
      (product.extensions[0] || product.extensions[1]))
    return refusal.refuse(loc, "it extends the elements of buffers");
  if (!chooseKernelType(op, product))
    return refusal.refuse(loc, "it adds in {0}, and the kernel in f32 or f64",
                          product.accumulator);
  double rows = cost::estimateCount(product.rows),
         columns = cost::estimateCount(product.columns),
         depth = cost::estimateCount(product.depth);
  if (std::min(rows, columns) < cost::kMinTunedSide)
    return refusal.refuse(loc,
                          "it uses each element of an operand fewer than "
                          "{0} times",
                          cost::kMinTunedSide);
  if (depth < cost::kMinTunedDepth ||
      rows * columns * depth < (Target::of(op).isGPU()
                                    ? cost::kMinTunedStepsOnGPU
                                    : cost::kMinTunedSteps))
    return refusal.refuse(loc, "it is too small to pay for packing");
  return success();
}

/// Builds `convert` of each element of `tensor`, ahead of the loops around
/// `user` in which that stays the same. So weights are converted only once.
static Value convertElements(Operation *user, Value tensor, Type element,
                             function_ref<Value(OpBuilder &, Value)> convert) {
  while (auto loop = dyn_cast<LoopLikeOpInterface>(user->getParentOp())) {
    if (!loop.isDefinedOutsideOfLoop(tensor))
      break;
    user = loop;
  }
  ImplicitLocOpBuilder builder(user->getLoc(), user);
  Value init = tensor::EmptyOp::create(
      builder, tensor::getMixedSizes(builder, user->getLoc(), tensor), element);
  auto map = linalg::MapOp::create(
      builder, tensor, init,
      [&](OpBuilder &body, Location loc, ValueRange elements) {
        linalg::YieldOp::create(body, loc, convert(body, elements.front()));
      });
  return map->getResult(0);
}

/// Has `extension` run once on each element of `input`, in front of `op`.
static void extendFirst(linalg::GenericOp op, OpOperand &input,
                        Operation *extension) {
  Type wide = extension->getResult(0).getType();
  input.set(convertElements(op, input.get(), wide,
                            [&](OpBuilder &builder, Value element) {
                              Operation *copy = builder.clone(*extension);
                              copy->setOperand(0, element);
                              return copy->getResult(0);
                            }));
  Value element = extension->getOperand(0);
  element.setType(wide);
  IRRewriter(op).replaceOp(extension, element);
}

/// %c + extsi(%a) * extsi(%b)  ->  %c + fptosi(sitofp(%a) * sitofp(%b))
static linalg::GenericOp multiplyAsFloats(linalg::GenericOp op,
                                          const Product &product) {
  FloatType type = chooseKernelType(op, product);
  Values inputs;
  for (auto [input, extension] :
       llvm::zip(op.getInputs(), product.extensions)) {
    bool isUnsigned = isa_and_present<arith::ExtUIOp>(extension);
    inputs.push_back(
        convertElements(op, input, type, [&](OpBuilder &body, Value element) {
          return convertScalarToDtype(body, op.getLoc(), element, type,
                                      isUnsigned);
        }));
  }
  FormulaBuilder b(op.getLoc(), op);
  Value init = op.getOutputs().front();
  Value zeros =
      createFilled(b, getSizes(b, init), b.constant(0, type).getValue());
  Value sums = b.structured(
      inputs, zeros, op.getIndexingMapsArray(),
      [](ArrayRef<Scalar> x) -> Scalars { return {x[2] + x[0] * x[1]}; })[0];
  Type whole = b.getIntegerType(countSumBits(product) < 31 ? 32 : 64);
  Value total = b.map({init, sums}, [&](Scalar first, Scalar sum) {
    Value exact = arith::FPToSIOp::create(b, whole, sum.getValue());
    return first + b.wrap(convertScalarToDtype(b, b.getLoc(), exact,
                                               product.accumulator,
                                               /*isUnsignedCast=*/false));
  });
  IRRewriter(op).replaceOp(op, castTo(b, total, init.getType()));
  return sums.getDefiningOp<linalg::GenericOp>();
}

/// Returns whether that took conversions of the operands.
static bool markAsTuned(linalg::LinalgOp op) {
  IRRewriter rewriter(op);
  auto generic = dyn_cast<linalg::GenericOp>(*op);
  if (!generic) {
    FailureOr<linalg::GenericOp> general =
        linalg::generalizeNamedOp(rewriter, op);
    if (failed(general))
      return false;
    generic = *general;
  }
  Product product = *matchProduct(generic);
  bool isOfIntegers = product.accumulator.isInteger();
  if (isOfIntegers)
    generic = multiplyAsFloats(generic, product);
  generic->setAttr(kTunedAttrName, rewriter.getUnitAttr());
  if (isOfIntegers)
    return true;
  if (product.hasHalfInputs() && Target::of(generic).isGPU())
    return false;
  for (auto [input, extension] :
       llvm::zip(generic.getInputsMutable(), product.extensions))
    if (extension)
      extendFirst(generic, input, extension);
  return product.extensions[0] || product.extensions[1];
}

namespace {
struct SelectProducts : codegen::impl::SelectProductsPassBase<SelectProducts> {
  using Base::Base;

  void runOnOperation() override {
    bool hasConversions = false;
    getOperation().walk([&](linalg::LinalgOp op) {
      std::optional<Product> product = matchProduct(op);
      if (!product)
        return;
      Refusal refusal;
      if (succeeded(checkSuitsKernel(op, *product, refusal)))
        hasConversions |= markAsTuned(op);
      else if (explain)
        emitRemark(op.getLoc())
            << "this product misses the tuned kernel: " << refusal.getCause();
    });
    if (hasConversions)
      fuseStructuredOps(getOperation());
  }
};
} // namespace
