//===- Kernels.cpp - Running kernels on the CPU ---------------------------===//

#include "Emulator.h"
#include "Runtime.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

#include <cmath>
#include <ucontext.h>

using namespace llvm;

namespace vmap::runtime::cuda {

static constexpr int kInvalidImage = 200;
/// The limit before CUDA 12.1.
static constexpr size_t kMaxParameterBytes = 4096;
static constexpr unsigned kWarpSize = 32;
/// So few that the kernels' loops over their items go round several times.
static constexpr unsigned kMaxBlocks = 3;
static constexpr size_t kStackSize = 256 << 10;

namespace {
struct Kernel {
  void (*run)(void **parameters);
  bool hasShuffle;
};

struct Image {
  std::unique_ptr<orc::LLJIT> jit;
  StringMap<Kernel> kernels;
};

/// Lanes take turns, each running up to its next shuffle.
struct Lane {
  ucontext_t context;
  bool isDone;
  unsigned numShuffles;
  /// By the parity of the shuffle, since a lane may be one ahead of its reader.
  int offered[2];
};
} // namespace

// All of this belongs to whoever holds the DeviceAccess.
static const Kernel *kernel;
static void **parameters;
static unsigned numBlocks, block, thread;
static Lane lanes[kWarpSize];
static ucontext_t scheduler;

static int shuffle(int mask, int value, int distance, int clamp) {
  unsigned self = thread % kWarpSize, parity = lanes[self].numShuffles++ % 2;
  lanes[self].offered[parity] = value;
  swapcontext(&lanes[self].context, &scheduler);
  return lanes[self ^ distance].offered[parity];
}

static void runLane() {
  kernel->run(parameters);
  lanes[thread % kWarpSize].isDone = true;
}

static void runWarp(unsigned firstThread) {
  static char stacks[kWarpSize][kStackSize];
  for (unsigned i = 0; i < kWarpSize; ++i) {
    lanes[i] = {};
    getcontext(&lanes[i].context);
    lanes[i].context.uc_stack = {stacks[i], 0, kStackSize};
    lanes[i].context.uc_link = &scheduler;
    makecontext(&lanes[i].context, runLane, 0);
  }
  while (!all_of(lanes, [](const Lane &lane) { return lane.isDone; }))
    for (thread = firstThread; thread < firstThread + kWarpSize; ++thread)
      if (!lanes[thread % kWarpSize].isDone)
        swapcontext(&scheduler, &lanes[thread % kWarpSize].context);
}

int cuLaunchKernel(Handle function, unsigned gridX, unsigned gridY,
                   unsigned gridZ, unsigned blockX, unsigned blockY,
                   unsigned blockZ, unsigned sharedBytes, Handle stream,
                   void **arguments, void **extra) {
  if (int error = enter(__func__))
    return error;
  if (gridX == 0 || gridX > INT32_MAX || gridY * gridZ != 1 || blockX > 1024 ||
      blockX % kWarpSize != 0 || blockY * blockZ != 1)
    return kInvalidValue;
  DeviceAccess access;
  kernel = static_cast<Kernel *>(function);
  parameters = arguments;
  numBlocks = std::min(gridX, kMaxBlocks);
  // Backwards, so that a kernel which counts on the order is found out.
  for (block = numBlocks; block-- > 0;) {
    for (unsigned next = blockX; next > 0;
         next -= kernel->hasShuffle ? kWarpSize : 1) {
      if (kernel->hasShuffle) {
        runWarp(next - kWarpSize);
        continue;
      }
      thread = next - 1;
      kernel->run(parameters);
    }
  }
  return 0;
}

/// Returns what takes the place of NVVM's intrinsics, and of those functions of
/// libdevice that the C library does not have under the same name.
static StringMap<void *> getStandIns() {
  auto address = [](auto *function) {
    return reinterpret_cast<void *>(function);
  };
  return {
      {"llvm.nvvm.read.ptx.sreg.tid.x", address(+[] { return thread; })},
      {"llvm.nvvm.read.ptx.sreg.ctaid.x", address(+[] { return block; })},
      {"llvm.nvvm.read.ptx.sreg.nctaid.x", address(+[] { return numBlocks; })},
      {"llvm.nvvm.shfl.sync.bfly.i32", address(shuffle)},
      {"__nv_rsqrtf", address(+[](float x) { return 1 / std::sqrt(x); })},
      {"__nv_rsqrt", address(+[](double x) { return 1 / std::sqrt(x); })},
      {"__nv_powif",
       address(+[](float x, int n) { return float(std::pow(x, n)); })},
      {"__nv_powi", address(+[](double x, int n) { return std::pow(x, n); })},
      {"__nv_isnand", address(+[](double x) { return int(std::isnan(x)); })},
      {"__nv_isfinited",
       address(+[](double x) { return int(std::isfinite(x)); })},
  };
}

/// Adds `void NAME.run(void **parameters)`.
static void addCaller(Function &callee) {
  LLVMContext &context = callee.getContext();
  Type *pointer = PointerType::getUnqual(context);
  auto *caller = Function::Create(
      FunctionType::get(Type::getVoidTy(context), pointer, false),
      Function::ExternalLinkage, callee.getName() + ".run", callee.getParent());
  IRBuilder<> builder(BasicBlock::Create(context, "", caller));
  SmallVector<Value *> arguments;
  for (Argument &argument : callee.args()) {
    Value *slot = builder.CreateConstGEP1_64(pointer, caller->getArg(0),
                                             argument.getArgNo());
    arguments.push_back(builder.CreateLoad(argument.getType(),
                                           builder.CreateLoad(pointer, slot)));
  }
  builder.CreateCall(&callee, arguments);
  builder.CreateRetVoid();
}

static void adaptToHost(Module &module, Image &image) {
  orc::SymbolMap symbols;
  auto define = [&](StringRef name, void *address) {
    symbols[image.jit->mangleAndIntern(name)] = {
        orc::ExecutorAddr::fromPtr(address), JITSymbolFlags::Exported};
  };
  for (const VmapSymbol *symbol = vmapGetSymbols(); symbol->name; ++symbol)
    define(symbol->name, symbol->address);

  StringMap<void *> standIns = getStandIns();
  Function *shuffler = module.getFunction("llvm.nvvm.shfl.sync.bfly.i32");
  for (Function *function : to_vector(make_pointer_range(module))) {
    std::string name = function->getName().str();
    if (void *address = standIns.lookup(name)) {
      function->setName("emulated." + name);
      define(function->getName(), address);
    } else if (StringRef(name).starts_with("__nv_")) {
      function->setName(StringRef(name).drop_front(5));
    } else if (function->getCallingConv() == CallingConv::PTX_Kernel) {
      function->setCallingConv(CallingConv::C);
      addCaller(*function);
      image.kernels[name].hasShuffle =
          shuffler && any_of(shuffler->users(), [&](User *user) {
            return cast<Instruction>(user)->getFunction() == function;
          });
    }
  }
  module.setDataLayout(image.jit->getDataLayout());
  module.setTargetTriple(image.jit->getTargetTriple());
  cantFail(image.jit->getMainJITDylib().define(orc::absoluteSymbols(symbols)));
}

static bool hasTooManyParameters(const Function &function) {
  DataLayout layout("e-i64:64-i128:128");
  Type *parameters = StructType::get(function.getContext(),
                                     function.getFunctionType()->params());
  return function.getCallingConv() == CallingConv::PTX_Kernel &&
         layout.getTypeAllocSize(parameters) > kMaxParameterBytes;
}

/// LLVM makes no PTX of a cast between a float and more than 64 bits.
static bool hasWideCast(const Function &function) {
  return any_of(instructions(function), [](const Instruction &cast) {
    return isa<FPToSIInst, FPToUIInst, SIToFPInst, UIToFPInst>(cast) &&
           std::max(cast.getType()->getScalarSizeInBits(),
                    cast.getOperand(0)->getType()->getScalarSizeInBits()) > 64;
  });
}

int cuModuleLoadData(Handle *handle, const void *text) {
  if (int error = enterUnsafe(__func__))
    return error;
  DeviceAccess access;
  auto context = std::make_unique<LLVMContext>();
  SMDiagnostic diagnostic;
  std::unique_ptr<Module> module = parseAssemblyString(
      static_cast<const char *>(text), diagnostic, *context);
  if (!module || any_of(*module, hasTooManyParameters) ||
      any_of(*module, hasWideCast))
    return kInvalidImage;

  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  auto machine = cantFail(orc::JITTargetMachineBuilder::detectHost());
  // With these, LLVM drops a subnormal bf16 that is only moved. A GPU does not.
  if (machine.getTargetTriple().isX86())
    machine.addFeatures({"-avx512bf16", "-avxneconvert"});
  machine.setCodeGenOptLevel(CodeGenOptLevel::None);
  // Like the driver's modules, it stays loaded.
  auto *image = new Image;
  image->jit = cantFail(
      orc::LLJITBuilder().setJITTargetMachineBuilder(machine).create());
  adaptToHost(*module, *image);
  cantFail(image->jit->addIRModule({std::move(module), std::move(context)}));
  *handle = image;
  return 0;
}

int cuModuleGetFunction(Handle *function, Handle module, const char *name) {
  DeviceAccess access;
  auto &image = *static_cast<Image *>(module);
  Expected<orc::ExecutorAddr> address =
      image.jit->lookup(std::string(name) + ".run");
  if (!address) {
    logAllUnhandledErrors(address.takeError(), errs());
    return kInvalidImage;
  }
  Kernel &found = image.kernels[name];
  found.run = address->toPtr<void(void **)>();
  *function = &found;
  return enter(__func__);
}

} // namespace vmap::runtime::cuda
