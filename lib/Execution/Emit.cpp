//===- Emit.cpp - From LLVM IR to machine code ----------------------------===//

#include "Execution/Emit.h"

#include "Execution/InstructionOrder.h"
#include "Execution/Partition.h"
#include "Runtime.h"
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

#include <atomic>

using namespace llvm;
using namespace mlir::vmap;

/// These are the steps of TargetMachine::addPassesToEmitFile, which has no way
/// to replace one.
static std::unique_ptr<MemoryBuffer> emitObject(Module &module,
                                                TargetMachine &machine) {
  SmallVector<char, 0> bytes;
  {
    raw_svector_ostream stream(bytes);
    legacy::PassManager passes;
    TargetPassConfig *config = machine.createPassConfig(passes);
    auto *info = new MachineModuleInfoWrapperPass(&machine);
    config->setDisableVerify(true);
    if (machine.getOptLevel() != CodeGenOptLevel::None)
      config->substitutePass(&MachineSchedulerID, createInstructionOrderPass());
    const TargetOptions &options = machine.Options;
    passes.add(new TargetLibraryInfoWrapperPass(machine.getTargetTriple()));
    passes.add(new RuntimeLibraryInfoWrapper(
        machine.getTargetTriple(), options.ExceptionModel, options.FloatABIType,
        options.EABIVersion, options.MCOptions.ABIName));
    passes.add(config);
    passes.add(info);
    if (config->addISelPasses())
      reportFatalInternalError(
          "LLVM has no instruction selector for the target");
    config->addMachinePasses();
    config->setInitialized();
    if (machine.addAsmPrinter(passes, stream, /*DwoOut=*/nullptr,
                              CodeGenFileType::ObjectFile,
                              info->getMMI().getContext()))
      reportFatalInternalError(
          "LLVM cannot write an object file for the target");
    passes.add(createFreeMachineFunctionPass());
    passes.run(module);
  }
  return std::make_unique<SmallVectorMemoryBuffer>(
      std::move(bytes), /*RequiresNullTerminator=*/false);
}

/// Threads can share neither a context nor a machine.
static std::unique_ptr<MemoryBuffer> emitApart(StringRef bitcode,
                                               const TargetMachine &model,
                                               const TargetOptions &options) {
  LLVMContext context;
  std::unique_ptr<Module> module =
      cantFail(parseBitcodeFile(MemoryBufferRef(bitcode, ""), context));
  std::unique_ptr<TargetMachine> machine(model.getTarget().createTargetMachine(
      model.getTargetTriple(), model.getTargetCPU(),
      model.getTargetFeatureString(), options, model.getRelocationModel(),
      model.getCodeModel(), model.getOptLevel()));
  return emitObject(*module, *machine);
}

/// Calls `body` for each index below `count`, the first ones first. LLVM's
/// threads would end the host if the system refused one, and ignore its quota.
static void runOnThreads(size_t count, function_ref<void(size_t)> body) {
  struct Queue {
    size_t count;
    function_ref<void(size_t)> body;
    std::atomic<size_t> next = 0;
  } queue{count, body};
  static constexpr auto drain = [](void *closure, int64_t, int64_t) {
    auto &queue = *static_cast<Queue *>(closure);
    for (size_t index = queue.next++; index < queue.count; index = queue.next++)
      queue.body(index);
  };
  auto share = [](void *closure) {
    vmapParallelFor(static_cast<Queue *>(closure)->count, /*grain=*/1, drain,
                    closure);
  };
  vmapRun(share, &queue);
}

Objects mlir::vmap::emitObjects(llvm::Module &module, TargetMachine &machine) {
  std::vector<Bitcode> others = partition(module);
  // A machine changes its options as it goes.
  TargetOptions options = machine.Options;
  Objects objects(1 + others.size());
  runOnThreads(objects.size(), [&](size_t index) {
    objects[index] = index == 0
                         ? emitObject(module, machine)
                         : emitApart(others[index - 1], machine, options);
  });
  return objects;
}
