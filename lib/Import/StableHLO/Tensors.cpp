//===- Tensors.cpp - What the conversions of StableHLO share --------------===//

#include "Import/StableHLO/Tensors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

/// No shape is longer, nor is a list that is worth holding as scalars.
static constexpr int64_t kMaxListedElements = 16;

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

Values hlo::getValues(ArrayRef<Scalar> scalars) {
  return llvm::map_to_vector(scalars, [](Scalar x) { return x.getValue(); });
}

Scalars hlo::wrapAll(Importer &b, ValueRange values) {
  return llvm::map_to_vector<4>(values, [&](Value x) { return b.wrap(x); });
}

Scalar hlo::buildConstant(Importer &b, Attribute value, Type type) {
  if (auto parts = dyn_cast<ArrayAttr>(value))
    return b.wrap(complex::ConstantOp::create(b, type, parts).getResult());
  return b.wrap(b.readConstant(value));
}

Scalar hlo::buildZero(Importer &b, Type type) {
  auto complex = dyn_cast<ComplexType>(type);
  if (!complex)
    return b.constant(0, type);
  Attribute zero = b.getZeroAttr(complex.getElementType());
  return buildConstant(b, b.getArrayAttr({zero, zero}), type);
}

Scalar hlo::convertElement(Importer &b, Scalar x, Type from, Type to) {
  Numbers source(from), target(to);
  from = source.getType(), to = target.getType();
  if (from == to)
    return x;
  auto complexFrom = dyn_cast<ComplexType>(from);
  if (auto complexTo = dyn_cast<ComplexType>(to)) {
    Type part = complexTo.getElementType();
    Scalar re = complexFrom ? x.apply<complex::ReOp>().to(part)
                            : source.convert(x, part);
    Scalar im =
        complexFrom ? x.apply<complex::ImOp>().to(part) : b.constant(0, part);
    return b.wrap(complex::CreateOp::create(b, to, re.getValue(), im.getValue())
                      .getResult());
  }
  if (complexFrom)
    x = x.apply<complex::ReOp>();
  if (!isFloat(x))
    return source.convert(x, to);
  if (x.getType().getIntOrFloatBitWidth() < 32)
    x = x.to(b.getF32Type());
  if (target.isFloat() || to.isInteger(1))
    return x.to(to);
  return target.saturate(x.apply<math::TruncOp>());
}

Scalar hlo::toIndex(Importer &b, Scalar x, Numbers numbers) {
  // An extent or a counter, which is known to fit the integer.
  if (auto cast = x.getValue().getDefiningOp<arith::IndexCastOp>();
      cast && cast.getIn().getType().isIndex() &&
      x.getType().getIntOrFloatBitWidth() >= 32 && !numbers.isUnsigned() &&
      (isa<BlockArgument>(cast.getIn()) ||
       cast.getIn().getDefiningOp<tensor::DimOp>()))
    return b.wrap(cast.getIn());
  if (numbers.isUnsigned()) {
    x = numbers.convert(x, b.getI64Type());
    x = select(x < 0, std::numeric_limits<int64_t>::max(), x);
  }
  return b.wrap(b.fold(x.to(b.getIndexType())));
}

Scalar hlo::bitcast(Importer &b, Scalar x, Type type) {
  return b.wrap(b.createOrFold<arith::BitcastOp>(type, x.getValue()));
}

/// Reverses the order of the negative numbers. It is its own inverse.
static Scalar flipNegatives(Scalar bits) {
  unsigned width = bits.getType().getIntOrFloatBitWidth();
  return select(bits < 0, bits ^ llvm::maxIntN(width), bits);
}

Scalar hlo::toOrderedBits(Importer &b, Scalar x) {
  return flipNegatives(
      bitcast(b, x, b.getIntegerType(x.getType().getIntOrFloatBitWidth())));
}

Scalar hlo::fromOrderedBits(Importer &b, Scalar bits, Type type) {
  return bitcast(b, flipNegatives(bits), type);
}

//===----------------------------------------------------------------------===//
// Tensors of few distinct elements
//===----------------------------------------------------------------------===//

