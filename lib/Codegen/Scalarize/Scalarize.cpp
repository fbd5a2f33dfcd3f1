//===- Scalarize.cpp - Small tensors as scalars ---------------------------===//
//
//   %y = linalg.matvec ins(%m, %x : tensor<2x2xf32>, tensor<2xf32>) ...
//     ->  %y0 = %m00 * %x0 + %m01 * %x1,  %y1 = %m10 * %x0 + %m11 * %x1
//
//===----------------------------------------------------------------------===//

#include "Codegen/Scalarize/Scalarize.h"

#include "Codegen/Target/CostModel.h"
#include "IR/BatchTypes.h"
#include "IR/TensorUtils.h"
#include "VmapDialect/IR/MapOps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using Values = Scalarizer::Values;

static ArrayRef<int64_t> getShape(Value value) {
  return getExampleShape(value.getType());
}

static int64_t countElements(Type type) {
  return computeProduct(getExampleShape(type));
}

bool Scalarizer::fitsIn(Type type, int64_t limit) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return type.isSignlessIntOrIndexOrFloat();
  double count = cost::estimateCount(tensor.getShape());
  return tensor.hasStaticShape() && fitsIn(tensor.getElementType(), limit) &&
         count > 0 && count <= limit;
}

bool Scalarizer::isSmall(Type type) const { return fitsIn(type, limits.small); }

bool Scalarizer::isLarge(Type type) const {
  return !isSmall(type) && fitsIn(type, limits.large);
}

bool Scalarizer::isSmall(TypeRange types) const {
  return llvm::all_of(types, [&](Type type) { return isSmall(type); });
}

bool Scalarizer::isHeld(TypeRange types) const {
  return llvm::all_of(types, [&](Type type) { return isHeld(type, limits); });
}

LogicalResult Scalarizer::checkCode(Location loc) {
  int64_t limit = std::max<int64_t>(
      cost::kMaxScalarOps, cost::kScalarOpsPerLoopNest * structuredOps.size());
  if (numOps > limit)
    return refusal.refuse(loc, "by here, the scalar code has over {0} ops",
                          limit);
  if (scratch.hasStaleRead())
    return refusal.refuse(loc, "this reads a tensor after its update in place");
  return failure(hasFailed);
}

LogicalResult Scalarizer::checkFits(Type type, int64_t limit, Location loc,
                                    Refusal &refusal) {
  if (fitsIn(type, limit))
    return success();
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !fitsIn(tensor.getElementType(), 1))
    return refusal.refuse(loc, "{0} is not made of plain numbers", type);
  if (!tensor.hasStaticShape())
    return refusal.refuse(loc, "{0} has a dynamic extent", type);
  return refusal.refuse(loc, "{0} does not have from 1 to {1} elements", type,
                        limit);
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

Value Scalarizer::getIndex(int64_t index) {
  return arith::ConstantIndexOp::create(builder, index);
}

Value Scalarizer::getIndex(OpFoldResult index) {
  if (auto value = dyn_cast<Value>(index))
    return scalars.lookupOrDefault(value);
  return getIndex(*getConstantIntValue(index));
}

void Scalarizer::forEachPosition(ArrayRef<int64_t> shape,
                                 function_ref<void(ValueRange)> visit) {
  SmallVector<int64_t> strides = computeStrides(shape);
  for (int64_t offset : llvm::seq(computeProduct(shape)))
    visit(llvm::map_to_vector(delinearize(offset, strides),
                              [&](int64_t index) { return getIndex(index); }));
}

Values Scalarizer::placeInWindow(ValueRange position,
                                 ArrayRef<OpFoldResult> offsets,
                                 ArrayRef<OpFoldResult> strides) {
  Values placed;
  for (auto [index, offset, stride] : llvm::zip(position, offsets, strides))
    placed.push_back(builder.createOrFold<arith::AddIOp>(
        getIndex(offset),
        builder.createOrFold<arith::MulIOp>(index, getIndex(stride))));
  return placed;
}

Value Scalarizer::linearize(ArrayRef<int64_t> shape, ValueRange position) {
  Value offset = getIndex(0);
  for (auto [index, extent] : llvm::zip_equal(position, shape))
    offset = builder.createOrFold<arith::AddIOp>(
        builder.createOrFold<arith::MulIOp>(offset, getIndex(extent)), index);
  return offset;
}

