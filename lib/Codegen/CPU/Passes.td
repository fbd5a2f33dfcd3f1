//===- Passes.td - The steps of the CPU pipeline -----------*- tablegen -*-===//
//
// These are no stable interface. They have names so that each can be tested.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_CPU_PASSES_TD
#define VMAP_LIB_CODEGEN_CPU_PASSES_TD

include "mlir/Pass/PassBase.td"

class CPUPass<string name, string anchor = "::mlir::ModuleOp">
    : Pass<"vmap-cpu-" # name, anchor> {
  let dependentDialects = [
    "::mlir::affine::AffineDialect",
    "::mlir::arith::ArithDialect",
    "::mlir::bufferization::BufferizationDialect",
    "::mlir::cf::ControlFlowDialect",
    "::mlir::func::FuncDialect",
    "::mlir::LLVM::LLVMDialect",
    "::mlir::linalg::LinalgDialect",
    "::mlir::math::MathDialect",
    "::mlir::memref::MemRefDialect",
    "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect",
  ];
}

def PreparePass : CPUPass<"prepare"> {
  let summary = "Set the calling convention, and rewrite what cannot bufferize";
}

def LowerLinalgPass : CPUPass<"lower-linalg"> {
  let summary = "Lower structured ops and copies on buffers to loops";
  let options = [
    Option<"optimize", "optimize", "bool", "true",
           "Order the loops for SIMD and threads, and call the tuned kernel">,
  ];
}

def LowerToCallsPass : CPUPass<"lower-to-calls"> {
  let summary = "Call the runtime for assertions, and the C library for math";
}

def LinkRuntimePass : CPUPass<"link-runtime"> {
  let summary = "Connect a module in the LLVM dialect to the runtime";
}

#endif // VMAP_LIB_CODEGEN_CPU_PASSES_TD
