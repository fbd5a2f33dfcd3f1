//===- Compiler.cpp - From a module to an object file ---------------------===//

#include "Execution/Compiler.h"

#include "CPU/Features.h"
#include "Codegen/Target/Target.h"
#include "Execution/Emit.h"
#include "Execution/EntryPoint.h"
#include "Execution/Plumbing.h"
#include "Execution/SelectorInput.h"
#include "Import/ThinDialects.h"
#include "VmapDialect/Codegen/Pipelines.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/Internalize.h"

#include <mutex>

using namespace mlir;
using namespace mlir::vmap;

DialectRegistry mlir::vmap::getCompilerRegistry() {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registry.insert<VmapDialect>();
  registerThinDialects(registry);
  return registry;
}

static llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createMachine(const codegen::Target &target, bool optimize) {
  static std::once_flag once;
  std::call_once(once, llvm::InitializeNativeTargetAsmPrinter);
  llvm::orc::JITTargetMachineBuilder builder{llvm::Triple(target.triple)};
  for (StringAttr feature : target.features)
    builder.getFeatures().AddFeature(feature.getValue());
  return builder.setCPU(target.cpu.str())
      .setRelocationModel(llvm::Reloc::PIC_)
      .setCodeModel(llvm::CodeModel::Small)
      .setCodeGenOptLevel(optimize ? llvm::CodeGenOptLevel::Aggressive
                                   : llvm::CodeGenOptLevel::None)
      .createTargetMachine();
}

static uint64_t getRequiredFeatures(const codegen::Target &target) {
  uint64_t features = 0;
  for (const ::vmap::runtime::Feature &feature : ::vmap::runtime::kFeatures)
    if (target.hasFeature(feature.name))
      features |= ::vmap::runtime::findFeature(feature.name);
  return features;
}

/// MLIR's makeOptimizingTransformer would not heed `optnone`.
static void runOptimizer(llvm::Module &module, llvm::TargetMachine &machine) {
  llvm::PassInstrumentationCallbacks callbacks;
  llvm::OptNoneInstrumentation skipper(/*DebugLogging=*/false);
  skipper.registerCallbacks(callbacks);
  llvm::PipelineTuningOptions tuning;
  tuning.SLPVectorization = true;
  llvm::PassBuilder builder(&machine, tuning, std::nullopt, &callbacks);

  llvm::LoopAnalysisManager ofLoops;
  llvm::FunctionAnalysisManager ofFunctions;
  llvm::CGSCCAnalysisManager ofCycles;
  llvm::ModuleAnalysisManager ofModule;
  builder.registerLoopAnalyses(ofLoops);
  builder.registerFunctionAnalyses(ofFunctions);
  builder.registerCGSCCAnalyses(ofCycles);
  builder.registerModuleAnalyses(ofModule);
  builder.crossRegisterProxies(ofLoops, ofFunctions, ofCycles, ofModule);
  builder.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O3)
      .run(module, ofModule);
}

namespace {
/// Verifies the module after each step, up to its loops. Until then a fold can
/// uncover a fault of the program. From then on the module is many times as
/// large, and only the last step, which sets the target again, is verified.
struct EarlyVerifier : PassInstrumentation {
  void runAfterPass(Pass *pass, Operation *op) override {
    if (!isa<ModuleOp>(op))
      return;
    StringRef name = pass->getArgument();
    if (name == "vmap-codegen-set-target") {
      isEarly = true;
      verified.reset();
    }
    isEarly &= name != "vmap-cpu-lower-linalg";
    if (!isEarly)
      return;
    // Half of the steps find nothing to do.
    OperationFingerPrint current(op);
    if (std::exchange(verified, current) != current && failed(verify(op)))
      signalPassFailure(pass);
  }

  bool isEarly = true;
  std::optional<OperationFingerPrint> verified;
};
} // namespace

Compiler::Compiler(MLIRContext *context, const CompilerOptions &options)
    : options(options), passes(context, ModuleOp::getOperationName()) {
  if (options.cuda) {
    GPUPipelineOptions pipeline;
    pipeline.chip = options.chip;
    pipeline.tf32 = options.tf32;
    pipeline.loops = options.loops;
    pipeline.emulate = options.emulate;
    pipeline.fpContract = options.fpContract;
    pipeline.explain = options.explain;
    buildGPUPipeline(passes, pipeline);
  } else {
    CPUPipelineOptions pipeline;
    pipeline.optimize = options.optimize;
    pipeline.loops = options.loops;
    pipeline.fpContract = options.fpContract;
    pipeline.explain = options.explain;
    pipeline.cpu = options.cpu;
    pipeline.prefer = options.prefer;
    pipeline.mpi = options.mpi;
    buildCPUPipeline(passes, pipeline);
    passes.enableVerifier(false);
    passes.addInstrumentation(std::make_unique<EarlyVerifier>());
  }
}

FailureOr<ObjectFile> Compiler::compile(ModuleOp module) {
  ObjectFile object;
  object.isCuda = options.cuda;
  object.isMpi = options.mpi;
  if (options.cuda && options.mpi)
    return emitError(module.getLoc(), "only the CPU can share a batch by MPI");
  for (auto function : module.getOps<func::FuncOp>()) {
    if (!function.isPublic())
      continue;
    FailureOr<Signature> signature = Signature::get(function);
    if (failed(signature))
      return failure();
    object.signatures.push_back(options.mpi ? signature->getShare()
                                            : std::move(*signature));
  }

  OwningOpRef<ModuleOp> lowered = module.clone();
  if (failed(passes.run(*lowered)))
    return failure();
  auto target = codegen::Target::of(*lowered);
  object.features = getRequiredFeatures(target);
  bool optimize = options.optimize && options.optimizeLLVM;
  std::unique_ptr<llvm::TargetMachine> machine;
  if (llvm::Error error = createMachine(target, optimize).moveInto(machine))
    return emitError(module.getLoc(), llvm::toString(std::move(error)));

  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> translated =
      translateModuleToLLVMIR(*lowered, context);
  if (!translated)
    return failure();
  // Two modules in one process may well give their weights the same name.
  llvm::internalizeModule(*translated,
                          [](const llvm::GlobalValue &) { return false; });
  for (auto [index, signature] : llvm::enumerate(object.signatures))
    addEntryPoint(*translated, signature, index);

  if (optimize) {
    streamlinePlumbing(*translated);
    runOptimizer(*translated, *machine);
  } else {
    llvm::for_each(*translated, foldDescriptors);
  }
  defuseDivisions(*translated);
  hideKnownBits(*translated);
  keepStoresWhole(*translated);
  alignSpills(*translated, target.vectorBits);
  object.code = emitObjects(*translated, *machine);
  return object;
}
