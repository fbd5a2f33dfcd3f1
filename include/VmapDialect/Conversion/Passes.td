//===- Passes.td - Lowering of the primitives --------------*- tablegen -*-===//

#ifndef VMAP_CONVERSION_PASSES_TD
#define VMAP_CONVERSION_PASSES_TD

include "mlir/Pass/PassBase.td"

def ToLinalgPass : Pass<"vmap-to-linalg"> {
  let summary = "Lower the primitives to upstream ops on tensors";
  let description = [{
    Lowers each primitive to linalg, tensor, arith, math and scf, with a
    `cf.assert` for each requirement on a dynamic extent. It also lowers
    `tensor.gather`, `tensor.scatter` and `tensor.bitcast`, which upstream
    cannot bufferize, and `arith.cmpi` and `arith.xori` on dynamic shapes, which
    it folds wrongly.

    Maps and marked functions stay as they are. A primitive that carries batch
    axes has to go through `--vmap` or `--vmap-to-loops` first.
  }];
  let dependentDialects = [
    "::mlir::affine::AffineDialect",
    "::mlir::arith::ArithDialect",
    "::mlir::cf::ControlFlowDialect",
    "::mlir::complex::ComplexDialect",
    "::mlir::linalg::LinalgDialect",
    "::mlir::math::MathDialect",
    "::mlir::scf::SCFDialect",
    "::mlir::sparse_tensor::SparseTensorDialect",
    "::mlir::tensor::TensorDialect",
  ];
}

#endif // VMAP_CONVERSION_PASSES_TD
