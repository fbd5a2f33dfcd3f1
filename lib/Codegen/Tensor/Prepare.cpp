//===- Prepare.cpp - The last step on tensors -----------------------------===//

#include "Codegen/Passes.h"
#include "IR/TensorUtils.h"
#include "VmapDialect/IR/Dialect.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_PREPAREPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;
using bufferization::BufferizationDialect;

static void setCallingConvention(func::FuncOp function) {
  Builder builder(function);
  function->setAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName(),
                    builder.getUnitAttr());
  for (BlockArgument argument : function.getArguments())
    if (isa<TensorType>(argument.getType()))
      function.setArgAttr(argument.getArgNumber(),
                          BufferizationDialect::kWritableAttrName,
                          builder.getBoolAttr(false));
}

static void prepareFunctions(ModuleOp module) {
  SymbolTableCollection symbolTables;
  SymbolUserMap users(symbolTables, module);
  for (auto function : module.getOps<func::FuncOp>()) {
    function->removeAttr(vmap::VmapDialect::BatchedByAttrHelper::getNameStr());
    if (function.isDeclaration())
      continue;
    if (function.isPublic())
      setCallingConvention(function);
    else
      function->removeAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName());
    auto name = StringAttr::get(module.getContext(),
                                function.getName() + kDefinitionSuffix);
    users.replaceAllUsesWith(function, name);
    function.setSymNameAttr(name);
  }
}

/// Makes `target` hold the ops of `source`, and nothing else.
static void takeRegion(RewriterBase &rewriter, Region &target, Region &source) {
  rewriter.eraseBlock(&target.front());
  rewriter.inlineRegionBefore(source, target, target.end());
}

using Case = std::pair<int64_t, Region *>;

/// Fills `target` with a search for `key` among `cases`, which are sorted.
static void buildSearch(RewriterBase &rewriter, Region &target, Value key,
                        ArrayRef<Case> cases) {
  if (cases.size() == 1)
    return takeRegion(rewriter, target, *cases.front().second);
  Location loc = target.getLoc();
  rewriter.eraseBlock(&target.front());
  rewriter.createBlock(&target);
  size_t half = cases.size() / 2;
  Value isLow = arith::CmpIOp::create(
      rewriter, loc, arith::CmpIPredicate::slt, key,
      arith::ConstantIndexOp::create(rewriter, loc, cases[half].first));
  auto branch =
      scf::IfOp::create(rewriter, loc, target.getParentOp()->getResultTypes(),
                        isLow, /*withElseRegion=*/true);
  scf::YieldOp::create(rewriter, loc, branch.getResults());
  buildSearch(rewriter, branch.getThenRegion(), key, cases.take_front(half));
  buildSearch(rewriter, branch.getElseRegion(), key, cases.drop_front(half));
}

/// scf.index_switch %i case 2 {A} case 3 {B} default {C}
///   ->  scf.if %i - 2 <= 1 { scf.if %i < 3 {A} else {B} } else {C}
///
/// UPSTREAM(switch-yields-constant): bufferization can write into a constant
/// that a switch yields.
static void lowerSwitch(RewriterBase &rewriter, scf::IndexSwitchOp op) {
  SmallVector<Case> cases;
  for (auto [label, region] : llvm::zip(op.getCases(), op.getCaseRegions()))
    cases.emplace_back(label, &region);
  llvm::sort(cases);

  // One test for each run of labels.
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  auto getIndex = [&](int64_t index) -> Value {
    return arith::ConstantIndexOp::create(builder, index);
  };
  Value isCase = arith::ConstantIntOp::create(builder, false, /*width=*/1);
  for (size_t first = 0, end = 1; first < cases.size(); first = end++) {
    while (end < cases.size() && cases[end].first - 1 == cases[end - 1].first)
      ++end;
    Value offset = builder.createOrFold<arith::SubIOp>(
        op.getArg(), getIndex(cases[first].first));
    Value isInRun = arith::CmpIOp::create(builder, arith::CmpIPredicate::ult,
                                          offset, getIndex(end - first));
    isCase = builder.createOrFold<arith::OrIOp>(isInRun, isCase);
  }

  if (cases.empty()) {
    Operation *yield = op.getDefaultBlock().getTerminator();
    rewriter.inlineBlockBefore(&op.getDefaultBlock(), op);
    rewriter.replaceOp(op, yield->getOperands());
    return rewriter.eraseOp(yield);
  }
  auto branch = scf::IfOp::create(builder, op.getResultTypes(), isCase,
                                  /*withElseRegion=*/true);
  buildSearch(rewriter, branch.getThenRegion(), op.getArg(), cases);
  takeRegion(rewriter, branch.getElseRegion(), op.getDefaultRegion());
  rewriter.replaceOp(op, branch);
}

/// Returns whether `buffer`, or a view of it, can outlive its block.
static bool escapes(Value buffer) {
  SetVector<Value> aliases;
  aliases.insert(buffer);
  for (size_t next = 0; next < aliases.size(); ++next) {
    Value alias = aliases[next];
    for (Operation *user : alias.getUsers()) {
      auto store = dyn_cast<memref::StoreOp>(user);
      if (store && store.getValue() == alias)
        return true;
      if (user->hasTrait<OpTrait::IsTerminator>()) {
        if (user->getBlock() == buffer.getParentBlock())
          return true;
        user = user->getParentOp();
      }
      for (Value result : user->getResults())
        if (isa<BaseMemRefType>(result.getType()))
          aliases.insert(result);
    }
  }
  return !buffer.getParentRegion()->hasOneBlock();
}

/// What the user does not free, vmapRun does.
static void leaveToUser(Operation *op) {
  op->setAttr(BufferizationDialect::kManualDeallocation,
              UnitAttr::get(op->getContext()));
}

