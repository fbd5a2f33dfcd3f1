//===- SelectorInput.cpp - LLVM IR, as its selectors need it --------------===//

#include "Execution/SelectorInput.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

void mlir::vmap::foldDescriptors(Function &function) {
  for (BasicBlock &block : function)
    for (Instruction &instruction : make_early_inc_range(block))
      if (auto *extract = dyn_cast<ExtractValueInst>(&instruction))
        if (llvm::Value *field = FindInsertedValue(
                extract->getAggregateOperand(), extract->getIndices())) {
          extract->replaceAllUsesWith(field);
          RecursivelyDeleteTriviallyDeadInstructions(extract);
        }
}

/// udiv %x, %y  ->  udiv %x, select(%y == 0, 1, %y)
static void defuse(Instruction &division) {
  IRBuilder<> builder(&division);
  Type *type = division.getType();
  Value *divisor = builder.CreateFreeze(division.getOperand(1));
  Value *traps = builder.CreateIsNull(divisor);
  if (is_contained({Instruction::SDiv, Instruction::SRem},
                   division.getOpcode())) {
    Value *dividend = builder.CreateFreeze(division.getOperand(0));
    division.setOperand(0, dividend);
    APInt least = APInt::getSignedMinValue(type->getScalarSizeInBits());
    Value *overflows = builder.CreateAnd(
        builder.CreateICmpEQ(dividend, ConstantInt::get(type, least)),
        builder.CreateICmpEQ(divisor, Constant::getAllOnesValue(type)));
    traps = builder.CreateOr(traps, overflows);
  }
  division.setOperand(
      1, builder.CreateSelect(traps, ConstantInt::get(type, 1), divisor));
}

void mlir::vmap::defuseDivisions(Module &module) {
  auto mayNotReturn = [](Instruction &instruction) {
    return !instruction.willReturn();
  };
  for (Function &function : module)
    for (BasicBlock &block : function)
      for (Instruction &instruction :
           make_range(find_if(block, mayNotReturn), block.end()))
        if (instruction.isIntDivRem() &&
            !isSafeToSpeculativelyExecute(&instruction))
          defuse(instruction);
}

static bool takesLowerHalf(const Instruction &instruction) {
  if (instruction.getOpcode() != Instruction::And)
    return isa<TruncInst>(instruction);
  auto *mask = dyn_cast<ConstantInt>(instruction.getOperand(1));
  return mask && mask->getValue().isIntN(32);
}

void mlir::vmap::hideKnownBits(Module &module) {
  llvm::Type *i64 = llvm::Type::getInt64Ty(module.getContext());
  InlineAsm *identity =
      InlineAsm::get(llvm::FunctionType::get(i64, i64, /*isVarArg=*/false), "",
                     "=r,0", /*hasSideEffects=*/false);
  for (Function &function : module)
    for (BasicBlock &block : function)
      for (Instruction &instruction : block)
        if (takesLowerHalf(instruction))
          if (llvm::Value *whole = instruction.getOperand(0);
              whole->getType() == i64 &&
              isa<MinMaxIntrinsic, SelectInst>(whole))
            instruction.setOperand(
                0, IRBuilder<>(&instruction).CreateCall(identity, whole));
}

/// Returns whether `store` writes a choice between what was there and another
/// value. A maximum or minimum becomes one too.
static bool replacesSomeLanes(StoreInst &store) {
  auto skipCast = [](llvm::Value *value) {
    auto *cast = dyn_cast<BitCastInst>(value);
    return cast ? cast->getOperand(0) : value;
  };
  llvm::Value *stored = skipCast(store.getValueOperand());
  return stored->getType()->isVectorTy() &&
         isa<SelectInst, IntrinsicInst>(stored) &&
         any_of(cast<User>(stored)->operands(), [&](llvm::Value *operand) {
           return getLoadStorePointerOperand(skipCast(operand)) ==
                  store.getPointerOperand();
         });
}

void mlir::vmap::keepStoresWhole(Module &module) {
  for (Function &function : module)
    for (BasicBlock &block : function)
      for (Instruction &instruction : block)
        if (auto *store = dyn_cast<StoreInst>(&instruction);
            store && replacesSomeLanes(*store))
          store->setVolatile(true);
}

void mlir::vmap::alignSpills(Module &module, int64_t vectorBits) {
  for (Function &function : module)
    if (any_of(instructions(function), [](Instruction &instruction) {
          return instruction.getType()->getPrimitiveSizeInBits() > 128;
        }))
      function.addFnAttr(llvm::Attribute::getWithStackAlignment(
          module.getContext(), Align(vectorBits / 8)));
}
