//===- Lowering.cpp - How to lower a primitive ----------------------------===//

#include "Conversion/Lowering.h"

#include "VmapDialect/IR/Primitive.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

Lowering::Lowering(RewriterBase &rewriter, Operation *op,
                   const ShapeInference &shapes)
    : ImplicitLocOpBuilder(op->getLoc(), op, rewriter.getListener()), op(op),
      shapes(shapes) {}

Sizes Lowering::getResultSizes(unsigned result) {
  Sizes sizes;
  for (Extent extent : shapes.getResults()[result].shape)
    sizes.push_back(shapes.reify(*this, getLoc(), op->getOperands(), extent));
  return sizes;
}

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

Scalar Lowering::wrap(OpFoldResult size) {
  return wrap(getValueOrCreateConstantIndexOp(*this, getLoc(), size));
}

Scalar Lowering::widen(Value value) {
  return wrap(value).to(getComputeType(value.getType()));
}

Scalar Lowering::index(int64_t loop) {
  return wrap(linalg::IndexOp::create(*this, loop).getResult());
}

Values Lowering::getIndices(ArrayRef<Scalar> indices) {
  Values values;
  for (const Scalar &index : indices)
    values.push_back(index.materialize(*this, getIndexType()));
  return values;
}

Scalar Lowering::extract(Value tensor, ArrayRef<Scalar> indices) {
  return widen(tensor::ExtractOp::create(*this, tensor, getIndices(indices)));
}

Value Lowering::insert(Scalar element, Value tensor, ArrayRef<Scalar> indices) {
  Type type = getTensorType(tensor).getElementType();
  Value value = constant(element, type).to(type).getValue();
  return tensor::InsertOp::create(*this, value, tensor, getIndices(indices));
}

/// Returns `scalars` as values of `types`.
static Values materialize(Lowering &b, ArrayRef<Scalar> scalars,
                          TypeRange types) {
  Values values;
  for (auto [scalar, type] : llvm::zip_equal(scalars, types))
    values.push_back(b.constant(scalar, type).to(type).getValue());
  return values;
}

static Values getValues(ArrayRef<Scalar> scalars) {
  return llvm::map_to_vector(scalars,
                             [](const Scalar &x) { return x.getValue(); });
}

static Scalars wrapAll(Lowering &b, ValueRange values) {
  return llvm::map_to_vector<4>(values,
                                [&](Value value) { return b.wrap(value); });
}

Scalars Lowering::loop(Scalar begin, Scalar end, ArrayRef<Scalar> carried,
                       function_ref<Scalars(Scalar, ArrayRef<Scalar>)> body) {
  Values bounds = getIndices({begin, end, 1});
  auto loop = scf::ForOp::create(
      *this, bounds[0], bounds[1], bounds[2], getValues(carried),
      [](OpBuilder &, Location, Value, ValueRange) {});
  InsertionGuard guard(*this);
  setInsertionPointToStart(loop.getBody());
  Scalars next = body(wrap(loop.getInductionVar()),
                      wrapAll(*this, loop.getRegionIterArgs()));
  scf::YieldOp::create(*this, materialize(*this, next, loop.getResultTypes()));
  return wrapAll(*this, loop.getResults());
}

Scalars Lowering::when(Scalar condition, function_ref<Scalars()> then,
                       ArrayRef<Scalar> otherwise) {
  Values defaults = getValues(otherwise);
  auto branch = scf::IfOp::create(*this, ValueRange(defaults).getTypes(),
                                  condition.getValue(), /*addThenBlock=*/true,
                                  /*addElseBlock=*/true);
  InsertionGuard guard(*this);
  setInsertionPointToStart(branch.thenBlock());
  scf::YieldOp::create(*this,
                       materialize(*this, then(), branch.getResultTypes()));
  setInsertionPointToStart(branch.elseBlock());
  scf::YieldOp::create(*this, defaults);
  return wrapAll(*this, branch.getResults());
}

//===----------------------------------------------------------------------===//
// Tensors
//===----------------------------------------------------------------------===//

static Sizes getBroadcastSizes(Lowering &b, ValueRange inputs) {
  Sizes sizes;
  for (Value input : inputs) {
    int64_t rank = getRank(input);
    if (rank > static_cast<int64_t>(sizes.size()))
      sizes.insert(sizes.begin(), rank - sizes.size(), b.getIndexAttr(1));
    for (auto [axis, extent] :
         llvm::enumerate(getTensorType(input).getShape())) {
      OpFoldResult &size = sizes[sizes.size() - rank + axis];
      bool isBetter =
          isa<Value>(size) ? ShapedType::isStatic(extent) : isOneInteger(size);
      if (extent != 1 && isBetter)
        size = getSize(b, input, axis);
    }
  }
  return sizes;
}

