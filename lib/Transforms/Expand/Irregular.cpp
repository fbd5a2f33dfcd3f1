//===- Irregular.cpp - Values whose examples cannot be stacked ------------===//
//
// A mapped value is irregular if its size differs between examples, or if no
// tensor can hold its type. It must be made and used up within one example, so
// the ops from its definition to its last use run in a loop together:
//
//   %head = tensor.extract_slice %x[0] [%mapped] [1]
//   %sum = linalg.reduce ins(%head)
//     =>  %sum = scf.execute_region { %head = ...; yield (linalg.reduce ...) }
//
//===----------------------------------------------------------------------===//

#include "Analysis/Hazards.h"
#include "IR/BatchTypes.h"
#include "Rules/Explanation.h"
#include "Transforms/Expand/Normalize.h"
#include "VmapDialect/IR/Primitive.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::vmap;

namespace {
class Isolator {
public:
  Isolator(Block &body, CalleeCache &callees) : analysis(body, callees) {}

  void isolate(Block &block);

private:
  bool isIrregular(Value value) const {
    return analysis.isRagged(value) ||
           (analysis.isMapped(value) && !isStackableType(value.getType()));
  }
  Value findIrregular(ValueRange values) const {
    auto found =
        llvm::find_if(values, [&](Value value) { return isIrregular(value); });
    return found == values.end() ? Value() : *found;
  }
  Value findIrregular(Operation *op) const;
  SmallVector<Operation *> collectStretch(Operation *first) const;
  Operation *wrap(ArrayRef<Operation *> stretch, Value cause) const;

  MappedAnalysis analysis;
};
} // namespace

/// Returns an irregular value that `op` gives or carries, or null.
Value Isolator::findIrregular(Operation *op) const {
  // A primitive's own rule knows the remedy.
  if (isa<PrimitiveOpInterface>(op))
    return {};
  Value found = findIrregular(op->getResults());
  if (isControlFlow(op))
    for (Region &region : op->getRegions())
      if (!found && !region.empty())
        found = findIrregular(region.getArguments());
  return found;
}

/// Returns the ops that have to run with `first`. Those in between that need
/// not are moved in front of it.
SmallVector<Operation *> Isolator::collectStretch(Operation *first) const {
  Block *block = first->getBlock();
  SmallVector<Operation *> stretch;
  DenseSet<Operation *> awaited = {first}, dependent = {first};
  for (Operation &op : llvm::make_early_inc_range(
           llvm::make_range(first->getIterator(), std::prev(block->end())))) {
    if (awaited.empty())
      break;
    awaited.erase(&op);
    if (!dependent.contains(&op) && isHarmless(&op)) {
      op.moveBefore(first);
      continue;
    }
    stretch.push_back(&op);
    for (Value result : op.getResults()) {
      for (Operation *user : result.getUsers()) {
        user = block->findAncestorOpInBlock(*user);
        dependent.insert(user);
        if (isIrregular(result))
          awaited.insert(user);
      }
    }
  }
  return stretch;
}

Operation *Isolator::wrap(ArrayRef<Operation *> stretch, Value cause) const {
  Block *block = stretch.front()->getBlock();
  DenseSet<Operation *> members(llvm::from_range, stretch);
  SmallVector<Value> results;
  for (Operation *op : stretch)
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUsers(), [&](Operation *user) {
            return !members.contains(block->findAncestorOpInBlock(*user));
          }))
        results.push_back(result);

  Operation *first = stretch.front();
  OpBuilder builder(first);
  auto wrapper = scf::ExecuteRegionOp::create(builder, first->getLoc(),
                                              ValueRange(results).getTypes());
  std::string reason =
      analysis.isRagged(cause)
          ? kMappedSize.str()
          : llvm::formatv("the examples of {0} cannot be stacked",
                          cause.getType());
  wrapper->setDiscardableAttr(kReasonAttrName, builder.getStringAttr(reason));

  Block *body = builder.createBlock(&wrapper.getRegion());
  for (Operation *op : stretch)
    op->moveBefore(body, body->end());
  scf::YieldOp::create(builder, first->getLoc(), results);
  for (auto [inner, outer] : llvm::zip_equal(results, wrapper.getResults()))
    inner.replaceUsesWithIf(outer, [&](OpOperand &use) {
      return !wrapper->isAncestor(use.getOwner());
    });
  return wrapper;
}

void Isolator::isolate(Block &block) {
  for (Operation *op = &block.front(); op != &block.back();
       op = op->getNextNode()) {
    if (Value cause = findIrregular(op))
      op = wrap(collectStretch(op), cause);
    else if (isControlFlow(op))
      for (Region &region : op->getRegions())
        for (Block &nested : region)
          isolate(nested);
  }
}

void vmap::isolateIrregularValues(Block &body, CalleeCache &callees) {
  Isolator(body, callees).isolate(body);
}