Value Scalarizer::read(Value tensor, ValueRange position) {
  if (!isa<TensorType>(tensor.getType()))
    return scalars.lookupOrDefault(tensor);
  auto found = tensors.find(tensor);
  if (found == tensors.end())
    return builder.createOrFold<tensor::ExtractOp>(tensor, position);
  const Values &elements = found->second.elements;
  const Reader &readMemory = found->second.read;
  if (elements.empty())
    return readMemory(position);

  Value offset = linearize(getShape(tensor), position);
  // An index out of range is in code that does not run.
  if (std::optional<int64_t> known = getConstantIntValue(offset))
    return elements[std::clamp<int64_t>(*known, 0, elements.size() - 1)];
  if (readMemory)
    return readMemory(position);
  numOps += 2 * elements.size();
  Value chosen = elements.front();
  for (auto [at, element] : llvm::drop_begin(llvm::enumerate(elements)))
    chosen = arith::SelectOp::create(
        builder,
        arith::CmpIOp::create(builder, arith::CmpIPredicate::eq, offset,
                              getIndex(at)),
        element, chosen);
  return chosen;
}

Scalarizer::Reader Scalarizer::getReader(Value tensor) {
  return [this, tensor](ValueRange position) { return read(tensor, position); };
}

Scalarizer::Reader Scalarizer::getReader(Scratch::Slot slot) {
  return [this, slot](ValueRange position) {
    return scratch.load(builder, slot, position);
  };
}

Values Scalarizer::getElements(Value value) {
  if (auto found = tensors.find(value);
      found != tensors.end() && !found->second.elements.empty())
    return found->second.elements;
  Values elements;
  forEachPosition(getShape(value), [&](ValueRange position) {
    elements.push_back(read(value, position));
  });
  return elements;
}

/// Returns the elements of those of `values` that are small.
Values Scalarizer::flatten(ValueRange values) {
  Values flat;
  for (Value value : values)
    if (isSmall(value.getType()))
      llvm::append_range(flat, getElements(value));
  return flat;
}

void Scalarizer::bind(ValueRange values, ValueRange flat) {
  for (Value value : values) {
    if (!isSmall(value.getType()))
      continue;
    int64_t count = countElements(value.getType());
    if (isa<TensorType>(value.getType()))
      tensors[value] = {flat.take_front(count), nullptr};
    else
      scalars.map(value, flat.front());
    flat = flat.drop_front(count);
  }
}

LogicalResult Scalarizer::define(Value tensor, Reader getElement) {
  if (isLarge(tensor.getType())) {
    Value buffer = scratch.allocate(tensor.getType());
    visitElements(tensor, [&](ValueRange position) {
      if (Value element = getElement(position))
        scratch.store(builder, buffer, position, element);
      else
        hasFailed = true;
    });
    bindBuffers(tensor, buffer);
    return success();
  }
  if (!isSmall(tensor.getType()))
    return failure();
  Values elements;
  forEachPosition(getShape(tensor), [&](ValueRange position) {
    elements.push_back(getElement(position));
  });
  if (llvm::is_contained(elements, Value()))
    return failure();
  bind(tensor, elements);
  return success();
}

/// A large one takes no memory until it is updated.
LogicalResult Scalarizer::defineSplat(Value tensor, Value element) {
  Reader getElement = [element](ValueRange) { return element; };
  if (!isLarge(tensor.getType()))
    return define(tensor, getElement);
  tensors[tensor] = {{}, getElement};
  return success();
}

/// A view of memory may have any size. A small one is also loaded at once, and
/// not by each round of a loop that uses it.
LogicalResult Scalarizer::defineView(Value tensor, Value source,
                                     Reader getElement) {
  bool isInMemory = !tensors.contains(source) || tensors[source].read;
  bool isTransient = tensors.contains(source) && tensors[source].isTransient;
  if (!isSmall(tensor.getType())) {
    tensors[tensor] = {{}, std::move(getElement), {}, isTransient};
    return success(isInMemory);
  }
  if (failed(define(tensor, getElement)))
    return failure();
  if (isInMemory && !isTransient)
    tensors[tensor].read = std::move(getElement);
  return success();
}

void Scalarizer::bindShared(Value argument, Value input) {
  if (!isa<TensorType>(argument.getType()))
    return scalars.map(argument, input);
  tensors[argument].read = getReader(input);
}