static Value skipCasts(Value tensor) {
  while (auto cast = tensor.getDefiningOp<tensor::CastOp>()) {
    if (!isa<RankedTensorType>(cast.getSource().getType()))
      break;
    tensor = cast.getSource();
  }
  return tensor;
}

Value hlo::matchSplat(Importer &b, Value tensor) {
  tensor = skipCasts(tensor);
  Type type = getElementTypeOrSelf(tensor);
  if (auto fill = tensor.getDefiningOp<linalg::FillOp>();
      fill && fill.value().getType() == type)
    return fill.value();
  if (auto list = tensor.getDefiningOp<tensor::FromElementsOp>();
      list && list.getElements().size() == 1)
    return list.getElements().front();
  if (SplatElementsAttr splat; matchPattern(tensor, m_Constant(&splat)))
    return buildConstant(b, splat.getSplatValue<Attribute>(), type).getValue();
  return {};
}

bool hlo::isZeroSplat(Importer &b, Value tensor) {
  Value x = matchSplat(b, tensor);
  return x && (matchPattern(x, m_Zero()) || matchPattern(x, m_AnyZeroFloat()));
}

Value hlo::buildSplat(Importer &b, ArrayRef<OpFoldResult> sizes, Scalar x) {
  return sizes.empty() ? rewrap(b, x) : createFilled(b, sizes, x.getValue());
}

std::optional<Values> hlo::matchElements(Importer &b, Value tensor) {
  RankedTensorType type = getTensorType(tensor);
  if (!type.hasStaticShape() ||
      llvm::any_of(type.getShape(),
                   [](int64_t n) { return n > kMaxListedElements; }) ||
      type.getRank() > 2 || type.getNumElements() > kMaxListedElements)
    return std::nullopt;
  if (auto list = tensor.getDefiningOp<tensor::FromElementsOp>())
    return Values(list.getElements());
  if (Value x = matchSplat(b, tensor))
    return Values(type.getNumElements(), x);
  DenseElementsAttr dense;
  if (!matchPattern(tensor, m_Constant(&dense)))
    return std::nullopt;
  return llvm::map_to_vector(dense.getValues<Attribute>(), [&](Attribute x) {
    return buildConstant(b, x, type.getElementType()).getValue();
  });
}

Scalars hlo::readElements(Importer &b, Value tensor) {
  if (std::optional<Values> known = matchElements(b, tensor))
    return wrapAll(b, *known);
  RankedTensorType type = getTensorType(tensor);
  Scalars elements;
  for (int64_t offset : llvm::seq(type.getNumElements())) {
    Values position = llvm::map_to_vector(
        delinearize(offset, computeStrides(type.getShape())),
        [&](int64_t i) { return b.constant(i, b.getIndexType()).getValue(); });
    elements.push_back(
        b.wrap(tensor::ExtractOp::create(b, tensor, position).getResult()));
  }
  return elements;
}

Scalar hlo::readOnly(Importer &b, Value tensor) {
  Value x = matchSplat(b, tensor);
  return b.wrap(x ? x : tensor::ExtractOp::create(b, tensor, ValueRange()));
}

//===----------------------------------------------------------------------===//
// Structured ops
//===----------------------------------------------------------------------===//

Access hlo::lookThroughBroadcast(Access access) {
  auto copy = skipCasts(access.tensor).getDefiningOp<linalg::GenericOp>();
  if (!copy || copy->getNumOperands() != 2 || copy.getNumDpsInputs() != 1 ||
      !isa<RankedTensorType>(copy->getOperand(0).getType()) ||
      copy.getBody()->front().getOperands() !=
          ValueRange(copy.getBody()->getArgument(0)) ||
      !llvm::hasSingleElement(*copy.getBody()))
    return access;
  SmallVector<AffineMap> maps = copy.getIndexingMapsArray();
  if (!maps[1].isIdentity())
    return access;
  return {copy->getOperand(0), maps[0].compose(access.map)};
}

