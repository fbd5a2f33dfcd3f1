//===- ScalarizeLarge.cpp - Large tensors in scratch memory ---------------===//
//
//   %new = tensor.insert %x into %old[%i] : tensor<100xf32>
//     ->  memref.store %x, %buffer[%i, %example] : memref<100x64xf32>
//
//===----------------------------------------------------------------------===//

#include "Codegen/Scalarize/Scalarize.h"

#include "Codegen/Target/CostModel.h"
#include "IR/BatchTypes.h"
#include "IR/TensorUtils.h"
#include "VmapDialect/IR/MapOps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using Values = Scalarizer::Values;

/// Builds a nest of loops around `buildBody`, which takes the counters and the
/// carries. Short ones are unrolled.
Values
Scalarizer::buildLoops(ArrayRef<int64_t> extents, ValueRange carries,
                       function_ref<Values(ValueRange, ValueRange)> buildBody) {
  if (computeProduct(extents) <= cost::kMaxUnrolledSteps) {
    Values partial = carries;
    forEachPosition(extents, [&](ValueRange counters) {
      partial = buildBody(counters, partial);
    });
    return partial;
  }
  Values zeros(extents.size(), getIndex(0)), ones(extents.size(), getIndex(1));
  Values bounds = llvm::map_to_vector(
      extents, [&](int64_t extent) { return getIndex(extent); });
  return scf::buildLoopNest(
             builder, builder.getLoc(), zeros, bounds, ones, carries,
             [&](OpBuilder &, Location, ValueRange counters,
                 ValueRange partial) { return buildBody(counters, partial); })
      .results;
}

/// Builds loops that call `visit` on runs of up to `most` positions along the
/// last axis of `shape`.
void Scalarizer::forEachTile(ArrayRef<int64_t> shape, int64_t most,
                             function_ref<void(ArrayRef<Values>)> visit) {
  if (shape.empty())
    return visit(Values());
  int64_t extent = shape.back(), size = std::clamp<int64_t>(most, 1, extent);
  // A rest would need code of its own.
  for (int64_t divisor = size; 2 * divisor >= size; --divisor) {
    if (extent % divisor == 0) {
      size = divisor;
      break;
    }
  }
  buildLoops(shape.drop_back(), {}, [&](ValueRange row, ValueRange) {
    auto visitRun = [&](Value first, int64_t count) {
      SmallVector<Values> tile;
      for (int64_t offset : llvm::seq(count))
        tile.push_back(inserting(
            row, row.size(),
            builder.createOrFold<arith::AddIOp>(first, getIndex(offset))));
      visit(tile);
    };
    int64_t end = extent - extent % size;
    if (end == size)
      visitRun(getIndex(0), size);
    else
      scf::ForOp::create(builder, getIndex(0), getIndex(end), getIndex(size),
                         ValueRange(),
                         [&](OpBuilder &, Location, Value first, ValueRange) {
                           visitRun(first, size);
                           scf::YieldOp::create(builder);
                         });
    if (end < extent)
      visitRun(getIndex(end), extent - end);
    return Values();
  });
}

/// Calls `visit` on each position of a small tensor, or in loops over a large
/// one.
void Scalarizer::visitElements(Value tensor,
                               function_ref<void(ValueRange)> visit) {
  ArrayRef<int64_t> shape = getExampleShape(tensor.getType());
  if (isSmall(tensor.getType()))
    return forEachPosition(shape, visit);
  buildLoops(shape, {}, [&](ValueRange position, ValueRange) {
    visit(position);
    return Values();
  });
}

//===----------------------------------------------------------------------===//
// Buffers
//===----------------------------------------------------------------------===//

void Scalarizer::copy(Value tensor, const Reader &reader, Value buffer) {
  visitElements(tensor, [&](ValueRange position) {
    scratch.store(builder, buffer, position, reader(position));
  });
}

Value Scalarizer::copyToNewBuffer(Value tensor) {
  Value buffer = scratch.allocate(tensor.getType());
  if (!tensor.getDefiningOp<tensor::EmptyOp>())
    copy(tensor, getReader(tensor), buffer);
  return buffer;
}

/// Returns a reader of a copy of `tensor`, which nothing else writes.
Scalarizer::Reader Scalarizer::setAside(Value tensor) {
  return getReader(scratch.renew(copyToNewBuffer(tensor)));
}

/// Returns the buffer that is all of `tensor`, or null.
Value Scalarizer::findBuffer(Value tensor) const {
  auto found = tensors.find(tensor);
  return found != tensors.end() && scratch.isCurrent(found->second.slot)
             ? found->second.slot.buffer
             : nullptr;
}