/// %m = memref.alloca;  BODY  ->  %m = memref.alloc;  BODY;  memref.dealloc %m
///
/// A later step puts back on the stack what is small enough, once for all the
/// rounds of a loop.
///
/// UPSTREAM(alloca-in-loop): an alloca takes more stack in each round.
static void moveToHeap(RewriterBase &rewriter, memref::AllocaOp op) {
  auto alloc = rewriter.replaceOpWithNewOp<memref::AllocOp>(
      op, op.getType(), op.getDynamicSizes(), op.getSymbolOperands(),
      op.getAlignmentAttr());
  leaveToUser(alloc);
  if (escapes(alloc))
    return;
  rewriter.setInsertionPoint(alloc->getBlock()->getTerminator());
  leaveToUser(memref::DeallocOp::create(rewriter, alloc.getLoc(), alloc));
}

/// For a scope whose allocas are gone.
static void unwrap(RewriterBase &rewriter, memref::AllocaScopeOp scope) {
  Operation *exit = scope.getBody()->getTerminator();
  rewriter.inlineBlockBefore(scope.getBody(), scope);
  rewriter.replaceOp(scope, exit->getOperands());
  rewriter.eraseOp(exit);
}

/// expand_shape %x [[0, 1]] output_shape [%m, %n]  ->  tensor.reshape %x
///
/// UPSTREAM(expand-by-division): the lowering finds the dynamic size of a group
/// by dividing by the static ones, so it takes only one, and no size 0.
static void expandByReshaping(RewriterBase &rewriter,
                              tensor::ExpandShapeOp op) {
  ArrayRef<int64_t> shape = op.getResultType().getShape();
  auto isDivisible = [&](ReassociationIndicesRef group) {
    ArrayRef<int64_t> parts = shape.slice(group.front(), group.size());
    int64_t numDynamic = llvm::count_if(parts, ShapedType::isDynamic);
    return numDynamic == 0 ||
           (numDynamic == 1 && !llvm::is_contained(parts, 0));
  };
  if (llvm::all_of(op.getReassociationIndices(), isDivisible))
    return;
  Value sizes = tensor::FromElementsOp::create(
      rewriter, op.getLoc(),
      getValueOrCreateConstantIndexOp(rewriter, op.getLoc(),
                                      op.getMixedOutputShape()));
  rewriter.replaceOpWithNewOp<tensor::ReshapeOp>(op, op.getType(), op.getSrc(),
                                                 sizes);
}

// UPSTREAM(slice-of-empty-axis): a concat or a pad is lowered to a slice for
// each input, and an empty slice at the end of its axis does not verify.

static bool hasNoElements(Value tensor) {
  return llvm::is_contained(vmap::getTensorType(tensor).getShape(), 0);
}

static SmallVector<OpFoldResult> buildResultSizes(OpBuilder &builder,
                                                  Operation *op) {
  return *reifyShapeOfResult(builder, op, /*resultIndex=*/0);
}

/// tensor.concat %x, %empty  ->  tensor.concat %x
static void dropEmptyInputs(RewriterBase &rewriter, tensor::ConcatOp op) {
  auto addsNothing = [&](Value input) {
    return vmap::getTensorType(input).getDimSize(op.getDim()) == 0;
  };
  if (llvm::none_of(op.getInputs(), hasNoElements))
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  SmallVector<Value> inputs = op.getInputs();
  llvm::erase_if(inputs, addsNothing);
  Value joined;
  if (inputs.empty() || llvm::any_of(inputs, hasNoElements))
    joined = tensor::EmptyOp::create(builder, buildResultSizes(builder, op),
                                     op.getType().getElementType());
  else
    joined = builder.createOrFold<tensor::ConcatOp>(op.getDim(), inputs);
  rewriter.replaceOp(op, vmap::castTo(builder, joined, op.getType()));
}

/// tensor.pad %empty { BODY }  ->  tensor.generate { BODY }
static void generatePadding(RewriterBase &rewriter, tensor::PadOp op) {
  if (!hasNoElements(op.getSource()))
    return;
  SmallVector<Value> sizes;
  for (auto [axis, size] : llvm::enumerate(buildResultSizes(rewriter, op)))
    if (op.getType().isDynamicDim(axis))
      sizes.push_back(
          getValueOrCreateConstantIndexOp(rewriter, op.getLoc(), size));
  auto generate =
      tensor::GenerateOp::create(rewriter, op.getLoc(), op.getType(), sizes);
  generate.getBody().takeBody(op.getRegion());
  rewriter.replaceOp(op, generate);
}

static void prepareOp(RewriterBase &rewriter, Operation *op) {
  rewriter.setInsertionPoint(op);
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](tensor::ExpandShapeOp expand) {
        expandByReshaping(rewriter, expand);
      })
      .Case([&](tensor::ConcatOp concat) { dropEmptyInputs(rewriter, concat); })
      .Case([&](tensor::PadOp pad) { generatePadding(rewriter, pad); })
      .Case([&](scf::IndexSwitchOp branch) { lowerSwitch(rewriter, branch); })
      .Case([&](memref::AllocaOp alloca) { moveToHeap(rewriter, alloca); })
      .Case([&](memref::AllocaScopeOp scope) { unwrap(rewriter, scope); })
      .Case<memref::AllocOp, memref::DeallocOp>([](Operation *manual) {
        if (!manual->hasAttr(vmap::kScratchAttrName))
          leaveToUser(manual);
      });
}

namespace {
struct Prepare : vmap::codegen::impl::PreparePassBase<Prepare> {
  void runOnOperation() override {
    prepareFunctions(getOperation());
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](Operation *op) { prepareOp(rewriter, op); });
  }
};
} // namespace
