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
#include "mlir/Transforms/RegionUtils.h"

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

/// What every driver of CUDA 12 lets a kernel take, less the status word and
/// the address of what is spilled.
static constexpr int64_t kMaxParameterBytes = 4096 - 2 * sizeof(void *);
static constexpr unsigned kSpillAlignment = 8;

/// Returns a bound on the room for a parameter of `type`, padding included.
static int64_t getParameterBytes(Type type) {
  constexpr int64_t word = 8;
  if (auto buffer = dyn_cast<MemRefType>(type))
    return (3 + 2 * buffer.getRank()) * word;
  int64_t size = llvm::PowerOf2Ceil(DataLayout().getTypeSize(type));
  return size <= word ? word : 2 * size;
}

static void sinkConstants(gpu::LaunchOp launch) {
  (void)sinkOperationsIntoLaunchOp(launch, [](Operation *op) {
    return op->hasTrait<OpTrait::ConstantLike>();
  });
}

/// Passes what `launch` has no room for through the device's memory. Kernels of
/// one thread put it there: a graph that captured a copy from the host would
/// read a stack that is gone.
///
///   gpu.launch { use(%a, ..., %z) }
///     ->  gpu.launch { store %z, %spilled }
///         gpu.launch { use(%a, ..., load %spilled) }
static void fitParameters(gpu::LaunchOp launch, SymbolTable &host) {
  sinkConstants(launch);
  SetVector<Value> operands;
  getUsedValuesDefinedAbove(launch.getBody(), operands);
  SmallVector<SmallVector<Value>> groups(1);
  int64_t groupBytes = 0;
  for (Value operand : operands) {
    int64_t bytes = getParameterBytes(operand.getType());
    if ((groupBytes += bytes) > kMaxParameterBytes) {
      groups.emplace_back();
      groupBytes = bytes;
    }
    groups.back().push_back(operand);
  }
  if (groups.size() == 1)
    return;

  ImplicitLocOpBuilder builder(launch.getLoc(), launch);
  auto inside = ImplicitLocOpBuilder::atBlockBegin(launch.getLoc(),
                                                   &launch.getBody().front());
  LLVMTypeConverter converter(builder.getContext());
  Type pointer = builder.getType<LLVM::LLVMPointerType>();
  Value size = buildI64(
      builder, builder.getIndexAttr((groups.size() - 1) * kMaxParameterBytes));
  Value spilled =
      callRuntime(builder, host, "vmapCudaAllocate", size, pointer).getResult();
  Value one = arith::ConstantIndexOp::create(builder, 1);
  int32_t offset = 0;
  auto getSlot = [&](ImplicitLocOpBuilder &at) {
    return LLVM::GEPOp::create(at, pointer, at.getI8Type(), spilled,
                               ArrayRef<LLVM::GEPArg>{offset});
  };
  for (ArrayRef<Value> group : llvm::drop_begin(groups)) {
    auto spill = [&](Value, Value) {
      for (Value operand : group) {
        Type type = converter.convertType(operand.getType());
        LLVM::StoreOp::create(builder, buildCast(builder, operand, type),
                              getSlot(builder), kSpillAlignment);
        Value loaded = LLVM::LoadOp::create(inside, type, getSlot(inside),
                                            kSpillAlignment);
        replaceAllUsesInRegionWith(operand,
                                   buildCast(inside, loaded, operand.getType()),
                                   launch.getBody());
        offset += getParameterBytes(operand.getType());
      }
    };
    sinkConstants(buildLaunch(builder, one, /*width=*/1, spill));
  }
  builder.setInsertionPointAfter(launch);
  callRuntime(builder, host, "vmapCudaFree", spilled);
}

/// The name has the line of the source, which is what a profiler then shows.
static Kernel outline(gpu::LaunchOp launch, size_t number, SymbolTable &host,
                      SymbolTable &device) {
  Kernel kernel{launch, "kernel" + std::to_string(number), {}};
  if (auto where = launch.getLoc()->findInstanceOf<FileLineColLoc>())
    kernel.name += "_line" + std::to_string(where.getLine());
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
    SmallVector<gpu::LaunchOp> launches;
    module.walk([&](gpu::LaunchOp launch) { launches.push_back(launch); });
    for (gpu::LaunchOp launch : launches)
      fitParameters(launch, host);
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
