//===- Passes.td - The steps of the CPU pipeline -----------*- tablegen -*-===//
//
// These are no stable interface. They have names so that each can be tested.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_PASSES_TD
#define VMAP_LIB_CODEGEN_PASSES_TD

include "mlir/Pass/PassBase.td"

class CPUPass<string name, string anchor = "::mlir::ModuleOp">
    : Pass<"vmap-cpu-" # name, anchor> {
  let dependentDialects = [
    "::mlir::affine::AffineDialect",
    "::mlir::arith::ArithDialect",
    "::mlir::bufferization::BufferizationDialect",
    "::mlir::cf::ControlFlowDialect",
    "::mlir::complex::ComplexDialect",
    "::mlir::func::FuncDialect",
    "::mlir::index::IndexDialect",
    "::mlir::LLVM::LLVMDialect",
    "::mlir::linalg::LinalgDialect",
    "::mlir::math::MathDialect",
    "::mlir::memref::MemRefDialect",
    "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect",
    "::mlir::ub::UBDialect",
    "::mlir::vector::VectorDialect",
    "::mlir::vmap::VmapDialect",
  ];
}

// An option of 0 asks the host.
defvar VectorBits = Option<"vectorBits", "vector-bits", "int64_t", "0",
                           "The width of a SIMD register">;

def SchedulePass : CPUPass<"schedule"> {
  let summary = "Run each map in SIMD lanes or in chunks, on threads";
  let options = [
    VectorBits,
    Option<"cacheBytes", "cache-bytes", "int64_t", "0",
           "The size of the cache that a core has to itself">,
    Option<"threads", "threads", "int64_t", "0", "The number of threads">,
  ];
}

def FusePass : CPUPass<"fuse"> {
  let summary = "Compute elementwise ops where their results are used";
}

def PreparePass : CPUPass<"prepare"> {
  let summary = "Set the calling convention, and rewrite what cannot bufferize";
}

def BufferizePass : CPUPass<"bufferize"> {
  let summary = "Turn tensors into buffers";
}

def LowerLinalgPass : CPUPass<"lower-linalg"> {
  let summary = "Lower structured ops and copies on buffers to loops";
  let options = [
    Option<"optimize", "optimize", "bool", "true",
           "Order the loops for SIMD and threads, and call the tuned kernel">,
    VectorBits,
  ];
}

def VectorizePass : CPUPass<"vectorize"> {
  let summary = "Run the iterations of marked loops as SIMD lanes";
}

def ParallelizePass : CPUPass<"parallelize"> {
  let summary = "Give the iterations of scf.forall to threads";
}

def UseStackPass : CPUPass<"use-stack"> {
  let summary = "Put small temporaries on the stack";
}

def LowerToCallsPass : CPUPass<"lower-to-calls"> {
  let summary = "Call the runtime for assertions, and the C library for math";
  let options = [VectorBits];
}

def LinkRuntimePass : CPUPass<"link-runtime"> {
  let summary = "Connect a module in the LLVM dialect to the runtime";
}

#endif // VMAP_LIB_CODEGEN_PASSES_TD
