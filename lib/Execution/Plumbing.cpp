//===- Plumbing.cpp - Code that only passes buffers along -----------------===//

#include "Execution/Plumbing.h"

#include "Codegen/Target/CostModel.h"
#include "Execution/SelectorInput.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
namespace cost = mlir::vmap::codegen::cost;

static bool isPlumbing(Function &function) {
  int64_t numFields = function.arg_size(), numComputations = 0;
  for (Instruction &instruction : instructions(function)) {
    Type *type = instruction.getType();
    if (isa<BinaryOperator, CallInst>(instruction))
      numComputations += type->isFloatingPointTy() || type->isVectorTy();
    if (!isa<LoadInst, StoreInst>(instruction))
      continue;
    type = getLoadStoreType(&instruction);
    numFields += type->isStructTy() ? type->getStructNumElements()
                                    : 2 * type->isPointerTy();
  }
  return numFields > cost::kMaxOptimizedFields &&
         function.getInstructionCount() >
             cost::kInstructionsPerComputation * numComputations;
}

/// A function takes each field of each descriptor as an argument, where its C
/// interface takes the address of one.
static void inlineIntoOnlyCaller(Function &function) {
  auto *call =
      dyn_cast_if_present<CallInst>(function.getUniqueUndroppableUser());
  InlineFunctionInfo info;
  if (call && call->getCalledFunction() == &function &&
      call->getFunction() != &function && !call->isNoInline() &&
      !call->getFunction()->hasOptNone() &&
      InlineFunction(*call, info).isSuccess())
    function.eraseFromParent();
}

static Value *buildFieldAddress(IRBuilder<> &builder, Type *type,
                                Value *address, ArrayRef<unsigned> path) {
  SmallVector<Value *> indices = {builder.getInt32(0)};
  for (unsigned index : path)
    indices.push_back(builder.getInt32(index));
  return builder.CreateInBoundsGEP(type, address, indices);
}

/// store {%a, %b}, %p  ->  store %a, %p;  store %b, %p + 8
static void storeByField(StoreInst &store) {
  Value *whole = store.getValueOperand();
  Type *type = whole->getType();
  if (!type->isAggregateType())
    return;
  IRBuilder<> builder(&store);
  for (unsigned field :
       seq<unsigned>(type->isStructTy() ? type->getStructNumElements()
                                        : type->getArrayNumElements())) {
    Value *address =
        buildFieldAddress(builder, type, store.getPointerOperand(), field);
    storeByField(*builder.CreateStore(builder.CreateExtractValue(whole, field),
                                      address));
  }
  store.eraseFromParent();
}

/// extractvalue (load %p), 1  ->  load %p + 8
static void loadByField(LoadInst &load) {
  IRBuilder<> builder(&load);
  for (User *user : make_early_inc_range(load.users())) {
    auto *extract = dyn_cast<ExtractValueInst>(user);
    if (!extract)
      continue;
    LoadInst *field = builder.CreateLoad(
        extract->getType(),
        buildFieldAddress(builder, load.getType(), load.getPointerOperand(),
                          extract->getIndices()));
    extract->replaceAllUsesWith(field);
    extract->eraseFromParent();
    loadByField(*field);
  }
}

template <typename T>
static SmallVector<T *> collect(Function &function) {
  SmallVector<T *> found;
  for (Instruction &instruction : instructions(function))
    if (auto *wanted = dyn_cast<T>(&instruction))
      found.push_back(wanted);
  return found;
}

static void cutBlocks(Function &function) {
  // From the end, so that each instruction moves once.
  int64_t length = 0;
  SmallVector<Instruction *> all = collect<Instruction>(function);
  for (Instruction *instruction : reverse(all)) {
    // Past the entry block, a variable would be allocated at run time.
    if (isa<AllocaInst>(instruction))
      break;
    if (++length % cost::kInstructionsPerBlock == 0 &&
        !isa<PHINode>(instruction))
      instruction->getParent()->splitBasicBlock(instruction);
  }
}

