//===- Bufferize.cpp - From tensors to buffers ----------------------------===//
//
// Upstream's One-Shot Bufferize, with its faults guarded against.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Hazards.h"
#include "Codegen/Bufferize/Layouts.h"
#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "IR/TensorUtils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"
#include "mlir/Dialect/Bufferization/Transforms/Transforms.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Interfaces/SubsetOpInterface.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_BUFFERIZEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::bufferization;
namespace cost = vmap::codegen::cost;

/// ub.poison : tensor<?x4xf32>  ->  tensor.empty(0)
///
/// UPSTREAM(poison-tensor): lifting branches to scf makes these, and they have
/// no bufferization.
static void replacePoison(ub::PoisonOp op) {
  auto type = dyn_cast<RankedTensorType>(op.getType());
  if (!type)
    return;
  IRRewriter rewriter(op);
  SmallVector<Value> sizes(
      type.getNumDynamicDims(),
      arith::ConstantIndexOp::create(rewriter, op.getLoc(), 0));
  rewriter.replaceOpWithNewOp<tensor::EmptyOp>(op, type, sizes);
}

/// Gives each op that starts from an empty or filled tensor one of its own.
/// Filling it again is cheaper than a copy, and a reduction can absorb that.
static void separateInits(DestinationStyleOpInterface op) {
  for (OpOperand &init : op.getDpsInitsMutable()) {
    auto fill = init.get().getDefiningOp<linalg::FillOp>();
    Operation *empty =
        (fill ? fill.output() : init.get()).getDefiningOp<tensor::EmptyOp>();
    if (!empty)
      continue;
    OpBuilder builder(op);
    IRMapping mapping;
    builder.clone(*empty, mapping);
    if (fill)
      builder.clone(*fill, mapping);
    init.set(mapping.lookup(init.get()));
  }
}

/// For each op, the analysis follows a tensor back through all the branches and
/// calls that may have handed it on. So a small one is copied now and then.
static void shortenAliasChains(ModuleOp module) {
  DenseMap<Value, int64_t> lengths, widths;
  module.walk([&](Operation *op) {
    if (!isa<scf::IfOp, func::CallOp>(op))
      return;
    for (OpResult result : op->getResults()) {
      auto type = dyn_cast<RankedTensorType>(result.getType());
      if (!type || type.getEncoding() ||
          cost::estimateCount(type.getShape()) > cost::kMaxRenewedElements)
        continue;
      int64_t length = 0;
      for (Value source : op->getOperands())
        length = std::max(length, lengths.lookup(source));
      // The cases of a switch each bring their own.
      int64_t numComputed = 0;
      for (Region &region : op->getRegions()) {
        Value source =
            region.front().back().getOperand(result.getResultNumber());
        length = std::max(length, lengths.lookup(source));
        if (source.getParentRegion() == &region)
          numComputed += source.getDefiningOp<linalg::LinalgOp>()
                             ? 1
                             : widths.lookup(source);
      }
      if (std::max(length, numComputed) < cost::kMaxAliasLinks) {
        lengths[result] = length + 1;
        widths[result] = numComputed;
        continue;
      }
      OpBuilder builder(op->getNextNode());
      auto copy = AllocTensorOp::create(builder, op->getLoc(), type,
                                        ValueRange(), /*copy=*/result);
      result.replaceAllUsesExcept(copy, copy);
    }
  });
}

/// Moves `read` out of the branches around it, if it is one of many and cannot
/// fail. There it can be merged with the others.
static void hoistFromBranches(tensor::ExtractOp read) {
  Value tensor = read.getTensor();
  auto isInRange = [](Value index, int64_t extent) {
    std::optional<int64_t> known = getConstantIntValue(index);
    return known && *known >= 0 && *known < extent;
  };
  if (!tensor.hasNUsesOrMore(cost::kManyReads) ||
      !llvm::all_of_zip(read.getIndices(),
                        read.getTensor().getType().getShape(), isInRange))
    return;
  while (auto branch = dyn_cast<scf::IfOp>(read->getParentOp())) {
    if (llvm::any_of(read->getOperands(), [&](Value operand) {
          return operand.getParentBlock() == read->getBlock();
        }))
      return;
    read->moveBefore(branch);
  }
}

/// Scalar code reads a shared tensor anew for each op. The analysis, and CSE on
/// buffers, would take quadratic time over those reads.
static void mergeReads(Block *block) {
  DenseMap<llvm::hash_code, tensor::ExtractOp> firsts;
  for (auto read :
       llvm::make_early_inc_range(block->getOps<tensor::ExtractOp>())) {
    OperandRange operands = read->getOperands();
    auto [first, isNew] = firsts.try_emplace(
        llvm::hash_combine_range(operands.begin(), operands.end()), read);
    if (!isNew && llvm::equal(operands, first->second->getOperands()))
      IRRewriter(read).replaceOp(read, first->second);
  }
}

