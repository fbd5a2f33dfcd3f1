//===- Driver.cpp - Applying the rules to a map ---------------------------===//
//
// The rules run once, in program order. Under the greedy driver, an operand
// that has not been rewritten yet would look shared.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Expand/Driver.h"

#include "Analysis/Collectives.h"
#include "IR/TensorUtils.h"
#include "Rules/Explanation.h"
#include "Transforms/Expand/Fallback.h"
#include "Transforms/Expand/Normalize.h"
#include "Transforms/Expand/Predication.h"
#include "Transforms/Maps/Maps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/CSE.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::vmap;

Driver::Driver(MLIRContext *context, VmapPassOptions options)
    : options(options), rewriter(context), rules(collectRules(context)),
      applicator(rules) {
  applicator.applyDefaultCostModel();
}

FrozenRewritePatternSet Driver::collectRules(MLIRContext *context) {
  RewritePatternSet patterns(context);
  populateBatchingRules(patterns, *this);
  populatePredicationRules(patterns, callees);
  return patterns;
}

Batcher Driver::getBatcher(Operation *op) {
  return {rewriter, op, batch.size, batch.staticSize};
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

namespace {
/// Keeps what the rules say of an op that they do not rewrite.
struct Verdict : RewriterBase::Listener {
  void notifyMatchFailure(Location loc,
                          function_ref<void(Diagnostic &)> explain) override {
    Diagnostic diagnostic(loc, DiagnosticSeverity::Remark);
    explain(diagnostic);
    bool isError = diagnostic.getSeverity() == DiagnosticSeverity::Error;
    if (reason.empty() || isError)
      reason = diagnostic.str();
    isRefusal |= isError;
  }

  std::string reason;
  bool isRefusal = false;
};
} // namespace

void Driver::reportLoop(Operation *op, StringRef reason) {
  (options.strict ? emitError(op->getLoc()) : emitRemark(op->getLoc()))
      << "'" << op->getName() << "' " << (options.strict ? "needs" : "runs in")
      << " a loop over the batch: " << reason;
  hasForbiddenLoop |= options.strict;
}

void Driver::applyRule(Operation *op) {
  Verdict verdict;
  PatternRewriter patternRewriter(op->getContext());
  patternRewriter.setListener(&verdict);
  if (succeeded(applicator.matchAndRewrite(op, patternRewriter)) || hasFailed)
    return;
  if (verdict.isRefusal) {
    emitError(op->getLoc()) << "'" << op->getName() << "' " << verdict.reason;
    hasFailed = true;
    return;
  }

  if (auto reason = op->getDiscardableAttr(kReasonAttrName))
    reportLoop(&op->getRegion(0).front().front(), cast<StringAttr>(reason));
  else
    reportLoop(op, verdict.reason.empty() ? "it has no batching rule"
                                          : verdict.reason);
  Batcher batcher = getBatcher(op);
  hasFailed = failed(replaceWithLoop(op, batcher, callees));
}

static bool hasWorkWithoutMarker(Operation *root) {
  return root
      ->walk([](Operation *op) {
        return WalkResult(
            failure(isa<AllGatherOp, BatchReduceOp, BorrowOp>(op)));
      })
      .wasInterrupted();
}

/// Returns whether `op` has changed, or ops were put in front of it.
bool Driver::rewrite(Operation *op) {
  if (findMarker(op)) {
    applyRule(op);
    return true;
  }
  if (auto borrow = dyn_cast<BorrowOp>(op)) {
    rewriter.replaceOp(op, borrow.getInput());
    return true;
  }
  // Every example contributes to a collective, if only the same value.
  if (isa<AllGatherOp, BatchReduceOp>(op) && !getAxisName(op)) {
    Batcher batcher = getBatcher(op);
    Value input = op->getOperand(0);
    op->setOperand(0,
                   batcher.mark(batcher.moveTo(input, 0), 0, input.getType()));
    return true;
  }
  // Without this test, each level of a finished nest would search all below it.
  if (isa<scf::SCFDialect>(op->getDialect()) && hasWorkWithoutMarker(op))
    for (Region &region : op->getRegions())
      if (region.hasOneBlock())
        batchBlock(region.front());
  return false;
}

void Driver::batchBlock(Block &block) {
  Operation *op = &block.front();
  while (op != &block.back() && !hasFailed) {
    Operation *previous = op->getPrevNode();
    // What a rule builds may be more code for one example.
    if (rewrite(op))
      op = previous ? previous->getNextNode() : &block.front();
    else
      op = op->getNextNode();
  }
}

DenseSet<Value> Driver::findMapped(Operation *op, ValueRange values) {
  MappedAnalysis analysis(op, callees);
  return {llvm::from_range, llvm::make_filter_range(values, [&](Value value) {
            return analysis.isMapped(value);
          })};
}

//===----------------------------------------------------------------------===//
// Bodies
//===----------------------------------------------------------------------===//

void Driver::batchBody(Block &body) {
  eraseDeadOps(*body.getParent());
  normalize(body, callees);
  isolateIrregularValues(body, callees);
  batchBlock(body);
}

/// CSE does not hash regions, so it would compare each pair of ops that differ
/// only there. For its duration, an attribute tells them apart.
static void mergeDuplicates(RewriterBase &rewriter, Operation *root) {
  StringAttr name = rewriter.getStringAttr("region_hash");
  root->walk([&](Operation *op) {
    if (op == root || op->getNumRegions() == 0)
      return;
    llvm::hash_code hash(0);
    for (Region &region : op->getRegions()) {
      for (Operation &nested : region.getOps()) {
        auto hashOperand = [&](Value value) -> llvm::hash_code {
          if (Attribute constant; matchPattern(value, m_Constant(&constant)))
            return hash_value(constant);
          return value.getParentRegion() == &region ? llvm::hash_code(0)
                                                    : hash_value(value);
        };
        hash = llvm::hash_combine(hash,
                                  OperationEquivalence::computeHash(
                                      &nested, hashOperand,
                                      OperationEquivalence::ignoreHashValue,
                                      OperationEquivalence::IgnoreLocations));
      }
    }
    op->setDiscardableAttr(name, rewriter.getI64IntegerAttr(hash));
  });
  DominanceInfo dominance(root);
  eliminateCommonSubExpressions(rewriter, dominance, root);
  root->walk([&](Operation *op) { op->removeDiscardableAttr(name); });
}

/// Removes the markers and whatever else the rules left unused, and explains
/// the copies that remain.
void Driver::cleanUp(Operation *root) {
  eraseDeadOps(root->getRegion(0));
  mergeDuplicates(rewriter, root);
  root->walk([&](Operation *op) {
    Attribute reason = op->removeDiscardableAttr(kReasonAttrName);
    if (reason && options.explain && !isa<scf::ExecuteRegionOp>(op))
      emitRemark(op->getLoc(), cast<StringAttr>(reason).getValue());
  });
}

func::FuncOp Driver::lookUp(Operation *user, FlatSymbolRefAttr symbol) {
  return callees.getSymbolTables().lookupNearestSymbolFrom<func::FuncOp>(
      user, symbol);
}

FailureOr<BatchedFunction> Driver::batchFunction(func::FuncOp callee,
                                                 ArrayRef<BatchAxis> axes,
                                                 Batcher &caller) {
  CalleeKey key(callee, axes, batch.staticSize);
  if (auto known = batchedCallees.find(key); known != batchedCallees.end())
    return known->second;
  if (!callee.getBody().hasOneBlock() ||
      !isa<func::ReturnOp>(callee.front().back()))
    return caller.decline("@" + callee.getSymName() + " has several blocks");
  if (callees.isRecursive(callee))
    return caller.decline("@" + callee.getSymName() + " is recursive");

  func::FuncOp function = callee.clone();
  function.setPrivate();
  function.setSymName((callee.getSymName() + "_batched").str());
  function->removeDiscardableAttr(
      VmapDialect::BatchedByAttrHelper::getNameStr());
  callees.getSymbolTables()
      .getSymbolTable(callee->getParentOp())
      .insert(function, std::next(callee->getIterator()));

  // The callee reads the batch size off its first mapped argument.
  Block &body = function.front();
  OpBuilder builder = OpBuilder::atBlockBegin(&body);
  llvm::SaveAndRestore<Value> size(batch.size, {});
  for (auto [argument, axis] : llvm::zip_equal(body.getArguments(), axes)) {
    if (!axis)
      continue;
    Type type = argument.getType();
    auto uses = llvm::to_vector(llvm::make_pointer_range(argument.getUses()));
    argument.setType(getBatchedType(type, *axis, batch.staticSize));
    Location loc = argument.getLoc();
    if (!batch.size)
      batch.size = builder.createOrFold<tensor::DimOp>(loc, argument, *axis);
    Value marker =
        ExampleOp::create(builder, loc, type, argument, *axis, batch.size);
    for (OpOperand *use : uses)
      use->set(marker);
  }
  batchBody(body);

  BatchedFunction batched = {function, {}};
  for (OpOperand &result : body.back().getOpOperands()) {
    auto [value, axis] = getBatched(result.get());
    result.set(value);
    batched.resultAxes.push_back(axis);
  }
  function.setFunctionType(builder.getFunctionType(
      body.getArgumentTypes(), body.back().getOperandTypes()));
  if (hasFailed)
    return failure();
  cleanUp(function);
  return batchedCallees[key] = batched;
}

//===----------------------------------------------------------------------===//
// Maps
//===----------------------------------------------------------------------===//

void Driver::expandNonEmpty(MapOp map) {
  rewriter.setInsertionPoint(map);
  batch = {getValueOrCreateConstantIndexOp(
               rewriter, map.getLoc(), buildCheckedBatchSize(rewriter, map)),
           map.getStaticBatchSize()};
  resolveBatchQueries(rewriter, map);
  // From here on, a collective with a name belongs to a map further out.
  llvm::for_each(findCollectives(map), removeAxisName);

  Block &body = *map.getBody();
  Batcher entry = getBatcher(&body.front());
  for (auto [position, input, argument] :
       llvm::enumerate(map.getInputs(), body.getArguments())) {
    BatchAxis axis = map.getInAxis(position);
    entry.setLoc(argument.getLoc());
    argument.replaceAllUsesWith(
        axis ? entry.mark(input, *axis, argument.getType())
             : castTo(entry, input, argument.getType()));
  }
  batchBody(body);
  if (hasFailed)
    return;

  Operation *exit = &body.back();
  Batcher batcher = getBatcher(exit);
  for (auto [position, result, type] :
       llvm::enumerate(exit->getOpOperands(), map.getResultTypes())) {
    Value value = result.get();
    if (BatchAxis axis = map.getOutAxis(position))
      value = batcher.moveTo(value, *axis);
    assert(!isMapped(value) && "the analysis missed a mapped result");
    result.set(castTo(batcher, value, type));
  }
  cleanUp(map);

  rewriter.inlineBlockBefore(&body, map, map.getInputs());
  rewriter.replaceOp(map, exit->getOperands());
  rewriter.eraseOp(exit);
  if (Operation *size = batch.size.getDefiningOp(); size && size->use_empty())
    rewriter.eraseOp(size);
}

LogicalResult Driver::expand(MapOp map) {
  // What was known of the callees dates from before their maps were expanded.
  callees.clear();
  hasForbiddenLoop = false;
  if (Operation *effect = callees.findSideEffect(map)) {
    reportLoop(effect, isa<func::CallOp>(effect)
                           ? "its callee has no body, and no vmap.batched_by"
                           : "its side effects must keep their order");
    return success(succeeded(lowerMapToLoops(rewriter, map)) &&
                   !hasForbiddenLoop);
  }
  for (MapOp guarded : guardEmptyBatch(rewriter, map))
    expandNonEmpty(guarded);
  return failure(hasFailed || hasForbiddenLoop);
}