Values hlo::buildGeneric(Importer &b, ArrayRef<Access> inputs, ValueRange inits,
                         AffineMap initMap, ScalarsFn fn) {
  Values tensors;
  SmallVector<AffineMap> maps;
  for (const Access &input : inputs) {
    tensors.push_back(input.tensor);
    maps.push_back(input.map);
  }
  maps.append(inits.size(), initMap);
  SmallVector<utils::IteratorType> iterators;
  for (unsigned loop : llvm::seq(initMap.getNumDims()))
    iterators.push_back(initMap.isFunctionOfDim(loop)
                            ? utils::IteratorType::parallel
                            : utils::IteratorType::reduction);
  auto generic = linalg::GenericOp::create(b, inits.getTypes(), tensors, inits,
                                           maps, iterators);
  OpBuilder::InsertionGuard guard(b);
  Block *body = b.createBlock(&generic.getRegion());
  for (Value operand : generic->getOperands())
    body->addArgument(getElementTypeOrSelf(operand), b.getLoc());
  linalg::YieldOp::create(b, getValues(fn(wrapAll(b, body->getArguments()))));
  return generic.getResults();
}

/// Applies `fn` to each entry of lists of integers, so that the shapes among
/// them stay scalars. Returns null for other tensors.
static Value mapList(Importer &b, ValueRange tensors, ScalarsFn fn) {
  auto isList = [](Value tensor) {
    return getRank(tensor) == 1 &&
           tensor.getDefiningOp<tensor::FromElementsOp>() &&
           getElementTypeOrSelf(tensor).isInteger();
  };
  if (llvm::none_of(tensors, isList))
    return {};
  SmallVector<Values> lists;
  for (Value tensor : tensors) {
    std::optional<Values> list = matchElements(b, tensor);
    if (!list || list->empty() || getRank(tensor) != 1)
      return {};
    lists.push_back(*list);
  }
  Values results;
  for (size_t entry : llvm::seq(lists.front().size()))
    results.push_back(
        b.simplify(fn(llvm::map_to_vector(lists,
                                          [&](const Values &list) {
                                            return b.wrap(list[entry]);
                                          }))[0])
            .getValue());
  return tensor::FromElementsOp::create(b, results);
}

Values hlo::mapElements(Importer &b, ValueRange tensors, TypeRange types,
                        ScalarsFn fn) {
  if (Value list = types.size() == 1 && types[0].isInteger()
                       ? mapList(b, tensors, fn)
                       : Value())
    return {list};
  Sizes sizes;
  for (Value tensor : tensors) {
    sizes.resize(std::max<size_t>(sizes.size(), getRank(tensor)));
    for (int64_t axis : llvm::seq(getRank(tensor)))
      if (!sizes[axis] || !getTensorType(tensor).isDynamicDim(axis))
        sizes[axis] = b.traceSize(tensor, axis);
  }

  AffineMap identity = b.getMultiDimIdentityMap(sizes.size());
  Values uniform;
  SmallVector<Access> inputs;
  for (Value tensor : tensors) {
    uniform.push_back(getRank(tensor) == 0 ? readOnly(b, tensor).getValue()
                                           : matchSplat(b, tensor));
    if (!uniform.back())
      inputs.push_back(lookThroughBroadcast({tensor, identity}));
  }
  if (inputs.empty())
    return llvm::map_to_vector(fn(wrapAll(b, uniform)), [&](Scalar x) {
      bool isKnown = llvm::all_of(
          uniform, [](Value y) { return matchPattern(y, m_Constant()); });
      return buildSplat(b, sizes, isKnown ? b.simplify(x) : x);
    });

  Values inits = llvm::map_to_vector(types, [&](Type type) -> Value {
    return tensor::EmptyOp::create(b, sizes, type);
  });
  return buildGeneric(b, inputs, inits, identity, [&](ArrayRef<Scalar> read) {
    return fn(llvm::map_to_vector(uniform, [&](Value x) {
      return x ? b.wrap(x) : read.consume_front();
    }));
  });
}

Value hlo::mapElements(Importer &b, Value tensor, Type type,
                       function_ref<Scalar(Scalar)> fn) {
  return mapElements(b, ValueRange(tensor), type,
                     [&](ArrayRef<Scalar> x) { return Scalars{fn(x[0])}; })[0];
}

Value hlo::convertElements(Importer &b, Value tensor, Type to) {
  Type stored = Numbers(to).getType();
  if (Numbers(tensor).getType() == stored)
    return b.read(tensor);
  return mapElements(b, b.read(tensor), stored, [&](Scalar x) {
    return convertElement(b, x, tensor.getType(), to);
  });
}