/// For each op, how many of those before it in its block may fail.
using Guards = DenseMap<Operation *, int64_t>;

static Guards countGuards(ModuleOp module) {
  Guards guards;
  module.walk([&](Block *block) {
    int64_t count = 0;
    for (Operation &op : *block)
      guards[&op] = std::exchange(count, count + vmap::mayFail(&op));
  });
  return guards;
}

/// Returns whether `insert` runs whenever `earlier` does.
static bool isCertainToFollow(Operation *insert, Operation *earlier,
                              const Guards &guards) {
  if (isa<scf::InParallelOp>(insert->getParentOp()))
    insert = insert->getParentOp();
  return insert->getBlock() == earlier->getBlock() &&
         guards.lookup(insert) == guards.lookup(earlier);
}

/// Lets what `insert` inserts be computed in its final place.
///
/// UPSTREAM(overwritten-in-place): bufferization overlooks that an intermediate
/// value there is overwritten too early, so none may have another use.
/// UPSTREAM(write-ahead-of-guard): it also writes there ahead of a branch or an
/// assertion that checks the offset.
static Value buildInPlace(RewriterBase &rewriter,
                          SubsetInsertionOpInterface insert,
                          tensor::EmptyOp empty, Operation *user,
                          const Guards &guards) {
  if (!vmap::isHarmless(insert) && !isCertainToFollow(insert, user, guards))
    return nullptr;
  for (Value step = empty; step != insert.getSourceOperand().get();) {
    if (!step.hasOneUse())
      return nullptr;
    OpOperand *use = &*step.use_begin();
    auto structured = dyn_cast<DestinationStyleOpInterface>(use->getOwner());
    if (auto loop = dyn_cast<scf::ForOp>(use->getOwner()))
      step = loop.getTiedLoopResult(use);
    else if (structured && structured.isDpsInit(use))
      step = structured.getTiedOpResult(use);
    else if (auto cast = dyn_cast<tensor::CastOp>(use->getOwner()))
      step = cast;
    else
      return nullptr;
  }
  return buildSubsetExtraction(rewriter, insert, empty, user);
}

/// insert_slice (expand_shape %row : [1, n])  ->  insert_slice %row
///
/// The row can then be computed in its final place.
static void insertWithoutUnitAxes(SubsetInsertionOpInterface insert) {
  OpOperand &source = insert.getSourceOperand();
  auto expand = source.get().getDefiningOp<tensor::ExpandShapeOp>();
  // UPSTREAM(ambiguous-slice): it has to be plain which axes are left out.
  if (expand &&
      isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(insert) &&
      llvm::equal(
          expand.getSrcType().getShape(),
          llvm::make_filter_range(expand.getResultType().getShape(),
                                  [](int64_t extent) { return extent != 1; })))
    source.set(expand.getSrc());
}

static LogicalResult avoidCopies(ModuleOp module,
                                 const OneShotBufferizationOptions &options) {
  module.walk(hoistFromBranches);
  module.walk(mergeReads);
  module.walk(separateInits);
  module.walk(insertWithoutUnitAxes);
  vmap::eraseDeadOps(module.getBodyRegion());
  OneShotAnalysisState state(module, options);
  IRRewriter rewriter(module.getContext());
  Guards guards = countGuards(module);
  auto build = [&](auto &&...arguments) {
    return buildInPlace(arguments..., guards);
  };
  return success(
      succeeded(analyzeModuleOp(module, state)) &&
      succeeded(eliminateEmptyTensors(rewriter, module, state, build)));
}

/// Returns whether `tensor` may share its buffer with a value for which `test`
/// holds.
static bool aliases(Value tensor, const OneShotAnalysisState &analysis,
                    function_ref<bool(Value)> test) {
  bool isFound = false;
  analysis.applyOnAliases(
      tensor, [&](Value alias) { isFound = isFound || test(alias); });
  return isFound;
}

/// Finds the operands of `exit` that need a copy. It ends a round of a loop or
/// a function, and those who take its operands write to each as their own.
///
/// UPSTREAM(yielded-twice): nothing checks that they are different buffers.
/// UPSTREAM(outside-carry): nor that the next round of scf.while gets none that
/// is constant or from outside.
static void findBorrowed(Operation *exit, const OneShotAnalysisState &analysis,
                         SmallVectorImpl<OpOperand *> &borrowed) {
  Region *region = exit->getParentRegion();
  bool isRound = isa<scf::YieldOp>(exit);
  auto isForeign = [&](Value alias) {
    if (isa<BlockArgument>(alias) && alias.getParentRegion() == region)
      return false;
    return !analysis.isWritable(alias) ||
           (isRound && !region->isAncestor(alias.getParentRegion()));
  };
  // A carry that is updated in place has the first claim to its buffer.
  auto operands =
      llvm::to_vector(llvm::make_pointer_range(exit->getOpOperands()));
  if (isa<scf::WhileOp>(exit->getParentOp()))
    llvm::partition(operands, [&](OpOperand *operand) {
      unsigned position = operand->getOperandNumber();
      return position < region->getNumArguments() &&
             isa<TensorType>(operand->get().getType()) &&
             analysis.areEquivalentBufferizedValues(
                 operand->get(), region->getArgument(position));
    });

  DenseSet<Value> taken;
  for (OpOperand *operand : operands) {
    Value tensor = operand->get();
    if (!isa<RankedTensorType>(tensor.getType()))
      continue;
    if (aliases(tensor, analysis, [&](Value alias) {
          return taken.contains(alias) || isForeign(alias);
        }))
      borrowed.push_back(operand);
    else
      taken.insert(tensor);
  }
}

