//===- Emit.cpp - From LLVM IR to machine code ----------------------------===//
//
// These are the steps of TargetMachine::addPassesToEmitFile, which has no way
// to replace one.
//
//===----------------------------------------------------------------------===//

#include "Execution/Emit.h"

#include "Execution/InstructionOrder.h"
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

using namespace llvm;

std::unique_ptr<MemoryBuffer> mlir::vmap::emitObject(llvm::Module &module,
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