/// Returns the maps that read `inputs` as if they were broadcast to `sizes`.
static SmallVector<AffineMap> getBroadcastMaps(Builder &builder,
                                               ValueRange inputs,
                                               ArrayRef<OpFoldResult> sizes) {
  SmallVector<AffineMap> maps;
  for (Value input : inputs) {
    SmallVector<AffineExpr> indices;
    size_t loop = sizes.size() - getRank(input);
    for (int64_t extent : getTensorType(input).getShape()) {
      bool stretches = extent == 1 &&
                       (isa<Value>(sizes[loop]) || !isOneInteger(sizes[loop]));
      indices.push_back(stretches ? builder.getAffineConstantExpr(0)
                                  : builder.getAffineDimExpr(loop));
      ++loop;
    }
    maps.push_back(
        AffineMap::get(sizes.size(), 0, indices, builder.getContext()));
  }
  return maps;
}

Values Lowering::build(ValueRange inputs, SmallVector<AffineMap> maps,
                       ArrayRef<OpFoldResult> sizes, ScalarsFn fn) {
  // The body comes first, since it decides the types of the results. Until
  // then it is in an op of its own, where its ops can be folded and erased.
  auto scaffold = scf::ExecuteRegionOp::create(*this, TypeRange());
  Block *body = createBlock(&scaffold.getRegion());
  Scalars elements;
  for (Value input : inputs)
    elements.push_back(widen(
        body->addArgument(getTensorType(input).getElementType(), getLoc())));
  Values yielded = getValues(fn(elements));
  linalg::YieldOp::create(*this, yielded);

  setInsertionPointAfter(scaffold);
  Values inits;
  for (Value element : yielded) {
    body->addArgument(element.getType(), getLoc());
    inits.push_back(tensor::EmptyOp::create(*this, sizes, element.getType()));
    maps.push_back(getMultiDimIdentityMap(sizes.size()));
  }
  auto generic = linalg::GenericOp::create(
      *this, ValueRange(inits).getTypes(), inputs, inits, maps,
      SmallVector(sizes.size(), utils::IteratorType::parallel));
  generic.getRegion().takeBody(scaffold.getRegion());
  IRRewriter(*this).eraseOp(scaffold);
  return generic.getResults();
}

Values Lowering::mapAll(ValueRange inputs, ScalarsFn fn) {
  Sizes sizes = getBroadcastSizes(*this, inputs);
  return build(inputs, getBroadcastMaps(*this, inputs, sizes), sizes, fn);
}

Values Lowering::generate(ArrayRef<OpFoldResult> sizes, ScalarsFn fn) {
  return build({}, {}, sizes, [&](ArrayRef<Scalar>) {
    Scalars indices;
    for (size_t loop : llvm::seq(sizes.size()))
      indices.push_back(index(loop));
    return fn(indices);
  });
}

Values Lowering::structured(ValueRange inputs, ValueRange inits,
                            ArrayRef<AffineMap> maps, ScalarsFn fn) {
  SmallVector<utils::IteratorType> iterators;
  for (unsigned loop : llvm::seq(maps.back().getNumDims()))
    iterators.push_back(maps.back().isFunctionOfDim(loop)
                            ? utils::IteratorType::parallel
                            : utils::IteratorType::reduction);
  auto generic = linalg::GenericOp::create(*this, inits.getTypes(), inputs,
                                           inits, maps, iterators);
  InsertionGuard guard(*this);
  Block *body = createBlock(&generic.getRegion());
  Scalars elements;
  for (Value operand : generic->getOperands())
    elements.push_back(
        widen(body->addArgument(getElementTypeOrSelf(operand), getLoc())));
  ValueRange outputs = body->getArguments().take_back(inits.size());
  linalg::YieldOp::create(*this,
                          materialize(*this, fn(elements), outputs.getTypes()));
  return generic.getResults();
}

Values Lowering::reduceAll(ValueRange inputs, ArrayRef<int64_t> axes,
                           bool keepAxes, ArrayRef<Scalar> initial,
                           ScalarsFn fn) {
  Sizes sizes = getBroadcastSizes(*this, inputs);
  SmallVector<int64_t> reduced = llvm::map_to_vector(
      axes, [&](int64_t axis) { return normalizeAxis(axis, sizes.size()); });
  llvm::sort(reduced);
  AffineMap resultMap =
      getMultiDimIdentityMap(sizes.size()).dropResults(reduced);
  Sizes resultSizes = applyPermutationMap<OpFoldResult>(resultMap, sizes);

  SmallVector<AffineMap> maps = getBroadcastMaps(*this, inputs, sizes);
  Type literalType = getComputeType(getElementTypeOrSelf(inputs.front()));
  Values inits;
  for (const Scalar &value : initial) {
    inits.push_back(createFilled(*this, resultSizes,
                                 value.materialize(*this, literalType)));
    maps.push_back(resultMap);
  }
  Values results = structured(inputs, inits, maps, [&](ArrayRef<Scalar> all) {
    Scalars scalars(all.take_back(inits.size()));
    llvm::append_range(scalars, all.drop_back(inits.size()));
    return fn(scalars);
  });
  if (keepAxes)
    for (Value &result : results)
      result = insertUnitAxes(*this, result, reduced);
  return results;
}

Value Lowering::sum(Value input, ArrayRef<int64_t> axes, bool keepAxes) {
  return reduce(input, axes, keepAxes, 0,
                [](Scalar total, Scalar x) { return total + x; });
}