static void copyBorrowed(ModuleOp module,
                         const OneShotAnalysisState &analysis) {
  SymbolTableCollection symbols;
  SymbolUserMap users(symbols, module);
  SmallVector<OpOperand *> borrowed;
  module.walk([&](Operation *op) {
    Operation *parent = op->getParentOp();
    if (isa<scf::YieldOp>(op)
            ? isa<scf::ForOp, scf::WhileOp>(parent)
            : isa<func::ReturnOp>(op) && !users.useEmpty(parent))
      findBorrowed(op, analysis, borrowed);
  });
  for (OpOperand *operand : borrowed) {
    Value tensor = operand->get();
    OpBuilder builder(operand->getOwner());
    operand->set(AllocTensorOp::create(builder, tensor.getLoc(),
                                       cast<RankedTensorType>(tensor.getType()),
                                       ValueRange(), /*copy=*/tensor));
  }
}

/// The layout of a tensor.empty is unknown until it is bufferized. A branch
/// that yields one would lose its own, and a function would return a copy of
/// it.
static void allocateInBranch(tensor::EmptyOp empty) {
  if (isa<scf::IfOp>(empty->getParentOp()))
    IRRewriter(empty).replaceOpWithNewOp<AllocTensorOp>(
        empty, empty.getType(), empty.getDynamicSizes());
}

static LogicalResult bufferize(ModuleOp module,
                               const OneShotBufferizationOptions &options) {
  OneShotAnalysisState analysis(module, options);
  if (failed(analyzeModuleOp(module, analysis)))
    return failure();
  vmap::codegen::LayoutPins layouts(module, analysis);
  BufferizationState state;
  if (failed(insertTensorCopies(module, analysis, state)))
    return failure();
  copyBorrowed(module, analysis);
  return success(succeeded(layouts.infer(options, state)) &&
                 succeeded(bufferizeModuleOp(module, options, state)));
}

/// UPSTREAM(branch-layout): each branch is bufferized with a guess at the
/// layout that the other yields. After a wrong guess, it lacks the cast to the
/// layout of the result.
static void castYieldedBuffers(scf::IfOp branch) {
  if (branch.getNumResults() == 0)
    return;
  for (scf::YieldOp yield : {branch.thenYield(), branch.elseYield()}) {
    OpBuilder builder(yield);
    for (auto [operand, type] :
         llvm::zip(yield->getOpOperands(), branch.getResultTypes()))
      if (operand.get().getType() != type)
        operand.set(memref::CastOp::create(builder, yield.getLoc(), type,
                                           operand.get()));
  }
}

/// UPSTREAM(open-slice): bufferization takes a slice for dense if only dynamic
/// strides could differ.
static void copyUnlessDense(memref::CastOp op) {
  auto from = dyn_cast<MemRefType>(op.getSource().getType());
  auto to = dyn_cast<MemRefType>(op.getType());
  if (!from || !to || from.getLayout().isIdentity() ||
      !to.getLayout().isIdentity() ||
      ShapedType::isStaticShape(from.getStridesAndOffset().first))
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  SmallVector<Value> sizes;
  for (int64_t axis : llvm::seq(to.getRank()))
    if (to.isDynamicDim(axis))
      sizes.push_back(memref::DimOp::create(builder, op.getSource(), axis));
  Value copy = memref::AllocOp::create(builder, to, sizes);
  memref::CopyOp::create(builder, op.getSource(), copy);
  op.replaceAllUsesWith(copy);
  op.erase();
}

namespace {
struct Bufferize : vmap::codegen::impl::BufferizePassBase<Bufferize> {
  using Base::Base;

  void runOnOperation() override {
    OneShotBufferizationOptions options;
    options.allowReturnAllocsFromLoops = true;
    options.bufferizeFunctionBoundaries = true;
    options.setFunctionBoundaryTypeConversion(
        LayoutMapOption::IdentityLayoutMap);

    getOperation().walk(replacePoison);
    shortenAliasChains(getOperation());
    if (optimize && failed(avoidCopies(getOperation(), options)))
      return signalPassFailure();
    getOperation().walk(allocateInBranch);
    if (failed(bufferize(getOperation(), options)))
      return signalPassFailure();
    getOperation().walk(castYieldedBuffers);
    getOperation().walk(copyUnlessDense);
  }
};
} // namespace
