//===- Sorts.cpp - Sorts in a kernel of the runtime -----------------------===//
//
//   vmap.sort %xs, %ys
//     ->  %order = vmap.kernel_call "vmapArgsort" ins(keys of %xs)
//         %xs[%order], %ys[%order]
//
//===----------------------------------------------------------------------===//

#include "Codegen/Kernels/Sorts.h"

#include "Codegen/Target/CostModel.h"
#include "Conversion/Combinator/Comparator.h"
#include "Conversion/Combinator/Elements.h"
#include "Conversion/Combinator/Sorter.h"
#include "VmapDialect/IR/ReductionOps.h"
#include "VmapDialect/IR/Schedule.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// The kernels take keys of 32 or 64 bits.
static Scalar widenKey(Scalar key) {
  return key.getType().isInteger(64) ? key
                                     : key.to(key.getBuilder().getI32Type());
}

static Value buildCall(Lowering &b, StringRef kernel, Value keys, int64_t axis,
                       Type element) {
  Value output = tensor::EmptyOp::create(b, getSizes(b, keys), element);
  return KernelCallOp::create(b, output.getType(), kernel, axis, /*flags=*/0,
                              keys, output)
      .getResult(0);
}

static Value buildOrder(Lowering &b, Value keys, int64_t axis) {
  return buildCall(b, "vmapArgsort", keys, axis, b.getIndexType());
}

/// Returns the first indices of the linalg op that is being built.
static Scalars getIndices(Lowering &b, int64_t count) {
  return llvm::map_to_vector<4>(llvm::seq(count),
                                [&](int64_t loop) { return b.index(loop); });
}

/// Returns the elements of `input` that `order` names along `axis`.
static Value gather(Lowering &b, Value input, Value order, int64_t axis,
                    int64_t batchRank) {
  return b.map(order, [&](Scalar position) {
    Scalars indices = getIndices(b, getRank(order));
    indices[axis] = position;
    return readAll(b, b.wrap(input), ArrayRef(indices).drop_front(batchRank),
                   ArrayRef(indices).take_front(batchRank))[0];
  });
}

/// For integers that are their own keys, so that no order of ties can be seen.
static Value sortKeys(SortOp op, Lowering &b, const Comparator &comparator) {
  Type type = comparator.getKeyTypes()[0];
  Value keys = b.map(op.getInputs(), [&](Scalar x) {
    return widenKey(comparator.orient(x.to(type)));
  });
  keys = buildCall(b, "vmapSort", b.broadcast(keys, b.getResultSizes()),
                   getLineAxis(op), getElementTypeOrSelf(keys));
  return b.map(keys,
               [&](Scalar key) { return comparator.orient(key.to(type)); });
}

static Values callSort(SortOp op, Lowering &b) {
  Comparator comparator(op);
  if (comparator.isKeyTheElement())
    return {sortKeys(op, b, comparator)};

  Values inputs = llvm::map_to_vector(op.getInputs(), [&](Value input) {
    return b.broadcast(input, b.getResultSizes());
  });
  Values keys = b.mapAll(inputs, [&](ArrayRef<Scalar> widened) {
    Scalars elements;
    for (auto [element, input] : llvm::zip(widened, inputs))
      elements.push_back(element.to(getElementTypeOrSelf(input)));
    return Scalars{widenKey(comparator.buildKeys(
        b, elements, getIndices(b, op.getBatchRank()))[0])};
  });
  Value order = buildOrder(b, keys[0], getLineAxis(op));
  return llvm::map_to_vector(op.getInputs(), [&](Value input) {
    return gather(b, input, order, getLineAxis(op), op.getBatchRank());
  });
}

static Values callTopK(TopKOp op, Lowering &b) {
  Value input = op.getInput();
  int64_t rank = getRank(input), axis = normalizeAxis(op.getAxis(), rank);
  Value keys = b.map(input, [&](Scalar x) {
    Scalar key = toOrderKey(x, getElementTypeOrSelf(input));
    return widenKey(op.getLargest() ? ~key : key);
  });
  Value order = tensor::ExtractSliceOp::create(
      b, buildOrder(b, keys, axis), Sizes(rank, b.getIndexAttr(0)),
      b.getResultSizes(), Sizes(rank, b.getIndexAttr(1)));
  return {gather(b, input, order, axis, /*batchRank=*/0), order};
}

void codegen::populateSortCalls(RewritePatternSet &patterns) {
  addLowering(patterns, callSort, Fusing::Forbidden);
  addLowering(patterns, callTopK);
}

/// Returns whether the first `count` are so few that a search finds them
/// sooner.
static bool areFew(int64_t count, int64_t length) {
  return count * cost::kElementsPerSearched <=
         cost::estimateCount(length, HUGE_VAL);
}

/// That is how exporters spell top-k.
static bool areFewUsed(SortOp op, int64_t axis, int64_t length) {
  return llvm::all_of(op->getUsers(), [&](Operation *user) {
    auto slice = dyn_cast<tensor::ExtractSliceOp>(user);
    if (!slice || slice.isDynamicOffset(axis))
      return isa<tensor::DimOp>(user);
    return slice.isDynamicSize(axis) ||
           areFew(slice.getStaticOffset(axis) + slice.getStaticSize(axis),
                  length);
  });
}

bool codegen::suitsSortCall(Operation *op) {
  auto suits = [](int64_t length, int64_t most) {
    return ShapedType::isDynamic(length) ||
           (length >= cost::kMinKernelSort && length <= most);
  };
  Value input = op->getOperand(0);
  if (isStaticallyEmpty(op->getResult(0)))
    return false;
  if (auto top = dyn_cast<TopKOp>(op)) {
    int64_t length = getTensorType(input).getDimSize(
        normalizeAxis(top.getAxis(), getRank(input)));
    return suits(length, cost::kMaxKernelArgsort) &&
           !areFew(top.getK(), length);
  }
  auto sort = cast<SortOp>(op);
  Comparator comparator(sort);
  int64_t axis = getLineAxis(sort),
          length = getTensorType(input).getDimSize(axis);
  return comparator.hasIntegerKey() && !areFewUsed(sort, axis, length) &&
         suits(length, comparator.isKeyTheElement() ? cost::kMaxKernelSort
                                                    : cost::kMaxKernelArgsort);
}
