//===- Dialect.td - The vmap dialect -----------------------*- tablegen -*-===//

#ifndef VMAP_IR_DIALECT_TD
#define VMAP_IR_DIALECT_TD

include "mlir/IR/OpBase.td"

def Vmap_Dialect : Dialect {
  let name = "vmap";
  let cppNamespace = "::mlir::vmap";
  let summary = "Runs code written for one example on a whole batch";
  let description = [{
    The dialect has `vmap.map`, a few ops that speak of the batch from inside a
    map, and the primitives: tensor ops that have a batching rule and a lowering
    to linalg.

    Batch dimensions are given in one of three places: on `vmap.map`, on a
    function, or on a primitive. The last two use the attributes `vmap.in_axes`,
    `vmap.out_axes` and `vmap.axis_size`, and are short for a map.
  }];

  let dependentDialects = [
    "::mlir::affine::AffineDialect",
    "::mlir::arith::ArithDialect",
    "::mlir::tensor::TensorDialect",
  ];
  let discardableAttrs = (ins
    "::mlir::vmap::AxesAttr":$in_axes,
    "::mlir::vmap::AxesAttr":$out_axes,
    "::mlir::IntegerAttr":$axis_size,
    "::mlir::StringAttr":$axis_name,
    "::mlir::IntegerAttr":$chunk_size,
    "::mlir::IntegerAttr":$memory_limit,
    "::mlir::FlatSymbolRefAttr":$batched_by
  );
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;

  let extraClassDeclaration = [{
    /// Each group of ops registers itself from its own source file.
    using Dialect::addOperations;

  private:
    void registerAttributes();

  public:
  }];
}

class Vmap_Op<string mnemonic, list<Trait> traits = []>
    : Op<Vmap_Dialect, mnemonic, traits>;

#endif // VMAP_IR_DIALECT_TD
