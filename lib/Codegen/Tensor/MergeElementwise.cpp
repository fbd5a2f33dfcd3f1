//===- MergeElementwise.cpp - One op for each web of them -----------------===//
//
//   %a = generic { A };  %b = generic { B(%a) };  %c = generic { C(%a, %b) }
//     ->  %c = generic { A; B; C }
//
// Upstream fuses a pair at a time, and copies both bodies to do so. That takes
// quadratic time, and a value with two uses is computed twice, so the rounds of
// a hash double in size one after the other.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tensor/MergeElementwise.h"

#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Loops.h"
#include "IR/TensorUtils.h"
#include "mlir/Transforms/RegionUtils.h"

#include <deque>

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using linalg::GenericOp;

namespace {
/// Ops on one iteration space, which become one op in the place of the last.
struct Web {
  /// Each comes after those that it reads.
  SmallVector<GenericOp> members;
  size_t numOps = 0;
  /// Once another op uses a result, the web can move no further down.
  bool isClosed = false;
};

class Merger {
public:
  Merger(Block &block, function_ref<bool(GenericOp)> staysApart);
  void run();

private:
  void findSink(Operation *op);
  Web *getWeb(Value value) { return webOf.lookup(value.getDefiningOp()); }
  void add(Operation *op);
  void merge(Web &web);

  Block &block;
  /// For each op that may be merged, the reduction that alone needs it, or
  /// null. What has one fuses into that, and so is never stored.
  DenseMap<Operation *, Operation *> sinks;
  std::deque<Web> webs;
  DenseMap<Operation *, Web *> webOf;
};
} // namespace

static bool isElementwise(GenericOp op) {
  return op.hasPureTensorSemantics() && op.getNumReductionLoops() == 0 &&
         isMemoryEffectFree(op) &&
         llvm::all_of(op.getDpsInitsMutable(),
                      [&](OpOperand &init) {
                        return op.getMatchingIndexingMap(&init).isIdentity();
                      }) &&
         llvm::all_of(op->getOperandTypes(), [](Type type) {
           auto tensor = dyn_cast<RankedTensorType>(type);
           return !tensor || !tensor.getEncoding();
         });
}

Merger::Merger(Block &block, function_ref<bool(GenericOp)> staysApart)
    : block(block) {
  for (Operation &op : llvm::reverse(block))
    if (auto generic = dyn_cast<GenericOp>(op);
        generic && isElementwise(generic) && !staysApart(generic))
      findSink(&op);
}

void Merger::findSink(Operation *op) {
  SetVector<Operation *> found;
  for (Operation *user : op->getUsers()) {
    auto generic = dyn_cast<GenericOp>(user);
    found.insert(generic && generic.getNumReductionLoops() > 0
                     ? user
                     : sinks.lookup(user));
  }
  sinks[op] = found.size() == 1 ? found.front() : nullptr;
}

void Merger::add(Operation *op) {
  auto close = [&](OpOperand *use) {
    if (Web *web = getWeb(use->get()))
      web->isClosed = true;
  };
  visitUsedValuesDefinedAbove(op->getRegions(), close);
  auto generic = dyn_cast<GenericOp>(op);
  bool isMember = sinks.contains(op);
  for (OpOperand &use : op->getOpOperands())
    if (!isMember || !generic.getMatchingIndexingMap(&use).isIdentity() ||
        sinks.lookup(use.get().getDefiningOp()) != sinks.lookup(op))
      close(&use);
  if (!isMember)
    return;

  Web *joined = nullptr;
  size_t numOps = countOps(generic);
  for (Value operand : op->getOperands()) {
    Web *web = getWeb(operand);
    if (!web || web == joined || web->isClosed)
      continue;
    if (numOps + web->numOps > cost::kMaxFusedOps) {
      web->isClosed = true;
      continue;
    }
    numOps += web->numOps;
    if (!joined || joined->members.size() < web->members.size())
      std::swap(joined, web);
    if (web)
      for (GenericOp member : std::exchange(web->members, {}))
        (webOf[member] = joined)->members.push_back(member);
  }
  if (!joined)
    joined = &webs.emplace_back();
  joined->numOps = numOps;
  (webOf[op] = joined)->members.push_back(generic);
}

void Merger::merge(Web &web) {
  DenseSet<Operation *> members(llvm::from_range, web.members);
  auto isMember = [&](Operation *op) { return members.contains(op); };
  llvm::MapVector<std::pair<Value, AffineMap>, unsigned> inputs;
  SmallVector<Value> outputs;
  for (GenericOp op : web.members) {
    for (OpOperand &use : op->getOpOperands())
      if (op.payloadUsesValueFromOperand(&use) &&
          !isMember(use.get().getDefiningOp()))
        inputs.try_emplace({use.get(), op.getMatchingIndexingMap(&use)},
                           inputs.size());
    for (Value result : op.getResults())
      if (!llvm::all_of(result.getUsers(), isMember))
        outputs.push_back(result);
  }
  if (outputs.empty())
    return;

  ImplicitLocOpBuilder builder(web.members.back().getLoc(), web.members.back());
  Sizes sizes = getSizes(builder, web.members[0].getOutputs()[0]);
  SmallVector<Value> operands, inits;
  SmallVector<AffineMap> maps;
  for (auto [value, map] : llvm::make_first_range(inputs)) {
    operands.push_back(value);
    maps.push_back(map);
  }
  for (Value output : outputs) {
    inits.push_back(castTo(
        builder,
        tensor::EmptyOp::create(builder, sizes, getElementTypeOrSelf(output)),
        output.getType()));
    maps.push_back(builder.getMultiDimIdentityMap(sizes.size()));
  }

  auto buildBody = [&](OpBuilder &inner, Location loc, ValueRange arguments) {
    IRMapping elements;
    for (GenericOp op : web.members) {
      SmallVector<Value> read;
      for (OpOperand &use : op->getOpOperands()) {
        auto *input = inputs.find({use.get(), op.getMatchingIndexingMap(&use)});
        read.push_back(input == inputs.end() ? elements.lookupOrNull(use.get())
                                             : arguments[input->second]);
      }
      elements.map(op.getResults(), cloneBody(inner, *op.getBody(), read));
    }
    linalg::YieldOp::create(inner, loc,
                            llvm::map_to_vector(outputs, [&](Value output) {
                              return elements.lookup(output);
                            }));
  };
  auto merged = GenericOp::create(
      builder, ValueRange(inits).getTypes(), operands, inits, maps,
      web.members[0].getIteratorTypesArray(), buildBody);
  for (auto [output, result] : llvm::zip_equal(outputs, merged.getResults()))
    output.replaceAllUsesWith(result);
  for (GenericOp op : llvm::reverse(web.members))
    op.erase();
}

void Merger::run() {
  for (Operation &op : block)
    add(&op);
  for (Web &web : webs)
    if (web.members.size() > 1)
      merge(web);
}

void codegen::mergeElementwiseOps(Block &block,
                                  function_ref<bool(GenericOp)> staysApart) {
  Merger(block, staysApart).run();
}