Value Lowering::convert(Value tensor, Type elementType) {
  if (getElementTypeOrSelf(tensor) == elementType)
    return tensor;
  return map(tensor, [&](Scalar x) { return x.to(elementType); });
}

Value Lowering::broadcast(Value tensor, ArrayRef<OpFoldResult> sizes) {
  RankedTensorType type = getTensorType(tensor);
  if (type.getShape() == ArrayRef<int64_t>(decomposeMixedValues(sizes).first))
    return tensor;
  Value empty = tensor::EmptyOp::create(*this, sizes, type.getElementType());
  return linalg::GenericOp::create(
             *this, empty.getType(), tensor, empty,
             getBroadcastMaps(*this, {tensor, empty}, sizes),
             SmallVector(sizes.size(), utils::IteratorType::parallel),
             [](OpBuilder &builder, Location loc, ValueRange elements) {
               linalg::YieldOp::create(builder, loc, elements.front());
             })
      .getResult(0);
}

//===----------------------------------------------------------------------===//
// Ops with a batch_rank
//===----------------------------------------------------------------------===//

Scalar Lowering::extract(Value tensor, ArrayRef<Scalar> batchIndices,
                         ArrayRef<Scalar> indices) {
  Scalars all;
  for (auto [index, extent] :
       llvm::zip(batchIndices, getTensorType(tensor).getShape()))
    all.push_back(extent == 1 ? Scalar(0) : index);
  llvm::append_range(all, indices);
  return extract(tensor, all);
}

Values Lowering::forEachExample(
    int64_t batchRank, ValueRange inputs, ValueRange inits,
    function_ref<Values(ValueRange inputs, ValueRange inits)> body) {
  if (batchRank == 0)
    return body(inputs, inits);

  Sizes batchSizes = getSizes(*this, inits.front());
  batchSizes.truncate(batchRank);
  auto forall = scf::ForallOp::create(*this, batchSizes, inits,
                                      /*mapping=*/std::nullopt);
  InsertionGuard guard(*this);
  setInsertionPointToStart(forall.getBody());

  SmallVector<int64_t> batchAxes = llvm::to_vector(llvm::seq(batchRank));
  SmallVector<tensor::ExtractSliceOp> slices;
  auto getExample = [&](Value tensor) {
    Sizes sizes = getSizes(*this, tensor);
    Sizes offsets(sizes.size(), getIndexAttr(0));
    for (int64_t axis : batchAxes) {
      if (getTensorType(tensor).getDimSize(axis) != 1)
        offsets[axis] = forall.getInductionVar(axis);
      sizes[axis] = getIndexAttr(1);
    }
    slices.push_back(tensor::ExtractSliceOp::create(
        *this, tensor, offsets, sizes, Sizes(sizes.size(), getIndexAttr(1))));
    return dropUnitAxes(*this, slices.back(), batchAxes);
  };
  Values exampleInits =
      llvm::map_to_vector(ValueRange(forall.getRegionIterArgs()), getExample);
  Values updated = body(llvm::map_to_vector(inputs, getExample), exampleInits);

  for (auto [example, slice] : llvm::zip(updated, slices)) {
    Value piece = castTo(*this, insertUnitAxes(*this, example, batchAxes),
                         slice.getType());
    InsertionGuard terminatorGuard(*this);
    setInsertionPointToEnd(forall.getTerminator().getBody());
    tensor::ParallelInsertSliceOp::create(
        *this, piece, slice.getSource(), slice.getMixedOffsets(),
        slice.getMixedSizes(), slice.getMixedStrides());
  }
  return forall.getResults();
}

//===----------------------------------------------------------------------===//
// The pattern
//===----------------------------------------------------------------------===//

namespace {
class PrimitiveLowering : public RewritePattern {
public:
  PrimitiveLowering(MLIRContext *context, StringRef name, LoweringFn lower)
      : RewritePattern(name, /*benefit=*/1, context), lower(std::move(lower)) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    ShapeInference shapes(getContext(), op->getOperandTypes(),
                          [&] { return op->emitOpError(); });
    if (failed(cast<PrimitiveOpInterface>(op).inferExampleShapes(shapes)))
      return failure();

    Lowering b(rewriter, op, shapes);
    for (const ShapeInference::RuntimeCheck &check :
         shapes.getRuntimeChecks()) {
      auto reify = [&](Extent extent) {
        return b.wrap(shapes.reify(b, b.getLoc(), op->getOperands(), extent));
      };
      Scalar lhs = reify(check.lhs);
      Scalar rhs = reify(check.rhs);
      cf::AssertOp::create(
          b, (check.isEquality ? lhs == rhs : lhs >= rhs).getValue(),
          (op->getName().getStringRef() + ": " + check.message).str());
    }

    Values results = lower(op, b);
    for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes()))
      result = castTo(b, b.convert(result, getElementTypeOrSelf(type)), type);
    rewriter.replaceOp(op, results);
    return success();
  }

private:
  LoweringFn lower;
};
} // namespace

void vmap::addLowering(RewritePatternSet &patterns, StringRef name,
                       LoweringFn fn) {
  patterns.add<PrimitiveLowering>(patterns.getContext(), name, std::move(fn));
}
