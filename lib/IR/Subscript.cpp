//===- Subscript.cpp - The subscript that a strided slice encodes ---------===//

#include "IR/Subscript.h"

using namespace mlir;
using namespace mlir::vmap;

static bool hasBit(int64_t mask, size_t bit) { return (mask >> bit) & 1; }

/// Returns how many axes the terms other than an ellipsis read.
static int64_t countNamedAxes(const EncodedSubscript &subscript) {
  return llvm::count_if(llvm::seq(subscript.begin.size()), [&](size_t term) {
    return !hasBit(subscript.ellipsisMask | subscript.newAxisMask, term);
  });
}

Subscript EncodedSubscript::decode(int64_t rank) const {
  Subscript terms;
  int64_t numWhole = rank - countNamedAxes(*this);
  for (size_t i : llvm::seq(begin.size())) {
    if (hasBit(ellipsisMask, i)) {
      terms.append(std::exchange(numWhole, 0), SubscriptTerm());
      continue;
    }
    SubscriptTerm &term = terms.emplace_back();
    if (hasBit(newAxisMask, i)) {
      term.kind = SubscriptTerm::NewAxis;
    } else if (hasBit(shrinkAxisMask, i)) {
      term.kind = SubscriptTerm::Index;
      term.begin = hasBit(beginMask, i) ? 0 : begin[i];
    } else {
      // The lowest has no magnitude, and reads what its neighbour does.
      term.stride = std::max(strides[i], -INT64_MAX);
      if (!hasBit(beginMask, i))
        term.begin = begin[i];
      if (!hasBit(endMask, i))
        term.end = end[i];
    }
  }
  terms.append(numWhole, SubscriptTerm());
  return terms;
}

static Extent getRangeExtent(ShapeInference &infer, const SubscriptTerm &range,
                             Extent extent) {
  if (int64_t known = getStaticExtent(extent); ShapedType::isStatic(known))
    return infer.getConstant(range.resolve(known).second);
  // Clamping a bound is not affine.
  return range.takesAll() ? extent : infer.getUnknown();
}

FailureOr<Shape> EncodedSubscript::inferShape(ShapeInference &infer,
                                              ArrayRef<Extent> shape) const {
  if (end.size() != begin.size() || strides.size() != begin.size())
    return infer.emitError() << "begin, end and strides must have one length";
  if (llvm::is_contained(strides, 0))
    return infer.emitError() << "a stride must not be 0";
  if (ellipsisMask & (static_cast<uint64_t>(ellipsisMask) - 1))
    return infer.emitError() << "ellipsis_mask must have at most one bit set";
  if (begin.size() > kMaxTerms)
    return infer.emitError()
           << "has " << begin.size() << " terms, but its masks have bits for "
           << kMaxTerms;
  int64_t rank = shape.size();
  if (int64_t named = countNamedAxes(*this); named > rank)
    return infer.emitError()
           << "slices " << named << " axes of a tensor of rank " << rank;

  Shape result;
  for (const SubscriptTerm &term : decode(rank)) {
    if (term.kind == SubscriptTerm::NewAxis) {
      result.push_back(infer.getConstant(1));
      continue;
    }
    Extent extent = shape.consume_front();
    if (term.kind == SubscriptTerm::Range) {
      result.push_back(getRangeExtent(infer, term, extent));
      continue;
    }
    int64_t index = *term.begin;
    if (failed(infer.requireAtLeast(
            extent - 1, infer.getConstant(index < 0 ? ~index : index),
            "the index " + Twine(index) + " must be within its axis")))
      return failure();
  }
  return result;
}
