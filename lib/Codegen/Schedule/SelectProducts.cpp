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
#include "Codegen/Utils/Refusal.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_SELECTPRODUCTSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static LogicalResult checkSuitsKernel(Location loc, const Product &product,
                                      Refusal &refusal) {
  if (!isa<Float32Type, Float64Type>(product.accumulator))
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
      rows * columns * depth < cost::kMinTunedSteps)
    return refusal.refuse(loc, "it is too small to pay for packing");
  return success();
}

/// Has `extension` run once on each element of `input`, in front of `op`.
static void extendFirst(linalg::GenericOp op, OpOperand &input,
                        Operation *extension) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Type wide = extension->getResult(0).getType();
  Value init = tensor::EmptyOp::create(
      builder, tensor::getMixedSizes(builder, op.getLoc(), input.get()), wide);
  auto extend = linalg::MapOp::create(
      builder, input.get(), init,
      [&](OpBuilder &body, Location loc, ValueRange elements) {
        Operation *copy = body.clone(*extension);
        copy->setOperand(0, elements.front());
        linalg::YieldOp::create(body, loc, copy->getResults());
      });
  input.set(extend->getResult(0));
  Value element = extension->getOperand(0);
  element.setType(wide);
  IRRewriter(op).replaceOp(extension, element);
}

static void markAsTuned(linalg::LinalgOp op) {
  IRRewriter rewriter(op);
  auto generic = dyn_cast<linalg::GenericOp>(*op);
  if (!generic) {
    FailureOr<linalg::GenericOp> general =
        linalg::generalizeNamedOp(rewriter, op);
    if (failed(general))
      return;
    generic = *general;
  }
  generic->setAttr(kTunedAttrName, rewriter.getUnitAttr());
  std::optional<Product> product = matchProduct(generic);
  if (product->hasHalfInputs() && Target::of(generic).isGPU())
    return;
  for (auto [input, extension] :
       llvm::zip(generic.getInputsMutable(), product->extensions))
    if (extension)
      extendFirst(generic, input, extension);
}

namespace {
struct SelectProducts : codegen::impl::SelectProductsPassBase<SelectProducts> {
  using Base::Base;

  void runOnOperation() override {
    getOperation().walk([&](linalg::LinalgOp op) {
      std::optional<Product> product = matchProduct(op);
      if (!product)
        return;
      Refusal refusal;
      if (!op.hasPureTensorSemantics() &&
          (product->extensions[0] || product->extensions[1]))
        (void)refusal.refuse(op.getLoc(), "it extends the elements of buffers");
      else if (succeeded(checkSuitsKernel(op.getLoc(), *product, refusal)))
        return markAsTuned(op);
      if (explain)
        emitRemark(op.getLoc())
            << "this product misses the tuned kernel: " << refusal.getCause();
    });
  }
};
} // namespace