void Scalarizer::bindExample(Value argument, Value input, int64_t axis,
                             Value index) {
  // Not folded, so that a chunk of the batch gives the same code as all of it.
  (void)defineView(argument, input, [=](ValueRange position) -> Value {
    return tensor::ExtractOp::create(builder, input,
                                     inserting(position, axis, index));
  });
}

void Scalarizer::bindSlot(Value argument, Scratch::Slot slot) {
  tensors[argument] = {{}, getReader(slot), slot, isLarge(argument.getType())};
  if (isSmall(argument.getType())) {
    Values elements = getElements(argument);
    tensors[argument].elements = elements;
  }
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

Values Scalarizer::cloneFolded(Operation *op, ValueRange operands,
                               TypeRange types) {
  Operation *copy = builder.clone(*op);
  copy->setOperands(operands);
  for (auto [result, type] : llvm::zip_equal(copy->getResults(), types))
    result.setType(type);
  Values folded;
  if (failed(builder.tryFold(copy, folded)) || folded.empty()) {
    ++numOps;
    return copy->getResults();
  }
  copy->erase();
  return folded;
}

LogicalResult Scalarizer::addElementwise(Operation *op) {
  SmallVector<Type> types =
      llvm::map_to_vector(op->getResultTypes(),
                          [](Type type) { return getElementTypeOrSelf(type); });
  auto buildAt = [&](ValueRange position) {
    Values operands = llvm::map_to_vector(
        op->getOperands(), [&](Value value) { return read(value, position); });
    return cloneFolded(op, operands, types);
  };
  if (!isHeld(op->getOperandTypes()))
    return failure();
  if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>))
    structuredOps.insert(op);
  if (types.size() == 1)
    return define(op->getResult(0), [&](ValueRange position) {
      return buildAt(position).front();
    });
  if (!isSmall(op->getResultTypes()))
    return failure();
  SmallVector<Values> results(types.size());
  forEachPosition(
      types.empty() ? ArrayRef<int64_t>() : getShape(op->getResult(0)),
      [&](ValueRange position) {
        for (auto [all, one] : llvm::zip(results, buildAt(position)))
          all.push_back(one);
      });
  for (auto [result, elements] : llvm::zip(op->getResults(), results))
    bind(result, elements);
  return success();
}

LogicalResult Scalarizer::addStructured(linalg::LinalgOp op) {
  structuredOps.insert(op);
  SmallVector<int64_t> ranges = op.getStaticLoopRanges();
  if (!op.hasPureTensorSemantics() || !isHeld(op->getResultTypes()) ||
      !llvm::all_of(ranges, [](int64_t n) { return n > 0; }))
    return failure();
  double numSteps = cost::estimateCount(ranges);
  if (!isSmall(op->getResultTypes()) || numSteps > limits.unrolledSteps)
    return addStructuredLoops(op, numSteps);

  SmallVector<Values> results;
  for (Value init : op.getDpsInits())
    results.push_back(getElements(init));

  llvm::SaveAndRestore outer(iteration);
  Block &body = *op.getBlock();
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  SmallVector<int64_t> strides = computeStrides(ranges);
  for (int64_t step : llvm::seq(computeProduct(ranges))) {
    SmallVector<int64_t> counters = delinearize(step, strides);
    iteration.clear();
    if (op.hasIndexSemantics())
      for (int64_t counter : counters)
        iteration.push_back(getIndex(counter));
    SmallVector<Value *> outputs;
    for (auto [operand, map] : llvm::zip_equal(op->getOpOperands(), maps)) {
      SmallVector<int64_t, 4> position = map.compose(counters);
      Value element;
      if (op.isDpsInit(&operand)) {
        outputs.push_back(&results[outputs.size()][mlir::linearize(
            position, computeStrides(getShape(operand.get())))]);
        element = *outputs.back();
      } else {
        element = read(operand.get(),
                       llvm::map_to_vector(position, [&](int64_t index) {
                         return getIndex(index);
                       }));
      }
      scalars.map(body.getArgument(operand.getOperandNumber()), element);
    }
    if (failed(addOps(body)))
      return failure();
    for (auto [output, value] : llvm::zip(outputs, body.back().getOperands()))
      *output = scalars.lookupOrDefault(value);
  }
  for (auto [result, elements] : llvm::zip(op->getResults(), results))
    bind(result, elements);
  return success();
}

//===----------------------------------------------------------------------===//
// Moving elements
//===----------------------------------------------------------------------===//