//===----------------------------------------------------------------------===//
// Layout
//===----------------------------------------------------------------------===//

Sizes hlo::traceSizes(Importer &b, Value tensor) {
  return llvm::map_to_vector(llvm::seq(getRank(tensor)), [&](int64_t axis) {
    return b.traceSize(tensor, axis);
  });
}

Value hlo::reverse(Importer &b, Value tensor, ArrayRef<int64_t> axes) {
  if (axes.empty() || matchSplat(b, tensor))
    return tensor;
  Sizes sizes = traceSizes(b, tensor);
  return b.take(tensor, sizes, [&](Scalars &indices) {
    for (int64_t axis : axes)
      indices[axis] = b.wrap(sizes[axis]) - 1 - indices[axis];
  });
}

Value hlo::takeFront(Importer &b, Value tensor, int64_t axis,
                     OpFoldResult size) {
  Sizes sizes = traceSizes(b, tensor);
  if (std::exchange(sizes[axis], size) == size)
    return tensor;
  return b.slice(tensor, Sizes(sizes.size(), b.getIndexAttr(0)), sizes);
}

// What is cut off is cut last, from the tensor with all that is added.
Value hlo::pad(HloOp op, Value tensor, Scalar fill, ArrayRef<Padding> padding) {
  Importer &b = op.getBuilder();
  Sizes given = traceSizes(b, tensor);
  Sizes before, after, steps, grown, cut, sizes;
  bool isCut = false;
  for (auto [size, amounts] : llvm::zip_equal(given, padding)) {
    auto [low, high, interior] = amounts;
    for (Scalar *amount : {&low, &high, &interior})
      *amount = b.constant(*amount, b.getIndexType());
    b.require(interior >= 0, "the interior padding is negative");
    Scalar spread = b.wrap(size);
    if (!isZeroInteger(b.fold(interior)))
      spread = spread + max(spread - 1, 0) * interior;
    before.push_back(b.fold(max(low, 0)));
    after.push_back(b.fold(max(high, 0)));
    steps.push_back(b.fold(interior + 1));
    cut.push_back(b.fold(max(-low, 0)));
    grown.push_back(op.getExtent(spread + max(low, 0) + max(high, 0)));
    sizes.push_back(op.getExtent(spread + low + high));
    isCut |= !isZeroInteger(b.fold(min(min(low, high), 0)));
  }
  if (op.failed())
    return tensor;
  if (llvm::any_of(given, isZeroInteger) || llvm::any_of(sizes, isZeroInteger))
    return buildSplat(b, sizes, fill);
  if (llvm::all_of(steps, isOneInteger))
    tensor = b.pad(tensor, fill, before, after);
  else
    tensor =
        tensor::InsertSliceOp::create(b, tensor, buildSplat(b, grown, fill),
                                      before, getSizes(b, tensor), steps);
  return isCut ? b.slice(tensor, cut, sizes) : tensor;
}

OpFoldResult WindowAxis::count(HloOp op, OpFoldResult extent) const {
  Importer &b = op.getBuilder();
  Scalar padded = b.wrap(extent), taps = b.constant(size, b.getIndexType());
  Scalar room = padded - max((taps - 1) * dilation + 1, 0);
  return op.getExtent(select((room < 0) | (padded == 0), 0, room / stride + 1));
}

//===----------------------------------------------------------------------===//
// Regions
//===----------------------------------------------------------------------===//

Scalar hlo::unwrap(Importer &b, Value tensor) {
  return getRank(tensor) == 0 ? readOnly(b, tensor) : b.wrap(tensor);
}

Value hlo::rewrap(Importer &b, Scalar x) {
  if (isa<TensorType>(x.getType()))
    return x.getValue();
  return tensor::FromElementsOp::create(
      b, RankedTensorType::get({}, x.getType()), x.getValue());
}

