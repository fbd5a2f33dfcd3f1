//===- Passes.td - The steps of the pipelines --------------*- tablegen -*-===//
//
// These are no stable interface. They have names so that each can be tested.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_PASSES_TD
#define VMAP_LIB_CODEGEN_PASSES_TD

include "mlir/Pass/PassBase.td"

class Step<string name> : Pass<"vmap-" # name, "::mlir::ModuleOp"> {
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
    "::mlir::sparse_tensor::SparseTensorDialect",
    "::mlir::tensor::TensorDialect",
    "::mlir::ub::UBDialect",
    "::mlir::vector::VectorDialect",
    "::mlir::vmap::VmapDialect",
  ];
}

defvar Explain = Option<"explain", "explain", "bool", "false",
                        "Remark on what is chosen, and on each slow path">;

def SetTargetPass : Step<"codegen-set-target"> {
  let summary = "Record in the module, and on its functions, their machine";
  let options = [
    Option<"cpu", "cpu", "std::string", "",
           "LLVM's name of a processor (default: the host)">,
    Option<"chip", "chip", "std::string", "",
           "The architecture of the GPU, if the kernels are for one">,
  ];
}

def LowerBatchesPass : Step<"codegen-lower-batches"> {
  let summary = "Turn ragged batches, and those over ranks, into plain maps";
  let options = [
    Option<"loops", "loops", "bool", "false",
           "Run ragged examples one by one, and pack no rows">,
    Option<"mpi", "mpi", "bool", "false",
           "Let public functions take one rank's share of their batch">,
    Explain,
  ];
}

def CheckExtentsPass : Step<"codegen-check-extents"> {
  let summary = "Assert that the dynamic extents of upstream ops fit";
}

def LegalizePass : Step<"codegen-legalize"> {
  let summary = "Rewrite the ops that upstream would fold or lower wrongly";
}

def AllowContractionPass : Step<"codegen-allow-contraction"> {
  let summary = "Let any multiply and add of the user's be fused";
}

def SplitPass : Step<"codegen-split"> {
  let summary = "Cut the outermost maps into parts that can be scheduled";
  let options = [Explain];
}

def SelectPass : Step<"codegen-select"> {
  let summary = "Write a schedule on each outermost map";
  let options = [
    Explain,
    Option<"prefer", "prefer", "std::string", "",
           "The strategy to use wherever it is possible">,
  ];
}

def ApplyPass : Step<"codegen-apply"> {
  let summary = "Rewrite each outermost map as its schedule says";
}

def SelectKernelsPass : Step<"cpu-select-kernels"> {
  let summary = "Leave large factorizations and transforms to the runtime";
}

def SelectProductsPass : Step<"codegen-select-products"> {
  let summary = "Mark the products that the tuned kernel is to run";
  let options = [Explain];
}

def FusePass : Step<"codegen-fuse"> {
  let summary = "Compute elementwise ops where their results are used";
}

def PreparePass : Step<"codegen-prepare"> {
  let summary = "Set the calling convention, and rewrite what cannot bufferize";
}

def SparsifyPass : Step<"codegen-sparsify"> {
  let summary = "Turn ops on sparse tensors into loops on their arrays";
}

def BufferizePass : Step<"codegen-bufferize"> {
  let summary = "Turn tensors into buffers";
  let options = [
    Option<"optimize", "optimize", "bool", "true", "Spend time to avoid copies">,
  ];
}

def ForwardTargetsPass : Step<"codegen-forward-targets"> {
  let summary = "Compute a buffer in the slice that it would be copied to";
}

def DeallocatePass : Step<"codegen-deallocate"> {
  let summary = "Free each buffer that is not freed by hand";
}

def FreeEarlyPass : Step<"codegen-free-early"> {
  let summary = "Free each buffer after its last use";
}

def OverwriteInputsPass : Step<"codegen-overwrite-inputs"> {
  let summary = "Let elementwise ops write over inputs that they free";
}

def PlaceResultsPass : Step<"codegen-place-results"> {
  let summary = "Let the caller provide the memory of results";
}

def LowerLinalgPass : Step<"cpu-lower-linalg"> {
  let summary = "Lower structured ops and copies on buffers to loops";
  let options = [
    Option<"optimize", "optimize", "bool", "true",
           "Order the loops for SIMD and threads, and call the tuned kernel">,
    Explain,
  ];
}

def VectorizePass : Step<"cpu-vectorize"> {
  let summary = "Run the iterations of marked loops as SIMD lanes";
  let options = [Explain];
}

def InterleavePass : Step<"cpu-interleave"> {
  let summary = "Join math functions that can run at once";
}

def ParallelizePass : Step<"cpu-parallelize"> {
  let summary = "Give the iterations of scf.forall to threads";
}

def UseStackPass : Step<"cpu-use-stack"> {
  let summary = "Put small temporaries on the stack";
}

def SplitFunctionsPass : Step<"cpu-split-functions"> {
  let summary = "Cut long functions into parts, and merge the parts that are alike";
}

def FixRoundingPass : Step<"codegen-fix-rounding"> {
  let summary = "Fuse what may be fused, and leave LLVM no choice of rounding";
}

def ExpandMathPass : Step<"codegen-expand-math"> {
  let summary = "Rewrite math that has no lowering to LLVM";
}

def LowerToCallsPass : Step<"codegen-lower-to-calls"> {
  let summary = "Call the runtime for assertions, and the C library for math";
}

def LowerToBranchesPass : Step<"codegen-lower-to-branches"> {
  let summary = "Turn scf.for, scf.if and scf.while into blocks, in linear time";
}

def CheckSizesPass : Step<"codegen-check-sizes"> {
  let summary = "Bound the stack, and fail an allocation whose size overflows";
}

def CheckLoweredPass : Step<"codegen-check-lowered"> {
  let summary = "Report the ops that have found no lowering";
}

def MoveAsBitsPass : Step<"codegen-move-as-bits"> {
  let summary = "Load, select and store a bf16 as the integer of its bits";
}

def LinkRuntimePass : Step<"codegen-link-runtime"> {
  let summary = "Connect a module in the LLVM dialect to the runtime";
  let options = [
    Option<"cuda", "cuda", "bool", "false", "Allocate on the device">,
  ];
}

def FormKernelsPass : Step<"gpu-form-kernels"> {
  let summary = "Move all work on buffers into kernels and calls of cuBLAS";
  let options = [Option<"tf32", "tf32", "bool", "false", "Multiply in TF32">];
}

def EmbedKernelsPass : Step<"gpu-embed-kernels"> {
  let summary = "Compile the kernels, and launch them through the runtime";
  let options = [
    Option<"chip", "chip", "std::string", [{"sm_80"}], "The architecture">,
    Option<"emulate", "emulate", "bool", "false",
           "Embed LLVM IR in place of PTX">,
  ];
}

#endif // VMAP_LIB_CODEGEN_PASSES_TD
