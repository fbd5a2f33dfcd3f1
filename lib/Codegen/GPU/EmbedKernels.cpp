//===- EmbedKernels.cpp - Launches as calls of the runtime ----------------===//
//
//   gpu.launch blocks(%n) { use(%x) }
//     ->  llvm.call @vmapCudaLaunch(@vmap.image, "kernel0", %n, [&%x])
//
//===----------------------------------------------------------------------===//

#include "Codegen/GPU/Image.h"
#include "Codegen/GPU/Launch.h"
#include "Codegen/Passes.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/Utils/GPUUtils.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_EMBEDKERNELSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
struct Kernel {
  gpu::LaunchOp launch;
  std::string name;
  SmallVector<Value> operands;
};
} // namespace

static void copyCallees(Operation *caller, SymbolTable &host,
                        SymbolTable &device) {
  caller->walk([&](func::CallOp call) {
    if (device.lookup(call.getCallee()))
      return;
    auto callee = cast<func::FuncOp>(host.lookup(call.getCallee())->clone());
    callee->removeAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName());
    // PTX allows no dot in the name of what it exports.
    callee->setAttr(
        "llvm.linkage",
        LLVM::LinkageAttr::get(call.getContext(), LLVM::Linkage::Internal));
    device.insert(callee);
    copyCallees(callee, host, device);
  });
}

/// The name has the line of the source, which is what a profiler then shows.
static Kernel outline(gpu::LaunchOp launch, size_t number, SymbolTable &host,
                      SymbolTable &device) {
  Kernel kernel{launch, "kernel" + std::to_string(number), {}};
  if (auto where = launch.getLoc()->findInstanceOf<FileLineColLoc>())
    kernel.name += "_line" + std::to_string(where.getLine());
  (void)sinkOperationsIntoLaunchOp(launch, [](Operation *op) {
    return op->hasTrait<OpTrait::ConstantLike>();
  });
  gpu::GPUFuncOp function =
      outlineKernelFunc(launch, kernel.name, kernel.operands);
  // The runtime may start fewer blocks than it is asked for.
  function.removeKnownGridSizeAttr();
  device.insert(function);
  copyCallees(function, host, device);
  return kernel;
}

/// Returns an array with the address of each parameter. A memref is passed as
/// the fields of its descriptor.
static Value buildParameters(ImplicitLocOpBuilder &builder,
                             ValueRange operands) {
  LLVMTypeConverter converter(builder.getContext());
  SmallVector<Value> values;
  for (Value operand : operands) {
    Value converted =
        buildCast(builder, operand, converter.convertType(operand.getType()));
    if (auto type = dyn_cast<MemRefType>(operand.getType()))
      MemRefDescriptor::unpack(builder, builder.getLoc(), converted, type,
                               values);
    else
      values.push_back(converted);
  }
  // The runtime fills in the first.
  SmallVector<Value> addresses = {
      LLVM::ZeroOp::create(builder, builder.getType<LLVM::LLVMPointerType>())};
  for (Value value : values)
    addresses.push_back(buildStruct(builder, value));
  return buildStruct(builder, addresses);
}

namespace {
struct EmbedKernels : codegen::impl::EmbedKernelsPassBase<EmbedKernels> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    registerKernelCompiler(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    SymbolTable host(module);
    OpBuilder detached(&getContext());
    auto kernelModule =
        gpu::GPUModuleOp::create(detached, module.getLoc(), "vmap.kernels");
    SymbolTable device(kernelModule);
    SmallVector<Kernel, 0> kernels;
    module.walk([&](gpu::LaunchOp launch) {
      kernels.push_back(outline(launch, kernels.size(), host, device));
    });

    host.insert(kernelModule);
    FailureOr<Image> image =
        compileKernels(kernelModule, chip, emulate, [&](OpPassManager &passes) {
          return runPipeline(passes, kernelModule);
        });
    host.erase(kernelModule);
    if (failed(image))
      return signalPassFailure();

    LLVM::GlobalOp code =
        addString(host, module.getLoc(), "vmap.image", image->code);
    LLVM::GlobalOp messages =
        addString(host, module.getLoc(), "vmap.messages", image->messages);
    for (Kernel &kernel : kernels) {
      ImplicitLocOpBuilder builder(kernel.launch.getLoc(), kernel.launch);
      LLVM::GlobalOp name =
          addString(host, builder.getLoc(), "vmap." + kernel.name, kernel.name);
      callRuntime(builder, host, "vmapCudaLaunch",
                  {buildCacheAddress(builder, host, code.getSymName()),
                   LLVM::AddressOfOp::create(builder, code),
                   LLVM::AddressOfOp::create(builder, messages),
                   buildCacheAddress(builder, host, name.getSymName()),
                   LLVM::AddressOfOp::create(builder, name),
                   buildI64(builder, kernel.launch.getGridSizeX()),
                   buildParameters(builder, kernel.operands)});
      kernel.launch.erase();
    }
  }
};
} // namespace