LogicalResult Scalarizer::addReshape(Operation *op) {
  Value source = op->getOperand(0), result = op->getResult(0);
  if (!cast<ShapedType>(source.getType()).hasStaticShape() ||
      !cast<ShapedType>(result.getType()).hasStaticShape())
    return failure();
  return defineView(result, source, [=](ValueRange position) {
    Value offset = linearize(getShape(result), position);
    Values inSource;
    for (int64_t extent : llvm::reverse(getShape(source))) {
      inSource.insert(inSource.begin(), builder.createOrFold<arith::RemUIOp>(
                                            offset, getIndex(extent)));
      offset = builder.createOrFold<arith::DivUIOp>(offset, getIndex(extent));
    }
    return read(source, inSource);
  });
}

LogicalResult Scalarizer::addSlice(tensor::ExtractSliceOp slice) {
  auto getIndices = [&](ArrayRef<OpFoldResult> all) {
    return llvm::map_to_vector(all,
                               [&](OpFoldResult one) { return getIndex(one); });
  };
  return defineView(
      slice, slice.getSource(),
      [this, source = Value(slice.getSource()),
       dropped = slice.getDroppedDims(),
       offsets = getIndices(slice.getMixedOffsets()),
       strides = getIndices(slice.getMixedStrides())](ValueRange position) {
        Values inSource = offsets;
        llvm::SmallBitVector kept = ~dropped;
        for (auto [axis, index] : llvm::zip(kept.set_bits(), position))
          inSource[axis] = builder.createOrFold<arith::AddIOp>(
              offsets[axis],
              builder.createOrFold<arith::MulIOp>(index, strides[axis]));
        return read(source, inSource);
      });
}

/// For an op that writes its first operand to a window of its second.
LogicalResult Scalarizer::addInsert(Operation *op,
                                    ArrayRef<OpFoldResult> offsets,
                                    ArrayRef<OpFoldResult> sizes,
                                    ArrayRef<OpFoldResult> strides) {
  Value source = op->getOperand(0), dest = op->getOperand(1);
  std::optional<SmallVector<int64_t>> window = getConstantIntValues(sizes);
  if (window && isLarge(dest.getType()) && isHeld(source.getType()))
    return addLargeInsert(op, offsets, *window, strides);
  if (!window || !isSmall(source.getType()) || !isSmall(dest.getType()))
    return failure();
  Values updates = getElements(source), elements = getElements(dest);
  bool varies = llvm::any_of(offsets, [&](OpFoldResult offset) {
    return !getConstantIntValue(getIndex(offset));
  });
  if (varies && elements.size() > cost::kMaxSelectedWrites)
    return refusal.refuse(op->getLoc(),
                          "to write at an index that varies would "
                          "take a select for each element");
  const Value *update = updates.begin();
  forEachPosition(*window, [&](ValueRange position) {
    Value target =
        linearize(getShape(dest), placeInWindow(position, offsets, strides));
    if (!getConstantIntValue(target))
      numOps += 2 * elements.size();
    for (auto [at, element] : llvm::enumerate(elements))
      element = builder.createOrFold<arith::SelectOp>(
          builder.createOrFold<arith::CmpIOp>(arith::CmpIPredicate::eq, target,
                                              getIndex(at)),
          *update, element);
    ++update;
  });
  bind(op->getResults(), elements);
  return success();
}

LogicalResult Scalarizer::addConcat(tensor::ConcatOp concat) {
  if (isLarge(concat.getType()))
    return addLargeConcat(concat);
  if (!isSmall(concat.getInputs().getTypes()))
    return failure();
  int64_t axis = concat.getDim();
  return define(concat, [&](ValueRange position) {
    int64_t index = *getConstantIntValue(position[axis]);
    auto input = concat.getInputs().begin();
    for (; index >= getShape(*input)[axis]; ++input)
      index -= getShape(*input)[axis];
    Values inInput = position;
    inInput[axis] = getIndex(index);
    return read(*input, inInput);
  });
}

/// Returns what `body` yields at `position`, or null.
Value Scalarizer::addElement(Region &body, ValueRange position) {
  bind(body.getArguments(), position);
  if (failed(addOps(body.front())))
    return {};
  return scalars.lookupOrDefault(body.front().back().getOperand(0));
}

