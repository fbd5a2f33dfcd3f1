//===- Compiler.cpp - From a module to an object file ---------------------===//

#include "Execution/Compiler.h"

#include "Execution/EntryPoint.h"
#include "VectorLimit.h"
#include "VmapDialect/Codegen/Pipelines.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace mlir;
using namespace mlir::vmap;

DialectRegistry vmap::getCompilerRegistry() {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registry.insert<VmapDialect>();
  return registry;
}

static std::unique_ptr<llvm::TargetMachine>
createHostMachine(const CompilerOptions &options) {
  using llvm::orc::JITTargetMachineBuilder;
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::ExitOnError exitOnError("LLVM cannot generate code for this host: ");
  // Code that only drives a GPU should run on whichever machine has that.
  JITTargetMachineBuilder host =
      options.cuda
          ? JITTargetMachineBuilder(llvm::Triple(llvm::sys::getProcessTriple()))
          : exitOnError(JITTargetMachineBuilder::detectHost());
  if (vmapGetVectorBitsLimit() < 512 && host.getTargetTriple().isX86())
    host.addFeatures({vmapGetVectorBitsLimit() == 256 ? "-avx512f" : "-avx"});
  return exitOnError(
      host.setRelocationModel(llvm::Reloc::PIC_)
          .setCodeModel(llvm::CodeModel::Small)
          .setCodeGenOptLevel(options.optimize
                                  ? llvm::CodeGenOptLevel::Aggressive
                                  : llvm::CodeGenOptLevel::None)
          .createTargetMachine());
}

/// Memref descriptors are structs in registers, each of which would send its
/// block from LLVM's fast instruction selector to the slow one.
static void foldDescriptors(llvm::Module &module) {
  for (llvm::Function &function : module)
    for (llvm::BasicBlock &block : function)
      for (llvm::Instruction &instruction : llvm::make_early_inc_range(block))
        if (auto *extract = dyn_cast<llvm::ExtractValueInst>(&instruction))
          if (llvm::Value *field = llvm::FindInsertedValue(
                  extract->getAggregateOperand(), extract->getIndices())) {
            extract->replaceAllUsesWith(field);
            llvm::RecursivelyDeleteTriviallyDeadInstructions(extract);
          }
}

Compiler::Compiler(MLIRContext *context, const CompilerOptions &options)
    : options(options), passes(context, ModuleOp::getOperationName()),
      machine(createHostMachine(options)) {
  if (options.cuda) {
    GPUPipelineOptions pipeline;
    pipeline.chip = options.chip;
    pipeline.tf32 = options.tf32;
    pipeline.loops = options.loops;
    pipeline.emulate = options.emulate;
    pipeline.fpContract = options.fpContract;
    buildGPUPipeline(passes, pipeline);
  } else {
    CPUPipelineOptions pipeline;
    pipeline.optimize = options.optimize;
    pipeline.loops = options.loops;
    pipeline.fpContract = options.fpContract;
    pipeline.prefer = options.prefer;
    buildCPUPipeline(passes, pipeline);
  }
  // It does nothing unless the tool has MLIR's flags, which print and time IR.
  (void)applyPassManagerCLOptions(passes);
}

Compiler::~Compiler() = default;

FailureOr<ObjectFile> Compiler::compile(ModuleOp module) {
  ObjectFile object;
  object.isCuda = options.cuda;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (!function.isPublic())
      continue;
    FailureOr<Signature> signature = Signature::get(function);
    if (failed(signature))
      return failure();
    object.signatures.push_back(std::move(*signature));
  }

  OwningOpRef<ModuleOp> lowered = module.clone();
  if (failed(passes.run(*lowered)))
    return failure();
  Builder builder(module);
  (*lowered)->setAttr(
      LLVM::LLVMDialect::getDataLayoutAttrName(),
      builder.getStringAttr(
          machine->createDataLayout().getStringRepresentation()));
  (*lowered)->setAttr(LLVM::LLVMDialect::getTargetTripleAttrName(),
                      builder.getStringAttr(machine->getTargetTriple().str()));

  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> translated =
      translateModuleToLLVMIR(*lowered, context);
  if (!translated)
    return failure();
  for (auto [index, signature] : llvm::enumerate(object.signatures))
    addEntryPoint(*translated, signature, index);

  if (options.optimize)
    llvm::cantFail(makeOptimizingTransformer(/*optLevel=*/3, /*sizeLevel=*/0,
                                             machine.get())(translated.get()));
  else
    foldDescriptors(*translated);
  if (llvm::Error error = llvm::orc::SimpleCompiler(*machine)(*translated)
                              .moveInto(object.code))
    return emitError(module.getLoc(), llvm::toString(std::move(error)));
  return object;
}