Value Scalarizer::getBuffer(Value value) {
  Value buffer = findBuffer(value);
  return buffer ? buffer : copyToNewBuffer(value);
}

/// Returns a buffer that holds the value of `use`, and may be written.
Value Scalarizer::takeBuffer(OpOperand &use) {
  Value buffer = findBuffer(use.get());
  // Bufferization would update a view in place, so in a loop it does better.
  // The loop over tasks, which is around the map, does not count.
  auto loop = use.getOwner()->getParentOfType<LoopLikeOpInterface>();
  if (!buffer && tensors.lookup(use.get()).isTransient && loop &&
      loop->getParentOfType<MapOp>() &&
      !fitsIn(use.get().getType(), cost::kMaxCopiedElements))
    hasFailed = failed(refusal.refuse(
        use.getOwner()->getLoc(), "each round would copy a view to update it"));
  return buffer && isLastUse(use) ? buffer : copyToNewBuffer(use.get());
}

Values Scalarizer::takeBuffers(Operation *op) {
  Values buffers;
  for (OpOperand &operand : op->getOpOperands())
    if (isLarge(operand.get().getType()))
      buffers.push_back(takeBuffer(operand));
  return buffers;
}

/// Makes the large ones of `values` stand for what `buffers` now hold.
void Scalarizer::bindBuffers(ValueRange values, ValueRange buffers) {
  auto buffer = buffers.begin();
  for (Value value : values)
    if (isLarge(value.getType()))
      bindSlot(value, scratch.renew(*buffer++));
}

/// Leaves the large operands of the terminator `op` in `buffers`.
void Scalarizer::moveOperandsTo(Operation *op, ValueRange buffers) {
  Values operands =
      llvm::filter_to_vector(Values(op->getOperands()), [&](Value value) {
        return isLarge(value.getType());
      });
  // What lies in the way is set aside first, as when two carries swap.
  SmallVector<Reader> readers;
  for (auto [operand, target] : llvm::zip_equal(operands, buffers)) {
    Value source = findBuffer(operand);
    bool isInTheWay = source ? llvm::is_contained(buffers, source)
                             : tensors.lookup(operand).isTransient;
    readers.push_back(source == target ? nullptr
                      : isInTheWay     ? setAside(operand)
                                       : getReader(operand));
  }
  for (auto [operand, reader, target] :
       llvm::zip_equal(operands, readers, buffers))
    if (reader)
      copy(operand, reader, scratch.renew(target).buffer);
}

