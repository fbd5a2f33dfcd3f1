//===- SplitFunctions.cpp - Keep each function short ----------------------===//
//
//   scf.for { A };  scf.for { A };  B
//     ->  llvm.call @vmap.part(...);  llvm.call @vmap.part(...);  B
//
// LLVM's time grows with the square of a function's loops, and of the length of
// a block. Parts that are alike, as a network's layers are, are compiled once.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_SPLITFUNCTIONSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using LLVM::LLVMFuncOp;

static bool isConstant(Value value) {
  return matchPattern(value, m_Constant());
}

/// Returns whether `root` means the same in a stack frame of its own.
static bool canMove(Operation *root) {
  auto visit = [](Operation *op) {
    return WalkResult(
        failure(isa<LLVM::AllocaOp, LLVM::StackSaveOp, LLVM::StackRestoreOp,
                    memref::AllocaOp>(op) ||
                llvm::any_of(op->getResultTypes(),
                             llvm::IsaPred<UnrankedMemRefType, TensorType>)));
  };
  return !root->walk(visit).wasInterrupted();
}

static int64_t countLoops(Operation *root) {
  int64_t count = 0;
  root->walk([&](LoopLikeOpInterface) { ++count; });
  return count;
}

/// Returns roughly how many instructions `root` will become.
static int64_t estimateCode(Operation *root) {
  int64_t count = 0;
  root->walk([&](Operation *op) {
    count += isa<math::MathDialect>(op->getDialect()) && !isa<math::FmaOp>(op)
                 ? cost::kOpsPerMathFunction
                 : 1;
  });
  return count;
}

/// A call would take these out of their registers.
static bool sharesVectors(Operation *loop) {
  SetVector<Value> values(llvm::from_range, loop->getOperands());
  getUsedValuesDefinedAbove(loop->getRegions(), values);
  values.remove_if(isConstant);
  values.insert_range(loop->getResults());
  return llvm::any_of(
      values, [](Value value) { return isa<VectorType>(value.getType()); });
}

/// Returns whether a call of `ops` would take and give so many buffers that it
/// adds more code than it takes away.
static bool sharesManyBuffers(ArrayRef<Operation *> ops) {
  DenseSet<Operation *> inside;
  for (Operation *root : ops)
    root->walk([&](Operation *op) { inside.insert(op); });
  auto isInside = [&](Operation *op) { return inside.contains(op); };
  DenseSet<Value> shared;
  for (Operation *op : inside) {
    for (Value operand : op->getOperands())
      if (!isInside(operand.getDefiningOp()) &&
          !isInside(operand.getParentBlock()->getParentOp()))
        shared.insert(operand);
    for (Value result : op->getResults())
      if (!llvm::all_of(result.getUsers(), isInside))
        shared.insert(result);
  }
  int64_t numFields = 0;
  for (Value value : shared) {
    if (auto buffer = dyn_cast<MemRefType>(value.getType()))
      numFields += MemRefDescriptor::getNumUnpackedValues(buffer);
    else if (auto packed = dyn_cast<LLVM::LLVMStructType>(value.getType()))
      numFields += packed.getBody().size();
  }
  return numFields > cost::kMaxOptimizedFields;
}

namespace {
class Splitter {
public:
  explicit Splitter(ModuleOp module)
      : symbols(module), converter(module.getContext()) {}

  int64_t splitDeepNests(Operation *root);
  void splitOffLoops(FunctionOpInterface function);
  void cutIfLong(Block *block);

private:
  void outline(ArrayRef<Operation *> ops);
  LLVMFuncOp findOrInsert(LLVMFuncOp part);

  SymbolTable symbols;
  LLVMTypeConverter converter;
  /// The parts so far, by a hash of their ops.
  DenseMap<llvm::hash_code, SmallVector<LLVMFuncOp, 1>> parts;
};
} // namespace

/// Takes `part` over, and returns it or an earlier one that does the same.
LLVMFuncOp Splitter::findOrInsert(LLVMFuncOp part) {
  llvm::hash_code hash = hash_value(part.getFunctionType());
  part.getBody().walk([&](Operation *op) {
    hash =
        llvm::hash_combine(hash, OperationEquivalence::computeHash(
                                     op, OperationEquivalence::ignoreHashValue,
                                     OperationEquivalence::ignoreHashValue,
                                     OperationEquivalence::IgnoreLocations));
    // Its message will say where it is.
    if (isa<cf::AssertOp>(op))
      hash = llvm::hash_combine(hash, op->getLoc());
  });
  for (LLVMFuncOp earlier : parts[hash]) {
    if (OperationEquivalence::isRegionEquivalentTo(
            &earlier.getBody(), &part.getBody(),
            OperationEquivalence::IgnoreLocations)) {
      part.erase();
      return earlier;
    }
  }
  part.setSymName(llvm::formatv("vmap.part{0}", parts.size()).str());
  part.setPrivate();
  part.setNoInline(true);
  symbols.insert(part);
  return parts[hash].emplace_back(part);
}

