//===- InstructionOrder.cpp - The order of vector instructions ------------===//
//
// LLVM schedules from the bottom up. To save registers, it then finishes one
// register's chain of ops before it starts on the next, and a processor cannot
// look that far ahead. From the top down, the chains take turns. LLVM's own
// switch for that holds for the whole process.
//
//===----------------------------------------------------------------------===//

#include "Execution/InstructionOrder.h"

#include "Codegen/Target/CostModel.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineScheduler.h"
#include "llvm/CodeGen/RegisterClassInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
namespace cost = mlir::vmap::codegen::cost;

namespace {
struct TopDownStrategy : GenericScheduler {
  using GenericScheduler::GenericScheduler;

  void initPolicy(MachineBasicBlock::iterator begin,
                  MachineBasicBlock::iterator end, unsigned size) override {
    GenericScheduler::initPolicy(begin, end, size);
    RegionPolicy.OnlyTopDown = true;
    RegionPolicy.OnlyBottomUp = false;
  }
};

struct InstructionOrder : MachineFunctionPass {
  InstructionOrder() : MachineFunctionPass(id) {}

  void getAnalysisUsage(AnalysisUsage &usage) const override;
  bool runOnMachineFunction(MachineFunction &function) override;

  static inline char id = 0;
};
} // namespace

void InstructionOrder::getAnalysisUsage(AnalysisUsage &usage) const {
  usage.setPreservesCFG();
  usage.addRequired<AAResultsWrapperPass>();
  usage.addRequired<LiveIntervalsWrapperPass>();
  usage.addRequired<MachineDominatorTreeWrapperPass>();
  usage.addRequired<MachineLoopInfoWrapperPass>();
  usage.addRequired<SlotIndexesWrapperPass>();
  usage.addPreserved<LiveIntervalsWrapperPass>();
  usage.addPreserved<SlotIndexesWrapperPass>();
  MachineFunctionPass::getAnalysisUsage(usage);
}

static bool writesVector(const MachineInstr &instruction) {
  const MachineRegisterInfo &info = instruction.getMF()->getRegInfo();
  return any_of(instruction.defs(), [&](const MachineOperand &result) {
    return info.getTargetRegisterInfo()
               ->getRegSizeInBits(result.getReg(), info)
               .getKnownMinValue() > 64;
  });
}

/// Orders each run of `block` that has no call or branch.
static void orderRuns(MachineBasicBlock &block, ScheduleDAGInstrs &scheduler) {
  auto endsRun = [&](const MachineInstr &instruction) {
    return instruction.isCall() || scheduler.TII->isSchedulingBoundary(
                                       instruction, &block, scheduler.MF);
  };
  scheduler.startBlock(&block);
  for (auto begin = block.begin(); begin != block.end();) {
    auto end = std::find_if(begin, block.end(), endsRun);
    if (std::count_if(begin, end, writesVector) >=
        cost::kMinOrderedInstructions) {
      scheduler.enterRegion(&block, begin, end, std::distance(begin, end));
      scheduler.schedule();
      scheduler.exitRegion();
    }
    begin = end == block.end() ? end : std::next(end);
  }
  scheduler.finishBlock();
}

bool InstructionOrder::runOnMachineFunction(MachineFunction &function) {
  if (skipFunction(function.getFunction()))
    return false;
  MachineSchedContext context;
  context.MF = &function;
  context.TM = &function.getTarget();
  context.AA = &getAnalysis<AAResultsWrapperPass>().getAAResults();
  context.LIS = &getAnalysis<LiveIntervalsWrapperPass>().getLIS();
  context.MDT = &getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree();
  context.MLI = &getAnalysis<MachineLoopInfoWrapperPass>().getLI();
  context.RegClassInfo->runOnMachineFunction(function);
  ScheduleDAGMILive scheduler(&context,
                              std::make_unique<TopDownStrategy>(&context));
  for (MachineBasicBlock &block : function)
    orderRuns(block, scheduler);
  return true;
}

Pass *mlir::vmap::createInstructionOrderPass() { return new InstructionOrder; }