Scalars hlo::inlineBody(Importer &b, Region &body, ArrayRef<Scalar> arguments) {
  IRMapping mapping;
  for (auto [argument, x] : llvm::zip_equal(body.getArguments(), arguments))
    mapping.map(argument, b.write(rewrap(b, x), argument.getType()));
  Operation &exit = body.front().back();
  for (Operation &op : llvm::drop_end(body.front()))
    b.clone(op, mapping);
  return llvm::map_to_vector<4>(exit.getOperands(), [&](Value result) {
    return unwrap(b, b.read(mapping.lookupOrDefault(result)));
  });
}

SmallVector<Type> hlo::getScalarTypes(ValueRange tensors) {
  return llvm::map_to_vector(tensors, [](Value tensor) -> Type {
    return RankedTensorType::get({}, getElementTypeOrSelf(tensor));
  });
}

bool hlo::isPromotable(Type from, Type to) {
  auto getWidth = [](Type type) {
    auto complex = dyn_cast<ComplexType>(type);
    return (complex ? complex.getElementType() : type).getIntOrFloatBitWidth();
  };
  return llvm::any_of(ArrayRef({kBool, kInteger, kFloat, kComplex}),
                      [&](Kinds kind) {
                        return isKind(from, kind) && isKind(to, kind) &&
                               getWidth(from) <= getWidth(to);
                      });
}

Values hlo::promoteFor(HloOp op, Region &body, ValueRange tensors) {
  SmallVector<Type> types = getScalarTypes(tensors);
  for (auto [type, taken] : llvm::zip(types, body.getArgumentTypes()))
    if (isPromotable(getElementTypeOrSelf(type), getElementTypeOrSelf(taken)))
      type = RankedTensorType::get({}, getElementTypeOrSelf(taken));
  SmallVector<Type> arguments = types;
  arguments.append(types);
  op.checkBody(body, arguments, types);
  op.checkSigns(types);
  Values promoted;
  for (auto [tensor, type] : llvm::zip_equal(tensors, types))
    promoted.push_back(convertElements(op.getBuilder(), tensor, type));
  return promoted;
}

Region *hlo::getCalledBody(HloOp op) {
  auto names = op->getAttrOfType<ArrayAttr>("called_computations");
  auto name = names && names.size() == 1 ? dyn_cast<SymbolRefAttr>(names[0])
                                         : SymbolRefAttr();
  auto callee = name ? SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
                           op.operator->(), name)
                     : func::FuncOp();
  // One that names a function in its turn could be copied without end.
  auto isPlain = [](Operation *nested) {
    return WalkResult(success(!nested->hasAttr("called_computations")));
  };
  if (!op.checkAttr(callee && callee.getBody().hasOneBlock() &&
                        !callee.walk(isPlain).wasInterrupted(),
                    "called_computations"))
    return nullptr;
  return &callee.getBody();
}

//===----------------------------------------------------------------------===//
// Primitives
//===----------------------------------------------------------------------===//

Values hlo::buildPrimitive(HloOp op, StringRef name, ValueRange operands,
                           ArrayRef<NamedAttribute> attributes,
                           TypeRange bodyTypes, ScalarsFn fn) {
  if (op.failed())
    return {};
  Importer &b = op.getBuilder();
  ScopedDiagnosticHandler handler(
      b.getContext(), [&](Diagnostic &error) { b.refuse(error.str()); });
  OperationState state(b.getLoc(), name, operands, {}, attributes);
  if (fn)
    state.addRegion();
  OwningOpRef<Operation *> draft = Operation::create(state);
  if (failed(cast<InferTypeOpInterface>(*draft).inferReturnTypes(
          b.getContext(), b.getLoc(), operands, draft->getRawDictionaryAttrs(),
          draft->getPropertiesStorage(), draft->getRegions(), state.types)))
    return {};

  Operation *primitive = b.create(state);
  if (fn) {
    OpBuilder::InsertionGuard guard(b);
    Block *body = b.createBlock(&primitive->getRegion(0), {}, bodyTypes,
                                SmallVector(bodyTypes.size(), b.getLoc()));
    b.create(b.getLoc(), b.getStringAttr("vmap.return"),
             getValues(fn(wrapAll(b, body->getArguments()))));
  }
  if (failed(primitive->getName().verifyInvariants(primitive)))
    return {};
  return primitive->getResults();
}