/// Replaces `ops`, which are in order in one block, with a call.
void Splitter::outline(ArrayRef<Operation *> ops) {
  Location loc = ops.front()->getLoc();
  ImplicitLocOpBuilder outside(loc, ops.back()->getNextNode());
  ImplicitLocOpBuilder inside(loc, loc.getContext());
  Type none = inside.getType<LLVM::LLVMVoidType>();
  auto part =
      LLVMFuncOp::create(inside, "", LLVM::LLVMFunctionType::get(none, {}));
  Block *body = part.addEntryBlock(inside);
  for (Operation *op : ops)
    op->moveBefore(body, body->end());
  auto toLLVM = [&](ImplicitLocOpBuilder &builder, Value value) {
    return buildCast(builder, value, converter.convertType(value.getType()));
  };

  SmallVector<OpOperand *> captures;
  part.walk([&](Operation *op) {
    for (OpOperand &operand : op->getOpOperands())
      if (!part.getBody().isAncestor(operand.get().getParentRegion()))
        captures.push_back(&operand);
  });
  inside.setInsertionPointToStart(body);
  SmallVector<Value> arguments;
  DenseMap<Value, Value> copies;
  for (OpOperand *use : captures) {
    Value value = use->get(), &copy = copies[value];
    if (!copy && isConstant(value)) {
      copy = inside.clone(*value.getDefiningOp())->getResult(0);
    } else if (!copy) {
      arguments.push_back(toLLVM(outside, value));
      copy =
          buildCast(inside, body->addArgument(arguments.back().getType(), loc),
                    value.getType());
    }
    use->set(copy);
  }

  auto isOutside = [&](OpOperand &use) {
    return !part->isAncestor(use.getOwner());
  };
  SmallVector<Value> results, fields;
  inside.setInsertionPointToEnd(body);
  for (Operation *op : ops)
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUses(), isOutside))
        fields.push_back(toLLVM(inside, results.emplace_back(result)));
  Type type = LLVM::LLVMStructType::getLiteral(
      loc.getContext(), llvm::to_vector(TypeRange(ValueRange(fields))));
  Value all = LLVM::PoisonOp::create(inside, type);
  for (auto [position, field] : llvm::enumerate(fields))
    all = LLVM::InsertValueOp::create(inside, all, field,
                                      ArrayRef<int64_t>(int64_t(position)));
  LLVM::ReturnOp::create(inside, all);
  part.setFunctionType(LLVM::LLVMFunctionType::get(
      type, llvm::to_vector(body->getArgumentTypes())));

  auto call = LLVM::CallOp::create(outside, part, arguments);
  for (auto [position, result] : llvm::enumerate(results)) {
    Value field = LLVM::ExtractValueOp::create(
        outside, call.getResult(), ArrayRef<int64_t>(int64_t(position)));
    result.replaceUsesWithIf(buildCast(outside, field, result.getType()),
                             isOutside);
  }
  call.setCallee(findOrInsert(part).getName());
}

/// Returns how deep the loops in `root` still nest. So far out, a call is rare.
int64_t Splitter::splitDeepNests(Operation *root) {
  int64_t depth = 0;
  for (Region &region : root->getRegions())
    for (Operation *op :
         llvm::to_vector(llvm::make_pointer_range(region.getOps())))
      depth = std::max(depth, splitDeepNests(op));
  if (!isa<LoopLikeOpInterface>(root))
    return depth;
  if (++depth < cost::kMaxLoopsPerPart || !canMove(root))
    return depth;
  outline(root);
  return 0;
}

void Splitter::splitOffLoops(FunctionOpInterface function) {
  if (countLoops(function) <= cost::kMaxLoopsPerFunction)
    return;
  SmallVector<Operation *> nests;
  function.walk<WalkOrder::PreOrder>([&](LoopLikeOpInterface loop) {
    if (countLoops(loop) > cost::kMaxLoopsPerPart ||
        estimateCode(loop) > cost::kMaxOpsPerBlock || sharesVectors(loop) ||
        !canMove(loop))
      return WalkResult::advance();
    nests.push_back(loop);
    return WalkResult::skip();
  });
  for (Operation *nest : nests)
    outline(nest);
}

void Splitter::cutIfLong(Block *block) {
  SmallVector<SmallVector<Operation *>> runs(1);
  int64_t total = 0, inRun = 0;
  for (Operation &op : block->without_terminator()) {
    if (op.hasTrait<OpTrait::ConstantLike>())
      continue;
    int64_t size = estimateCode(&op);
    bool moves = canMove(&op);
    if (moves)
      runs.back().push_back(&op);
    total += size;
    inRun += size;
    if (!moves || inRun >= cost::kOpsPerPart) {
      // What is short, and cut off by an op that stays, stays too.
      if (inRun < cost::kOpsPerPart)
        runs.pop_back();
      runs.emplace_back();
      inRun = 0;
    }
  }
  if (total > cost::kMaxOpsPerBlock)
    for (ArrayRef<Operation *> run : runs)
      if (!run.empty() && !sharesManyBuffers(run))
        outline(run);
}

namespace {
struct SplitFunctions : codegen::impl::SplitFunctionsPassBase<SplitFunctions> {
  void runOnOperation() override {
    Splitter splitter(getOperation());
    for (auto function :
         llvm::to_vector(getOperation().getOps<FunctionOpInterface>())) {
      splitter.splitDeepNests(function);
      splitter.splitOffLoops(function);
      if (estimateCode(function) > cost::kMaxOpsPerBlock)
        function->walk([&](Block *block) { splitter.cutIfLong(block); });
    }
  }
};
} // namespace
