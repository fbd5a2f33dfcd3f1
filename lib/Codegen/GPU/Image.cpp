//===- Image.cpp - From kernels to the text that the driver loads ---------===//

#include "Codegen/GPU/Image.h"
#include "Codegen/GPU/WideCasts.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "mlir/Conversion/GPUToNVVM/GPUToNVVMPass.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Target/LLVM/NVVM/Target.h"
#include "mlir/Target/LLVM/NVVM/Utils.h"
#include "mlir/Target/LLVMIR/Dialect/GPU/GPUToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/NVVM/NVVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static constexpr llvm::StringLiteral kTriple = "nvptx64-nvidia-cuda";

void codegen::registerKernelCompiler(DialectRegistry &registry) {
  createConvertGpuOpsToNVVMOps()->getDependentDialects(registry);
  registerGPUDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registerNVVMDialectTranslation(registry);
  NVVM::registerNVVMTargetInterfaceExternalModels(registry);
}

/// Makes the thread return in front of `op` unless `goesOn`, and then write
/// `status` if that is not 0.
static void buildExit(Operation *op, Value goesOn, Value address,
                      int64_t status) {
  ImplicitLocOpBuilder builder(op->getLoc(), op->getContext());
  Block *block = op->getBlock(), *rest = block->splitBlock(op);
  Block *exit = builder.createBlock(rest);
  if (status != 0)
    LLVM::StoreOp::create(
        builder,
        LLVM::ConstantOp::create(builder, builder.getI32Type(), status),
        address);
  gpu::ReturnOp::create(builder);
  builder.setInsertionPointToEnd(block);
  cf::CondBranchOp::create(builder, goesOn, rest, exit);
}

/// Upstream would trap, which ruins the CUDA context for the whole process.
static std::string lowerAssertions(gpu::GPUModuleOp module) {
  std::string messages;
  auto pointer = LLVM::LLVMPointerType::get(module.getContext());
  for (auto kernel : module.getOps<gpu::GPUFuncOp>()) {
    (void)kernel.insertArgument(0, pointer, {}, kernel.getLoc());
    SmallVector<cf::AssertOp> assertions;
    kernel.walk([&](cf::AssertOp op) { assertions.push_back(op); });
    for (cf::AssertOp assertion : assertions) {
      buildExit(assertion, assertion.getArg(), kernel.getArgument(0),
                messages.size() + 1);
      messages += getLocatedMessage(assertion) + '\0';
      assertion.erase();
    }
  }
  if (messages.empty())
    return messages;

  // The host does not wait, so later kernels must not run on what was left.
  for (auto kernel : module.getOps<gpu::GPUFuncOp>()) {
    Operation *first = &kernel.front().front();
    ImplicitLocOpBuilder builder(kernel.getLoc(), first);
    Value status = LLVM::LoadOp::create(builder, builder.getI32Type(),
                                        kernel.getArgument(0));
    Value isClear =
        arith::CmpIOp::create(builder, arith::CmpIPredicate::eq, status,
                              arith::ConstantIntOp::create(builder, 0, 32));
    // The first block ends where the loop over the items begins.
    buildExit(&kernel.front().back(), isClear, nullptr, 0);
  }
  return messages;
}

/// llvm.intr.sqrt(%x)  ->  llvm.call_intrinsic "llvm.sqrt"(%x)
///
/// UPSTREAM(approximate-device-sqrt): the lowering to NVVM rejects these ops,
/// and calls libdevice for those of math, where the root is approximate.
static void callIntrinsicsByName(gpu::GPUModuleOp module) {
  using namespace LLVM;
  module.walk([](Operation *op) {
    if (!isa<CopySignOp, FAbsOp, FCeilOp, FFloorOp, FMAOp, RoundEvenOp, RoundOp,
             SqrtOp>(op))
      return;
    IRRewriter rewriter(op);
    StringRef name = op->getName().getStringRef().rsplit('.').second;
    rewriter.replaceOpWithNewOp<CallIntrinsicOp>(
        op, op->getResult(0).getType(), rewriter.getStringAttr("llvm." + name),
        op->getOperands());
  });
}

/// The lowering to NVVM exports a wrapper for each function, under a name that
/// PTX may not allow. Only kernels are called from outside.
static void eraseWrappers(gpu::GPUModuleOp module) {
  for (auto function :
       llvm::make_early_inc_range(module.getOps<LLVM::LLVMFuncOp>()))
    if (function.getName().starts_with("_mlir_ciface_"))
      function.erase();
}

static LogicalResult checkFloatTypes(gpu::GPUModuleOp module) {
  WalkResult walk = module.walk([](Operation *op) -> WalkResult {
    for (Type type : op->getResultTypes())
      if (isa<Float80Type, Float128Type>(getElementTypeOrSelf(type)))
        return op->emitOpError("gives ")
               << type << ", which a GPU does not have";
    return WalkResult::advance();
  });
  return failure(walk.wasInterrupted());
}

static FailureOr<std::string> translateToIR(gpu::GPUModuleOp module) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> translated =
      translateModuleToLLVMIR(module, context);
  if (!translated)
    return failure();
  std::string text;
  llvm::raw_string_ostream(text) << *translated;
  return text;
}

static bool isKnownChip(StringRef chip) {
  std::string ignored;
  llvm::Triple triple(kTriple);
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, ignored);
  return target && std::unique_ptr<llvm::MCSubtargetInfo>(
                       target->createMCSubtargetInfo(triple, "", ""))
                       ->isCPUStringValid(chip);
}

static FailureOr<std::string> translateToPTX(gpu::GPUModuleOp module,
                                             StringRef chip) {
  NVVM::SerializeGPUModuleBase::init();
  if (!isKnownChip(chip))
    return emitError(module.getLoc()) << "LLVM has no NVIDIA chip '" << chip
                                      << "'; an H100, for one, is sm_90";
  auto target = cast<gpu::TargetAttrInterface>(NVVM::NVVMTargetAttr::get(
      module.getContext(), /*optLevel=*/3, kTriple, chip));
  std::optional<SmallVector<char, 0>> code = target.serializeToObject(
      module,
      gpu::TargetOptions({}, {}, {}, {}, gpu::CompilationTarget::Assembly));
  if (!code)
    return failure();
  StringRef text = StringRef(code->data(), code->size()).rtrim('\0');
  if (text.contains(".extern .func"))
    return emitError(
        module.getLoc(),
        "the kernels' arithmetic needs libdevice from the CUDA toolkit; "
        "set CUDA_HOME to its folder");
  return text.str();
}

FailureOr<Image> codegen::compileKernels(
    gpu::GPUModuleOp module, StringRef chip, bool emulate,
    function_ref<LogicalResult(OpPassManager &)> runPasses) {
  OpPassManager toBranches(module->getName()), toNVVM(module->getName());
  toBranches.addPass(createSCFToControlFlowPass());
  toBranches.addPass(createConvertMathToLLVMPass());
  toNVVM.addPass(createConvertGpuOpsToNVVMOps());
  toNVVM.addPass(createReconcileUnrealizedCastsPass());

  if (failed(checkFloatTypes(module)))
    return failure();
  expandWideCasts(module);
  if (failed(runPasses(toBranches)))
    return failure();
  std::string messages = lowerAssertions(module);
  callIntrinsicsByName(module);
  if (failed(runPasses(toNVVM)))
    return failure();
  eraseWrappers(module);
  dropFlagsOfCasts(module);
  FailureOr<std::string> code =
      emulate ? translateToIR(module) : translateToPTX(module, chip);
  if (failed(code))
    return failure();
  return Image{*code, messages};
}