/// Returns whether `instruction` gives the same value wherever it stands.
static bool isTimeless(Instruction &instruction) {
  if (auto *load = dyn_cast<LoadInst>(&instruction)) {
    auto *base =
        dyn_cast<Argument>(getUnderlyingObject(load->getPointerOperand()));
    return base && base->hasNoAliasAttr() && base->onlyReadsMemory();
  }
  return isa<BinaryOperator, CastInst, ExtractValueInst, GetElementPtrInst,
             InsertValueInst>(instruction);
}

/// Computes each value in the block that first needs it. The register allocator
/// then has few at a time.
static void sinkToUses(Function &function) {
  DominatorTree dominators(function);
  auto findCommon = [&](BasicBlock *first, BasicBlock *second) {
    // The tree is as deep as the function is long, and these tests climb none.
    if (dominators.dominates(first, second))
      return first;
    return dominators.dominates(second, first)
               ? second
               : dominators.findNearestCommonDominator(first, second);
  };
  SmallVector<Instruction *> all = collect<Instruction>(function);
  for (Instruction *instruction : reverse(all)) {
    if (!isTimeless(*instruction))
      continue;
    BasicBlock *first = nullptr;
    for (Use &use : instruction->uses()) {
      auto *user = cast<Instruction>(use.getUser());
      auto *phi = dyn_cast<PHINode>(user);
      BasicBlock *block = phi ? phi->getIncomingBlock(use) : user->getParent();
      first = first ? findCommon(first, block) : block;
    }
    if (!first)
      instruction->eraseFromParent();
    else if (first != instruction->getParent())
      instruction->moveBefore(first->getFirstInsertionPt());
  }
}

/// Keeps on the stack what is needed beyond the next block. The register
/// allocator would put it there too, after following it through all blocks.
static void spillLongLived(Function &function) {
  IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  for (Argument &argument : function.args()) {
    Value *copy = builder.CreateFreeze(&argument);
    argument.replaceUsesWithIf(copy,
                               [&](Use &use) { return use.getUser() != copy; });
  }
  for (Instruction *instruction : collect<Instruction>(function)) {
    BasicBlock *own = instruction->getParent(),
               *next = own->getSingleSuccessor();
    auto isFar = [&](User *user) {
      return !is_contained({own, next}, cast<Instruction>(user)->getParent());
    };
    if (!isa<AllocaInst>(instruction) &&
        !instruction->getType()->isAggregateType() &&
        any_of(instruction->users(), isFar))
      DemoteRegToStack(*instruction);
  }
}

static void dropEmptyBlocks(Function &function) {
  for (BasicBlock &block : make_early_inc_range(drop_begin(function)))
    if (auto *branch = dyn_cast<BranchInst>(&block.front());
        branch && branch->isUnconditional())
      TryToSimplifyUncondBranchFromEmptyBlock(&block);
}

void mlir::vmap::streamlinePlumbing(Module &module) {
  for (Function &function : make_early_inc_range(module))
    if (isPlumbing(function))
      inlineIntoOnlyCaller(function);
  for (Function &function : make_filter_range(module, isPlumbing)) {
    for (StoreInst *store : collect<StoreInst>(function))
      storeByField(*store);
    foldDescriptors(function);
    for (LoadInst *load : collect<LoadInst>(function))
      loadByField(*load);
    removeUnreachableBlocks(function);
    cutBlocks(function);
    sinkToUses(function);
    dropEmptyBlocks(function);
    spillLongLived(function);
    function.addFnAttr(llvm::Attribute::NoInline);
    function.addFnAttr(llvm::Attribute::OptimizeNone);
  }
  // LLVM would optimise such a function both before and after inlining it.
  for (Function &function : make_early_inc_range(module))
    inlineIntoOnlyCaller(function);
}
