//===- Emit.cpp - From LLVM IR to machine code ----------------------------===//
//
// These are the steps of TargetMachine::addPassesToEmitFile, which has no way
// to leave one out.
//
//===----------------------------------------------------------------------===//

#include "Execution/Emit.h"

#include "Codegen/Target/CostModel.h"
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

using namespace llvm;

/// Returns whether `instruction` is a step of a polynomial or of a hash.
static bool isLinkOfChain(Instruction &instruction) {
  using namespace PatternMatch;
  return match(&instruction, m_Intrinsic<Intrinsic::fshl>()) ||
         match(&instruction,
               m_Intrinsic<Intrinsic::fma>(m_Value(), m_Value(), m_Constant()));
}

/// Returns whether much of `module` is such chains, in several registers each.
static bool hasInterleavedChains(Module &module, int64_t vectorBits) {
  int64_t numVectorOps = 0, numLinks = 0;
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      Type *type = instruction.getType();
      if (!type->isVectorTy() || !isa<BinaryOperator, CallInst>(instruction))
        continue;
      ++numVectorOps;
      numLinks += int64_t(type->getPrimitiveSizeInBits()) > vectorBits &&
                  isLinkOfChain(instruction);
    }
  }
  return numLinks * mlir::vmap::codegen::cost::kVectorOpsPerLink > numVectorOps;
}

std::unique_ptr<MemoryBuffer> mlir::vmap::emitObject(llvm::Module &module,
                                                     TargetMachine &machine,
                                                     int64_t vectorBits) {
  SmallVector<char, 0> bytes;
  {
    raw_svector_ostream stream(bytes);
    legacy::PassManager passes;
    TargetPassConfig *config = machine.createPassConfig(passes);
    auto *info = new MachineModuleInfoWrapperPass(&machine);
    config->setDisableVerify(true);
    // To save registers, the scheduler would finish one register's chain
    // before it starts on the next. A processor cannot look that far ahead.
    if (hasInterleavedChains(module, vectorBits))
      config->disablePass(&MachineSchedulerID);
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
