//===- FormulaBuilder.cpp - Tensor ops from formulas ----------------------===//

#include "IR/FormulaBuilder.h"

#include "VmapDialect/IR/ShapeInference.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

Scalar FormulaBuilder::wrap(OpFoldResult size) {
  return wrap(getValueOrCreateConstantIndexOp(*this, getLoc(), size));
}

Scalar FormulaBuilder::widen(Value value) {
  return wrap(value).to(getComputeType(value.getType()));
}

Scalar FormulaBuilder::index(int64_t loop) {
  return wrap(linalg::IndexOp::create(*this, loop).getResult());
}

Values FormulaBuilder::getIndices(ArrayRef<Scalar> indices) {
  Values values;
  for (const Scalar &index : indices)
    values.push_back(index.materialize(*this, getIndexType()));
  return values;
}

Scalar FormulaBuilder::extract(Value tensor, ArrayRef<Scalar> indices) {
  return widen(tensor::ExtractOp::create(*this, tensor, getIndices(indices)));
}

Value FormulaBuilder::insert(Scalar element, Value tensor,
                             ArrayRef<Scalar> indices) {
  Type type = getTensorType(tensor).getElementType();
  Value value = constant(element, type).to(type).getValue();
  return tensor::InsertOp::create(*this, value, tensor, getIndices(indices));
}

/// Returns `scalars` as values of `types`.
static Values materialize(FormulaBuilder &b, ArrayRef<Scalar> scalars,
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

static Scalars wrapAll(FormulaBuilder &b, ValueRange values) {
  return llvm::map_to_vector<4>(values,
                                [&](Value value) { return b.wrap(value); });
}

Scalars
FormulaBuilder::loop(Scalar begin, Scalar end, ArrayRef<Scalar> carried,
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

Scalars FormulaBuilder::when(Scalar condition, function_ref<Scalars()> then,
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

static Sizes getBroadcastSizes(FormulaBuilder &b, ValueRange inputs) {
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

Values FormulaBuilder::build(ValueRange inputs, SmallVector<AffineMap> maps,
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

Values FormulaBuilder::mapAll(ValueRange inputs, ScalarsFn fn) {
  Sizes sizes = getBroadcastSizes(*this, inputs);
  return build(inputs, getBroadcastMaps(*this, inputs, sizes), sizes, fn);
}

Values FormulaBuilder::generate(ArrayRef<OpFoldResult> sizes, ScalarsFn fn) {
  return build({}, {}, sizes, [&](ArrayRef<Scalar>) {
    Scalars indices;
    for (size_t loop : llvm::seq(sizes.size()))
      indices.push_back(index(loop));
    return fn(indices);
  });
}

Values FormulaBuilder::structured(ValueRange inputs, ValueRange inits,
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

Values FormulaBuilder::reduceAll(ValueRange inputs, ArrayRef<int64_t> axes,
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

// A running f32 total loses digits as it grows, and stops growing at 2^24 terms
// of one size.
Type vmap::getSumType(Type type, ArrayRef<int64_t> shape) {
  constexpr double maxNarrowTerms = 4096;
  if (!isa<FloatType>(type))
    return type;
  double terms = 1;
  for (int64_t extent : shape)
    terms *= ShapedType::isDynamic(extent) ? maxNarrowTerms + 1
                                           : static_cast<double>(extent);
  return terms > maxNarrowTerms ? Float64Type::get(type.getContext())
                                : getComputeType(type);
}

Value FormulaBuilder::addUp(ValueRange inputs, ArrayRef<int64_t> axes,
                            bool keepAxes, ScalarsFn term) {
  SmallVector<int64_t> shape =
      decomposeMixedValues(getBroadcastSizes(*this, inputs)).first;
  Type type = getComputeType(getElementTypeOrSelf(inputs.front()));
  Type sumType = getSumType(type, llvm::map_to_vector(axes, [&](int64_t axis) {
                              return shape[normalizeAxis(axis, shape.size())];
                            }));
  Values totals = reduceAll(
      inputs, axes, keepAxes, constant(0, sumType),
      [&](ArrayRef<Scalar> scalars) {
        return Scalars{scalars[0] + term(scalars.drop_front())[0].to(sumType)};
      });
  return convert(totals.front(), type);
}

Value FormulaBuilder::sum(Value input, ArrayRef<int64_t> axes, bool keepAxes) {
  return sum(input, axes, keepAxes, [](Scalar x) { return x; });
}

Value FormulaBuilder::convert(Value tensor, Type elementType) {
  if (getElementTypeOrSelf(tensor) == elementType)
    return tensor;
  return map(tensor, [&](Scalar x) { return x.to(elementType); });
}

Value FormulaBuilder::broadcast(Value tensor, ArrayRef<OpFoldResult> sizes) {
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
