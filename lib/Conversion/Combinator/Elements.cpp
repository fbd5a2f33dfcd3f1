//===- Elements.cpp - Moving elements as they are -------------------------===//

#include "Conversion/Combinator/Elements.h"

#include "Conversion/Primitives/Indexing.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::vmap;

/// Tensors of up to this many elements are not worth a thread for each part.
static constexpr int64_t kMaxSerialElements = 256;

Scalars vmap::wrapAll(Lowering &b, ValueRange values) {
  return llvm::map_to_vector<4>(values,
                                [&](Value value) { return b.wrap(value); });
}

Values vmap::unwrapAll(ArrayRef<Scalar> scalars) {
  return llvm::map_to_vector(scalars, std::mem_fn(&Scalar::getValue));
}

Scalars vmap::join(ArrayRef<Scalar> first, ArrayRef<Scalar> second) {
  Scalars all(first);
  llvm::append_range(all, second);
  return all;
}

static Values getIndices(Lowering &b, ArrayRef<Scalar> indices) {
  return llvm::map_to_vector(indices, [&](const Scalar &index) {
    return index.materialize(b, b.getIndexType());
  });
}

Scalars vmap::readAll(Lowering &b, ArrayRef<Scalar> tensors,
                      ArrayRef<Scalar> indices, ArrayRef<Scalar> batchIndices) {
  Scalars elements;
  for (Value tensor : unwrapAll(tensors)) {
    Scalars position = join(batchIndices, indices);
    for (size_t axis : llvm::seq(batchIndices.size()))
      if (getTensorType(tensor).getDimSize(axis) == 1)
        position[axis] = 0;
    elements.emplace_back(
        b, tensor::ExtractOp::create(b, tensor, getIndices(b, position)));
  }
  return elements;
}

Scalars vmap::writeAll(Lowering &b, ArrayRef<Scalar> elements,
                       ArrayRef<Scalar> tensors, ArrayRef<Scalar> indices) {
  Scalars updated;
  for (auto [element, tensor] : llvm::zip_equal(elements, tensors))
    updated.push_back(b.wrap(b.insert(element, tensor.getValue(), indices)));
  return updated;
}

Value vmap::insertBack(Lowering &b, Value part, tensor::ExtractSliceOp slice) {
  return tensor::InsertSliceOp::create(
      b, part, slice.getSource(), slice.getMixedOffsets(),
      slice.getMixedSizes(), slice.getMixedStrides());
}

Scalars vmap::inlineBody(Lowering &b, Block &body, ArrayRef<Scalar> arguments) {
  IRMapping mapping;
  mapping.map(body.getArguments(), unwrapAll(arguments));
  for (Operation &op : body.without_terminator())
    b.clone(op, mapping);
  return llvm::map_to_vector<4>(body.back().getOperands(), [&](Value value) {
    return b.wrap(mapping.lookupOrDefault(value));
  });
}

static Values forEachPartInTurn(Lowering &b, int64_t leadingRank,
                                ValueRange inputs, ValueRange outputs,
                                PartFn body) {
  SmallVector<int64_t> leading = llvm::to_vector(llvm::seq(leadingRank));
  auto visit = [&](ArrayRef<Scalar> position, ArrayRef<Scalar> wholes) {
    SmallVector<tensor::ExtractSliceOp> slices;
    Scalars parts;
    for (Value tensor : unwrapAll(join(wholes, wrapAll(b, inputs)))) {
      Sizes sizes = getSizes(b, tensor);
      Sizes offsets(sizes.size(), b.getIndexAttr(0));
      for (int64_t axis : leading) {
        if (!isOneInteger(sizes[axis]))
          offsets[axis] = position[axis].getValue();
        sizes[axis] = b.getIndexAttr(1);
      }
      slices.push_back(tensor::ExtractSliceOp::create(
          b, tensor, offsets, sizes, Sizes(sizes.size(), b.getIndexAttr(1))));
      parts.push_back(b.wrap(dropUnitAxes(b, slices.back(), leading)));
    }
    Scalars updated = body(position, ArrayRef(parts).take_back(inputs.size()),
                           ArrayRef(parts).take_front(wholes.size()));
    for (auto [part, slice] : llvm::zip(updated, slices))
      part = b.wrap(
          insertBack(b, insertUnitAxes(b, part.getValue(), leading), slice));
    return updated;
  };
  Sizes sizes = getSizes(b, outputs.front());
  return unwrapAll(loopOver(b, ArrayRef(sizes).take_front(leadingRank),
                            wrapAll(b, outputs), visit));
}

static Values forEachPartInParallel(Lowering &b, int64_t leadingRank,
                                    ValueRange inputs, ValueRange outputs,
                                    PartFn body) {
  return b.forEachExample(
      leadingRank, inputs, outputs, [&](ValueRange reads, ValueRange writes) {
        auto loop = cast<scf::ForallOp>(b.getBlock()->getParentOp());
        return unwrapAll(body(wrapAll(b, loop.getInductionVars()),
                              wrapAll(b, reads), wrapAll(b, writes)));
      });
}

Values vmap::forEachPart(Lowering &b, int64_t leadingRank, ValueRange inputs,
                         ValueRange outputs, PartFn body) {
  if (leadingRank == 0)
    return unwrapAll(body({}, wrapAll(b, inputs), wrapAll(b, outputs)));
  auto isSmall = [](Value tensor) {
    RankedTensorType type = getTensorType(tensor);
    return type.hasStaticShape() && !isStaticallyEmpty(tensor) &&
           type.getNumElements() <= kMaxSerialElements;
  };
  if (llvm::all_of(inputs, isSmall) && llvm::all_of(outputs, isSmall))
    return forEachPartInTurn(b, leadingRank, inputs, outputs, body);
  return forEachPartInParallel(b, leadingRank, inputs, outputs, body);
}

Values vmap::mapLines(Lowering &b, Operation *op, ValueRange inputs,
                      int64_t axis, bool keepApart, PartFn body) {
  int64_t last = getRank(inputs.front()) - 1;
  SmallVector<int64_t> added(keepApart && last == 0 ? 1 : 0, 0);
  Sizes sizes = b.getResultSizes();
  std::rotate(sizes.begin() + axis, sizes.begin() + axis + 1, sizes.end());
  sizes.insert(sizes.begin(), added.size(), b.getIndexAttr(1));
  Values lines = llvm::map_to_vector(inputs, [&](Value input) {
    return insertUnitAxes(b, moveAxis(b, input, axis, last), added);
  });
  Values outputs =
      llvm::map_to_vector(op->getResultTypes(), [&](Type type) -> Value {
        return tensor::EmptyOp::create(b, sizes, getElementTypeOrSelf(type));
      });
  outputs = (keepApart ? forEachPartInParallel : forEachPart)(
      b, sizes.size() - 1, lines, outputs, body);
  return llvm::map_to_vector(outputs, [&](Value output) {
    return moveAxis(b, dropUnitAxes(b, output, added), last, axis);
  });
}