LogicalResult Scalarizer::addPad(tensor::PadOp pad) {
  if (!pad.getLow().empty() || !isSmall(pad.getSourceType()) ||
      !isSmall(pad.getType()))
    return failure();
  return define(pad, [&](ValueRange position) {
    Values inSource;
    for (auto [index, low, extent] : llvm::zip_equal(
             position, pad.getStaticLow(), getShape(pad.getSource()))) {
      int64_t shifted = *getConstantIntValue(index) - low;
      if (shifted < 0 || shifted >= extent)
        return addElement(pad.getRegion(), position);
      inSource.push_back(getIndex(shifted));
    }
    return read(pad.getSource(), inSource);
  });
}

LogicalResult Scalarizer::add(Operation *op) {
  builder.setLoc(op->getLoc());
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case<scf::IfOp, scf::IndexSwitchOp>(
          [&](auto) { return addBranches(op); })
      .Case<scf::ForOp, scf::WhileOp>([&](auto) { return addLoop(op); })
      .Case([&](linalg::LinalgOp structured) {
        return addStructured(structured);
      })
      .Case([&](linalg::IndexOp index) {
        bind(op->getResults(), iteration[index.getDim()]);
        return success();
      })
      .Case([&](arith::ConstantOp constant) {
        Value copy = builder.clone(*op)->getResult(0);
        bindShared(constant, copy);
        return success(!isa<VectorType>(copy.getType()));
      })
      .Case([&](BatchReduceOp reduce) {
        // In a simple map this is a result, which the caller combines.
        if (!isSmall(reduce.getType()))
          return failure();
        bind(op->getResults(), getElements(reduce.getInput()));
        return success();
      })
      .Case([&](tensor::EmptyOp empty) {
        Type element = getElementTypeOrSelf(empty);
        if (!isHeld(empty.getType()))
          return failure();
        return defineSplat(empty, arith::ConstantOp::create(
                                      builder, builder.getZeroAttr(element)));
      })
      .Case([&](tensor::SplatOp splat) {
        return defineSplat(splat, read(splat.getInput(), {}));
      })
      .Case([&](tensor::FromElementsOp list) {
        if (!isSmall(list.getType()))
          return failure();
        bind(op->getResults(), flatten(list.getElements()));
        return success();
      })
      .Case([&](tensor::GenerateOp generate) {
        return define(generate, [&](ValueRange position) {
          return addElement(generate.getBody(), position);
        });
      })
      .Case([&](tensor::ExtractOp extract) {
        bind(op->getResults(),
             read(extract.getTensor(), flatten(extract.getIndices())));
        return success(isSmall(extract.getType()));
      })
      .Case([&](tensor::InsertOp insert) {
        Sizes ones(insert.getIndices().size(), builder.getIndexAttr(1));
        return addInsert(op, getAsOpFoldResult(insert.getIndices()), ones,
                         ones);
      })
      .Case([&](tensor::InsertSliceOp insert) {
        return addInsert(op, insert.getMixedOffsets(), insert.getMixedSizes(),
                         insert.getMixedStrides());
      })
      .Case([&](tensor::ExtractSliceOp slice) { return addSlice(slice); })
      .Case<tensor::CastOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp,
            tensor::ReshapeOp>([&](auto) { return addReshape(op); })
      .Case([&](tensor::ConcatOp concat) { return addConcat(concat); })
      .Case([&](tensor::PadOp pad) { return addPad(pad); })
      .Default([&](Operation *) {
        bool isArithmetic =
            isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp,
                cf::AssertOp>(op) ||
            isa_and_nonnull<arith::ArithDialect, math::MathDialect>(
                op->getDialect());
        return isArithmetic ? addElementwise(op) : failure();
      });
}

/// Most often it is a type that is to blame.
LogicalResult Scalarizer::explainFailure(Operation *op) {
  for (TypeRange types :
       {TypeRange(op->getResultTypes()), TypeRange(op->getOperandTypes())})
    for (Type type : types)
      if (failed(checkFits(type, std::max(limits.small, limits.large),
                           op->getLoc(), refusal)))
        return failure();
  return refusal.refuse(op->getLoc(), "this '{0}' has no scalar form",
                        op->getName());
}

LogicalResult Scalarizer::addOps(Block &block) {
  for (Operation &op : block.without_terminator())
    if (failed(add(&op)) || failed(checkCode(op.getLoc())))
      return explainFailure(&op);
  return success();
}