/// Returns a reader that is cheap where the position is not a constant.
Scalarizer::Reader Scalarizer::getIndexedReader(Value tensor) {
  Tensor held = tensors.lookup(tensor);
  if (held.read || held.elements.size() <= cost::kCheapSelectedReads)
    return getReader(tensor);
  if (llvm::all_equal(held.elements))
    return [element = held.elements.front()](ValueRange) { return element; };
  return setAside(tensor);
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

/// Builds the body of `op` at `iteration`, and returns what it makes of
/// `outputs`.
Values Scalarizer::buildStep(linalg::LinalgOp op, ArrayRef<Reader> readers,
                             ValueRange outputs) {
  for (auto [argument, reader, map] :
       llvm::zip(op.getRegionInputArgs(), readers, op.getIndexingMapsArray())) {
    Values position;
    for (unsigned axis : llvm::seq(map.getNumResults()))
      position.push_back(builder.createOrFold<affine::AffineApplyOp>(
          map.getSubMap(axis), iteration));
    scalars.map(argument, reader(position));
  }
  scalars.map(op.getRegionOutputArgs(), outputs);
  if (failed(addOps(*op.getBlock()))) {
    hasFailed = true;
    return outputs;
  }
  return llvm::map_to_vector(
      op.getBlock()->back().getOperands(),
      [&](Value value) { return scalars.lookupOrDefault(value); });
}

LogicalResult Scalarizer::addStructuredLoops(linalg::LinalgOp op,
                                             double numSteps) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  AffineMap output = maps.back();
  if (numSteps > limits.large)
    return refusal.refuse(op.getLoc(), "'{0}' takes more than {1} steps",
                          op->getName(),
                          std::max(limits.large, limits.unrolledSteps));
  if (!output.isProjectedPermutation() ||
      !llvm::all_equal(llvm::drop_begin(maps, op.getNumDpsInputs())))
    return failure();

  // The axes of the results come first, and then the reductions.
  SetVector<int64_t> order;
  for (unsigned axis : llvm::seq(output.getNumResults()))
    order.insert(output.getDimPosition(axis));
  order.insert_range(llvm::seq(op.getNumLoops()));
  SmallVector<int64_t> ranges =
      applyPermutation(op.getStaticLoopRanges(), order.getArrayRef());
  ArrayRef<int64_t> shape = ArrayRef(ranges).take_front(output.getNumResults());
  ArrayRef<int64_t> reductions = ArrayRef(ranges).drop_front(shape.size());

  SmallVector<Reader> readers;
  for (Value input : op.getDpsInputs())
    readers.push_back(getIndexedReader(input));
  llvm::SaveAndRestore enclosing(iteration);
  auto buildStepAt = [&](ValueRange position, ValueRange steps,
                         ValueRange outputs) {
    iteration = applyPermutation(
        llvm::to_vector(llvm::concat<Value>(Values(position), Values(steps))),
        invertPermutationVector(order.getArrayRef()));
    return buildStep(op, readers, outputs);
  };

  // A few sums advance together, in registers, and hide each other's latency.
  if (op->getNumResults() == 1 && isSmall(op->getResultTypes()) &&
      computeProduct(shape) <= cost::kMaxInterleavedSums) {
    bind(op->getResults(),
         buildLoops(reductions, flatten(op.getDpsInits()),
                    [&](ValueRange steps, ValueRange partial) {
                      Values sums;
                      forEachPosition(shape, [&](ValueRange position) {
                        sums.append(
                            buildStepAt(position, steps, partial[sums.size()]));
                      });
                      return sums;
                    }));
    return success();
  }

  SmallVector<Reader> inits;
  Values buffers;
  for (Value init : op.getDpsInits()) {
    inits.push_back(getIndexedReader(init));
    buffers.push_back(scratch.allocate(init.getType()));
  }
  // So do neighbours in a row, which also share the loops around them.
  int64_t stepOps = op.getBlock()->getOperations().size() *
                    (computeProduct(reductions) <= cost::kMaxUnrolledSteps
                         ? computeProduct(reductions)
                         : 1);
  int64_t most = std::min<int64_t>(cost::kMaxTiledSums / buffers.size(),
                                   cost::kMaxTiledOps / stepOps);
  forEachTile(shape, most, [&](ArrayRef<Values> tile) {
    Values start;
    for (const Values &position : tile)
      for (const Reader &init : inits)
        start.push_back(init(position));
    Values results =
        buildLoops(reductions, start, [&](ValueRange steps, ValueRange old) {
          Values next;
          for (const Values &position : tile)
            next.append(buildStepAt(position, steps,
                                    old.slice(next.size(), inits.size())));
          return next;
        });
    const Value *result = results.begin();
    for (const Values &position : tile)
      for (Value buffer : buffers)
        scratch.store(builder, buffer, position, *result++);
  });
  for (auto [result, buffer] : llvm::zip_equal(op->getResults(), buffers))
    bindSlot(result, scratch.renew(buffer));
  return success();
}

/// For an op that writes its first operand to a window of its second.
LogicalResult Scalarizer::addLargeInsert(Operation *op,
                                         ArrayRef<OpFoldResult> offsets,
                                         ArrayRef<int64_t> window,
                                         ArrayRef<OpFoldResult> strides) {
  Value source = op->getOperand(0);
  // A large source could be a view of what it overwrites.
  Reader reader = isLarge(source.getType()) && !findBuffer(source)
                      ? setAside(source)
                      : getReader(source);
  Value buffer = takeBuffer(op->getOpOperand(1));
  bindBuffers(op->getResults(), buffer);

  auto slice = dyn_cast<tensor::InsertSliceOp>(op);
  visitElements(source, [&](ValueRange position) {
    Values inWindow(window.size(), getIndex(0));
    if (slice) {
      llvm::SmallBitVector kept = ~slice.getDroppedDims();
      for (auto [axis, index] : llvm::zip_equal(kept.set_bits(), position))
        inWindow[axis] = index;
    }
    scratch.store(builder, buffer, placeInWindow(inWindow, offsets, strides),
                  reader(position));
  });
  return success();
}

LogicalResult Scalarizer::addLargeConcat(tensor::ConcatOp concat) {
  if (!isHeld(concat.getInputs().getTypes()))
    return failure();
  Value buffer = scratch.allocate(concat.getType());
  int64_t axis = concat.getDim(), offset = 0;
  for (Value input : concat.getInputs()) {
    visitElements(input, [&](ValueRange position) {
      Values shifted = position;
      shifted[axis] =
          builder.createOrFold<arith::AddIOp>(position[axis], getIndex(offset));
      scratch.store(builder, buffer, shifted, read(input, position));
    });
    offset += getExampleShape(input.getType())[axis];
  }
  bindBuffers(concat.getResult(), buffer);
  return success();
}
