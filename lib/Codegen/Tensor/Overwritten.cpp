//===- Overwritten.cpp - Carries that a loop writes whole -----------------===//
//
//   scf.for %i iter_args(%ys = %zeros) { insert_slice %y into %ys[%i] }
//     ->  scf.for %i iter_args(%ys = tensor.empty) { ... }
//
// That is how a scan stacks its results. To fill them first is a pass over
// memory.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tensor/Overwritten.h"

#include "IR/TensorUtils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace mlir;
using namespace mlir::vmap;

namespace {
/// An integer that takes even steps from a loop's first round to its last.
struct Line {
  /// Returns whether it is below `other`, if that is the same in all rounds.
  std::optional<bool> isBelow(Line other) const {
    bool atFirst = first < other.first;
    return atFirst == (last < other.last) ? std::optional(atFirst)
                                          : std::nullopt;
  }
  bool isAtMost(Line other) const {
    return first <= other.first && last <= other.last;
  }

  int64_t first, last;
};

/// Sees through the casts, the clamps and the reversal of an exported index.
class LineTracer {
public:
  LineTracer(scf::ForOp loop, int64_t numRounds) {
    lines[loop.getInductionVar()] = {0, numRounds - 1};
    for (Operation &op : *loop.getBody())
      if (std::optional<Line> line = trace(&op);
          line && llvm::isInt<32>(line->first) && llvm::isInt<32>(line->last))
        lines[op.getResult(0)] = *line;
  }

  std::optional<Line> find(OpFoldResult index) const {
    if (std::optional<int64_t> known = getConstantIntValue(index))
      return llvm::isInt<32>(*known) ? std::optional(Line{*known, *known})
                                     : std::nullopt;
    auto found = lines.find(cast<Value>(index));
    return found != lines.end() ? std::optional(found->second) : std::nullopt;
  }

private:
  std::optional<Line> trace(Operation *op) const;

  DenseMap<Value, Line> lines;
};
} // namespace

std::optional<Line> LineTracer::trace(Operation *op) const {
  Type type = op->getNumResults() == 1 ? op->getResult(0).getType() : Type();
  if (!type || !(type.isIndex() || type.isInteger(32) || type.isInteger(64)))
    return std::nullopt;
  if (isa<arith::ExtSIOp, arith::IndexCastOp, arith::TruncIOp>(op))
    return find(op->getOperand(0));
  auto select = dyn_cast<arith::SelectOp>(op);
  Operation *binary = select ? select.getCondition().getDefiningOp() : op;
  if (!binary || binary->getNumOperands() != 2)
    return std::nullopt;
  std::optional<Line> a = find(binary->getOperand(0)),
                      b = find(binary->getOperand(1));
  if (!a || !b)
    return std::nullopt;
  if (select) {
    auto compare = dyn_cast<arith::CmpIOp>(binary);
    std::optional<bool> isBelow = a->isBelow(*b);
    if (!compare || compare.getPredicate() != arith::CmpIPredicate::slt ||
        !isBelow)
      return std::nullopt;
    return find(*isBelow ? select.getTrueValue() : select.getFalseValue());
  }
  if (isa<arith::AddIOp>(op))
    return Line{a->first + b->first, a->last + b->last};
  if (isa<arith::SubIOp>(op))
    return Line{a->first - b->first, a->last - b->last};
  if (isa<arith::MinSIOp, arith::MaxSIOp>(op) &&
      (a->isAtMost(*b) || b->isAtMost(*a)))
    return isa<arith::MinSIOp>(op) == a->isAtMost(*b) ? a : b;
  return std::nullopt;
}

static bool isExtent(OpFoldResult size, Value tensor, int64_t axis) {
  return ValueBoundsConstraintSet::areEqual(size, {tensor, axis})
      .value_or(false);
}

/// Returns whether `index` names each position on `axis` of `tensor` in some
/// round of `loop`.
static bool goesThrough(scf::ForOp loop, OpFoldResult index, Value tensor,
                        int64_t axis) {
  if (!isExtent(loop.getUpperBound(), tensor, axis))
    return false;
  if (dyn_cast<Value>(index) == loop.getInductionVar())
    return true;
  int64_t extent = getTensorType(tensor).getDimSize(axis);
  std::optional<Line> line =
      extent > 0 ? LineTracer(loop, extent).find(index) : std::nullopt;
  return line && std::min(line->first, line->last) == 0 &&
         std::max(line->first, line->last) == extent - 1;
}

/// Returns whether the rounds of `loop` together have `write` replace all of
/// `init`.
static bool coversAll(scf::ForOp loop, Operation *write, Value init) {
  if (auto element = dyn_cast<tensor::InsertOp>(write))
    return getRank(init) == 1 &&
           goesThrough(loop, element.getIndices().front(), init, /*axis=*/0);
  auto slice = dyn_cast<tensor::InsertSliceOp>(write);
  if (!slice || !slice.hasUnitStride())
    return false;
  // A slice is in bounds, so one that is as long as an axis is all of it.
  Sizes sizes = slice.getMixedSizes();
  auto partial =
      llvm::filter_to_vector(llvm::seq(getRank(init)), [&](int64_t axis) {
        return !isExtent(sizes[axis], init, axis);
      });
  return partial.size() == 1 && isOneInteger(sizes[partial[0]]) &&
         goesThrough(loop, slice.getMixedOffsets()[partial[0]], init,
                     partial[0]);
}

static void dropInits(scf::ForOp loop) {
  if (!loop.getInductionVar().getType().isIndex() ||
      !isZeroInteger(loop.getLowerBound()) || !isOneInteger(loop.getStep()))
    return;
  for (auto [init, carry, next] :
       llvm::zip(loop.getInitArgsMutable(), loop.getRegionIterArgs(),
                 loop.getYieldedValues())) {
    auto type = dyn_cast<RankedTensorType>(carry.getType());
    Operation *write = next.getDefiningOp();
    if (!type || type.getEncoding() || !next.hasOneUse() ||
        !carry.hasOneUse() || *carry.user_begin() != write ||
        write->getNumOperands() < 2 || write->getOperand(1) != carry ||
        !coversAll(loop, write, init.get()))
      continue;
    ImplicitLocOpBuilder builder(loop.getLoc(), loop);
    init.set(tensor::EmptyOp::create(builder, getSizes(builder, init.get()),
                                     type.getElementType()));
  }
}

void codegen::dropOverwrittenInits(Operation *root) { root->walk(dropInits); }
