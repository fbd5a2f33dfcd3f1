//===- Passes.td - The batching passes ---------------------*- tablegen -*-===//

#ifndef VMAP_TRANSFORMS_PASSES_TD
#define VMAP_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

defvar Vmap_MapDialects = [
  "::mlir::affine::AffineDialect",
  "::mlir::arith::ArithDialect",
  "::mlir::cf::ControlFlowDialect",
  "::mlir::complex::ComplexDialect",
  "::mlir::func::FuncDialect",
  "::mlir::linalg::LinalgDialect",
  "::mlir::math::MathDialect",
  "::mlir::scf::SCFDialect",
  "::mlir::tensor::TensorDialect",
  "::mlir::vmap::VmapDialect",
];

def ImportPass : Pass<"vmap-import", "::mlir::ModuleOp"> {
  let summary = "Rewrite exporters' dialects into those that batching knows";
  let description = [{
    Turns StableHLO, TOSA, `quant`, the globals of `ml_program` and affine loops
    into our primitives, linalg, tensor, arith, math and scf. A quantized type becomes the integer
    that stores it. An op with no meaning here is an error.

    The pipelines start with this pass. `--vmap` and `--vmap-to-loops` import
    only their maps and the functions that those call.
  }];
  let options = [
    Option<"keepSigns", "keep-signs", "bool", "true",
           "Keep the unsigned types of public functions, and cast them inside">
  ];
  let dependentDialects = Vmap_MapDialects;
}

def MarkPass : Pass<"vmap-mark", "::mlir::ModuleOp"> {
  let summary = "Put batch axes on a function";
  let description = [{
    Sets the `vmap.*` attributes of one function, so that a file from an
    exporter needs no edit. Marking a marked function nests: the new axes count
    in its batched types.

    ```sh
    vmap-opt --vmap-mark="func=predict in-axes=0,none axis-size=64" --vmap f.mlir
    ```
  }];
  let options = [
    Option<"func", "func", "std::string", "",
           "The function to mark (default: the only public one, or @main)">,
    Option<"inAxes", "in-axes", "std::string", "",
           "The batch axis of each argument, none or ragged (default: 0)">,
    Option<"outAxes", "out-axes", "std::string", "",
           "The batch axis of each result, none or ragged (default: 0)">,
    Option<"axisSize", "axis-size", "std::string", "",
           "The batch size (default: dynamic)">,
    Option<"axisName", "axis-name", "std::string", "",
           "The name by which ops in the function refer to this batch">,
    Option<"chunkSize", "chunk-size", "std::string", "",
           "Run at most this many examples at a time">,
    Option<"memoryLimit", "memory-limit", "std::string", "",
           "Choose the chunk size that fits in this many bytes">,
    Option<"newName", "name", "std::string", "",
           "Mark a copy with this name, and keep the original">,
  ];
  let dependentDialects = Vmap_MapDialects;
}

def VmapPass : Pass<"vmap", "::mlir::ModuleOp"> {
  let summary = "Batch marked functions, marked primitives and maps";
  let description = [{
    Rewrites each op that depends on a mapped value into its batched form, and
    leaves no batch attribute and no `vmap.map`. Work on shared values is done
    once. An op with no rule becomes a loop over the batch, with a remark that
    names the op and the reason.
  }];
  let options = [
    Option<"strict", "strict", "bool", "false",
           "Make it an error to fall back to a loop">,
    Option<"explain", "explain", "bool", "false",
           "Remark on each broadcast and transpose that batching adds">,
  ];
  let dependentDialects =
      Vmap_MapDialects # ["::mlir::index::IndexDialect", "::mlir::ub::UBDialect"];
}

def ToLoopsPass : Pass<"vmap-to-loops", "::mlir::ModuleOp"> {
  let summary = "Run marked code in a loop over the examples";
  let description = [{
    The definition of `vmap`, taken literally. It uses no batching rule, which
    makes it the reference that `--vmap` is tested against.
  }];
  let dependentDialects = Vmap_MapDialects;
}

#endif // VMAP_TRANSFORMS_PASSES_TD
