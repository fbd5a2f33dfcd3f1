//===- TmTensor.cpp - torch-mlir's tm_tensor dialect ----------------------===//
//
// Where the dialect leaves a result undefined and PyTorch does not, these
// conversions follow PyTorch.
//
//===----------------------------------------------------------------------===//

#include "Import/TmTensor/TmTensor.h"

#include "VmapDialect/IR/CombinatorOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

static constexpr StringLiteral kYield = "tm_tensor.yield";

//===----------------------------------------------------------------------===//
// Syntax
//===----------------------------------------------------------------------===//

/// Parses `%a, %b : type, type`, or nothing.
static ParseResult parseOperands(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  SmallVector<Type> types;
  SMLoc loc = parser.getCurrentLocation();
  return failure(parser.parseOperandList(operands) ||
                 parser.parseOptionalColonTypeList(types) ||
                 parser.resolveOperands(operands, types, loc, state.operands));
}

// Clauses such as `dimension(0)`, `ins(...)` and a dictionary, in any order,
// and then `outs(...) { body } -> types`.
ParseResult tm_tensor::parseOp(OpAsmParser &parser, OperationState &state) {
  if (state.name.getStringRef() == kYield)
    return failure(parser.parseOptionalAttrDict(state.attributes) ||
                   parseOperands(parser, state));

  int32_t numInputs = 0;
  for (StringRef clause; clause != "outs";) {
    numInputs = state.operands.size();
    Attribute value;
    if (parser.parseOptionalAttrDict(state.attributes) ||
        parser.parseKeyword(&clause) || parser.parseLParen() ||
        (clause == "ins" || clause == "outs" ? parseOperands(parser, state)
                                             : parser.parseAttribute(value)) ||
        parser.parseRParen())
      return failure();
    if (value)
      state.attributes.set(clause, value);
  }
  int32_t numOutputs = state.operands.size() - numInputs;
  state.attributes.set(kSegmentSizes, parser.getBuilder().getDenseI32ArrayAttr(
                                          {numInputs, numOutputs}));

  std::unique_ptr<Region> body;
  OptionalParseResult parsed = parser.parseOptionalRegion(body);
  if (parsed.has_value() && failed(*parsed))
    return failure();
  if (body)
    state.addRegion(std::move(body));
  if (parser.parseOptionalArrow())
    return success();
  return parser.parseTypeList(state.types);
}

//===----------------------------------------------------------------------===//
// What the ops share
//===----------------------------------------------------------------------===//

namespace {
/// An op whose results have the types of its `outs`, and whose operands are all
/// ranked tensors.
struct Structured {
  Operation *op;
  Values ins, outs;
};
} // namespace

static Values refuse(Importer &b, const Twine &reason) {
  return {b.refuse(reason)};
}

static SmallVector<Type> getElementTypes(ValueRange tensors) {
  return llvm::map_to_vector(
      tensors, [](Value tensor) { return getElementTypeOrSelf(tensor); });
}

/// Returns the axis of `tensor` that the op names, or refuses the op.
static std::optional<int64_t> getDimension(const Structured &op, Importer &b,
                                           Value tensor) {
  auto axis = op.op->getAttrOfType<IntegerAttr>("dimension");
  if (axis && axis.getValue().ult(getRank(tensor)))
    return axis.getValue().getZExtValue();
  b.refuse("its dimension must be an axis of its operands");
  return std::nullopt;
}

/// Returns the op's body if it has these types, or refuses the op.
static Block *getBody(const Structured &op, Importer &b, TypeRange arguments,
                      Type result) {
  Block *body =
      op.op->getNumRegions() == 1 ? &op.op->getRegion(0).front() : nullptr;
  if (!body || body->getArgumentTypes() != arguments ||
      body->back().getName().getStringRef() != kYield ||
      body->back().getOperandTypes() != TypeRange(result) ||
      body->back().getNumRegions() > 0) {
    b.refuse("its body must take two elements of each operand that it "
             "combines or compares, and yield one result");
    return nullptr;
  }
  return body;
}

static Value inlineBody(Importer &b, Block &body, ValueRange arguments) {
  IRMapping mapping;
  mapping.map(body.getArguments(), arguments);
  for (Operation &op : llvm::drop_end(body))
    b.clone(op, mapping);
  return mapping.lookupOrDefault(body.back().getOperand(0));
}

/// Gives `primitive` a body, and refuses the op unless the two then verify.
static Values complete(Importer &b, Operation *primitive, TypeRange arguments,
                       function_ref<Value(ValueRange)> buildBody) {
  OpBuilder::InsertionGuard guard(b);
  Block *body = b.createBlock(&primitive->getRegion(0), {}, arguments,
                              SmallVector(arguments.size(), b.getLoc()));
  ReturnOp::create(b, buildBody(body->getArguments()));
  ScopedDiagnosticHandler handler(
      b.getContext(), [&](Diagnostic &error) { b.refuse(error.str()); });
  (void)primitive->getName().verifyInvariants(primitive);
  return primitive->getResults();
}

static SmallVector<Type> getPairedTypes(ValueRange tensors) {
  SmallVector<Type> types;
  for (Type type : getElementTypes(tensors))
    types.append(2, type);
  return types;
}

static Values buildSort(Importer &b, ValueRange inputs, int64_t axis,
                        function_ref<Value(ValueRange)> isBefore) {
  auto sort = SortOp::create(b, inputs.getTypes(), inputs, axis);
  return complete(b, sort, getPairedTypes(inputs), isBefore);
}

/// Returns `count` entries of `tensor` along `axis`, from `first` on.
static Value sliceAlong(Importer &b, Value tensor, int64_t axis, Scalar first,
                        Scalar count) {
  Sizes sizes = getSizes(b, tensor), offsets(sizes.size(), b.getIndexAttr(0));
  offsets[axis] = b.fold(first);
  sizes[axis] = b.fold(count);
  if (llvm::any_of(sizes, isZeroInteger))
    return tensor::EmptyOp::create(b, sizes, getElementTypeOrSelf(tensor));
  return b.slice(tensor, offsets, sizes);
}

/// Returns the two joined along `axis`, or refuses the op.
static Value concatenate(Importer &b, Value first, Value second, int64_t axis) {
  if (getRank(first) != getRank(second) ||
      getElementTypeOrSelf(first) != getElementTypeOrSelf(second))
    return b.refuse("its ins and outs differ in rank or element type");
  for (int64_t other : llvm::seq(getRank(first)))
    if (other != axis)
      b.requireEqual({first, other}, {second, other},
                     "its ins and outs differ outside its dimension");
  return b.getRefusal()
             ? Value()
             : tensor::ConcatOp::create(b, axis, ValueRange{first, second});
}

//===----------------------------------------------------------------------===//
// The ops
//===----------------------------------------------------------------------===//

/// An exclusive scan starts from the accumulator. Either kind also gives the
/// last total, or the accumulator if there is none.
static Values convertScan(const Structured &op, Importer &b) {
  auto inclusive = op.op->getAttrOfType<BoolAttr>("inclusive");
  if (op.ins.size() != 1 || op.outs.size() != 2 || !inclusive ||
      getElementTypeOrSelf(op.outs[0]) != getElementTypeOrSelf(op.ins[0]) ||
      getRank(op.outs[1]) != getRank(op.ins[0]) - 1)
    return refuse(b, "it needs `inclusive`, an input, an output, and an "
                     "accumulator with one axis fewer");
  Value input = op.ins[0];
  Type type = getElementTypeOrSelf(input);
  std::optional<int64_t> axis = getDimension(op, b, input);
  Block *body = getBody(op, b, {type, type}, type);
  if (!axis || !body)
    return {};
  Value initial = insertUnitAxes(b, op.outs[1], *axis);
  Value extended = concatenate(b, initial, input, *axis);
  if (!extended)
    return {};

  Scalar length = b.size(input, *axis);
  if (!inclusive.getValue())
    input = sliceAlong(b, extended, *axis, 0, length);
  Value totals = complete(
      b, ScanOp::create(b, input.getType(), input, *axis), {type, type},
      [&](ValueRange pair) { return inlineBody(b, *body, pair); })[0];
  Value last =
      sliceAlong(b, concatenate(b, initial, totals, *axis), *axis, length, 1);
  return {totals, dropUnitAxes(b, last, *axis)};
}

/// Each update is a window on the last axes. The body takes the update first.
static Values convertScatter(const Structured &op, Importer &b) {
  auto map = op.op->getAttrOfType<DenseI64ArrayAttr>("dimension_map");
  if (op.ins.size() != 2 || op.outs.size() != 1 || !map ||
      getRank(op.ins[0]) < 1 || getRank(op.ins[1]) != 2)
    return refuse(b, "it needs a dimension_map, a list of updates, a matrix of "
                     "indices, and one output");
  Value updates = op.ins[0], indices = op.ins[1], original = op.outs[0];
  Type type = getElementTypeOrSelf(original);
  Block *body = getBody(op, b, {type, type}, type);
  if (!body)
    return {};

  int64_t rank = getRank(original), windowRank = getRank(updates) - 1;
  auto scatter = ScatterWindowsOp::create(
      b, original.getType(), ValueRange{original, indices, updates},
      ScatterWindowsOp::Properties());
  scatter.setIndexedAxes(map);
  scatter.setIndexVectorAxis(1);
  scatter.setWindowAxes(llvm::to_vector(llvm::seq<int64_t>(1, windowRank + 1)));
  scatter.setCollapsedAxes(
      llvm::to_vector(llvm::seq(std::max<int64_t>(rank - windowRank, 0))));
  Values results = complete(b, scatter, {type, type}, [&](ValueRange pair) {
    return inlineBody(b, *body, {pair[1], pair[0]});
  });
  if (b.getRefusal())
    return {};

  // torch-mlir passes on a negative index, which counts from the end.
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPoint(scatter);
  scatter.getIndicesMutable().assign(b.map(indices, [&](Scalar index) {
    index = index.to(b.getIndexType());
    Scalar extent = b.constant(0, b.getIndexType());
    for (auto [part, axis] : llvm::enumerate(map.asArrayRef()))
      extent = select(b.index(1) == part, b.size(original, axis), extent);
    return select(index < 0, index + extent, index);
  }));
  return results;
}

/// The body says whether two neighbours may stay as they are. So left comes
/// strictly first if the two could not stay the other way round.
static Values convertSort(const Structured &op, Importer &b) {
  if (!op.ins.empty() || op.outs.empty())
    return refuse(b, "it sorts its outs, and takes no ins");
  std::optional<int64_t> axis = getDimension(op, b, op.outs[0]);
  Block *body = getBody(op, b, getPairedTypes(op.outs), b.getI1Type());
  if (!axis || !body)
    return {};
  return buildSort(b, op.outs, *axis, [&](ValueRange pairs) {
    Values swapped;
    for (size_t position : llvm::seq(pairs.size()))
      swapped.push_back(pairs[position ^ 1]);
    return (~b.wrap(inlineBody(b, *body, swapped))).getValue();
  });
}

/// The outs compete with the ins. Of equal values the lower index wins or, with
/// no indices given, the earlier of the ins.
static Values convertTopK(const Structured &op, Importer &b) {
  if (op.ins.empty() || op.ins.size() > 2 || op.outs.size() != 2 ||
      getRank(op.outs[1]) != getRank(op.ins[0]) ||
      !getElementTypeOrSelf(op.outs[1]).isSignlessInteger())
    return refuse(b, "it takes values and perhaps indices, and gives both");
  Value values = op.ins[0];
  std::optional<int64_t> axis = getDimension(op, b, values);
  Block *body = getBody(op, b, getPairedTypes(values), b.getI1Type());
  if (!axis || !body)
    return {};
  bool hasIndices = op.ins.size() == 2;
  Value indices =
      hasIndices
          ? op.ins[1]
          : b.generate(getSizes(b, values), [&](ArrayRef<Scalar> at) {
              return Scalars{at[*axis].to(getElementTypeOrSelf(op.outs[1]))};
            })[0];
  Values candidates = {concatenate(b, values, op.outs[0], *axis),
                       concatenate(b, indices, op.outs[1], *axis)};
  if (b.getRefusal())
    return {};

  Values sorted = buildSort(b, candidates, *axis, [&](ValueRange pairs) {
    Scalar wins = b.wrap(inlineBody(b, *body, {pairs[0], pairs[1]}));
    if (!hasIndices)
      return wins.getValue();
    Scalar loses = b.wrap(inlineBody(b, *body, {pairs[1], pairs[0]}));
    return (wins | (~loses & (b.wrap(pairs[2]) < b.wrap(pairs[3])))).getValue();
  });
  for (auto [result, out] : llvm::zip(sorted, op.outs))
    result = sliceAlong(b, result, *axis, 0, b.size(out, *axis));
  return sorted;
}

/// Multiplies batches of matrices in their compute type. `rhsAxis`, counted
/// from the end, is the one that is summed over.
static Value multiply(Importer &b, Value lhs, Value rhs, int64_t rhsAxis) {
  int64_t rank = getRank(lhs);
  AffineMap loops = b.getMultiDimIdentityMap(rank + 1);
  // The last three loops run over rows, terms and columns.
  AffineMap rhsMap = loops.dropResult(rank - 2);
  if (rhsAxis == -1)
    rhsMap = rhsMap.dropResult(rank - 1).insertResult(loops.getResult(rank),
                                                      rank - 2);
  Sizes sizes = getSizes(b, lhs);
  sizes.back() = getSize(b, rhs, rhsAxis == -1 ? rank - 2 : rank - 1);
  Type type = getComputeType(getElementTypeOrSelf(rhs));
  return b.structured(
      {b.convert(lhs, type), b.convert(rhs, type)},
      createFilled(b, sizes, b.constant(0, type).getValue()),
      {loops.dropResult(rank), rhsMap, loops.dropResult(rank - 1)},
      [](ArrayRef<Scalar> x) { return Scalars{x[2] + x[0] * x[1]}; })[0];
}

static void checkAttention(const Structured &op, Importer &b) {
  if (op.ins.size() < 3 || op.ins.size() > 4 || op.outs.size() != 1 ||
      op.op->getNumRegions() > 0) {
    b.refuse("it takes a query, a key, a value and perhaps a mask");
    return;
  }
  Value query = op.ins[0], key = op.ins[1], value = op.ins[2];
  int64_t rank = getRank(query), rows = rank - 2, columns = rank - 1;
  Type type = getElementTypeOrSelf(query);
  bool hasMask = op.ins.size() == 4;
  auto isAlike = [&](Value tensor) {
    Type element = getElementTypeOrSelf(tensor);
    return getRank(tensor) == rank &&
           (element == type || (hasMask && tensor == op.ins[3] &&
                                (element.isFloat() || element.isInteger(1))));
  };
  if (rank < 2 || !type.isFloat() || !llvm::all_of(op.ins, isAlike) ||
      !llvm::all_equal(getElementTypes({query, key, value, op.outs[0]}))) {
    b.refuse("its operands must be matrices of one rank and one float type");
    return;
  }

  StringRef misfit = "the extents of its operands do not fit";
  for (int64_t axis : llvm::seq(rows))
    for (Value other : llvm::drop_begin(op.ins))
      b.requireEqual({query, axis}, {other, axis}, misfit);
  b.requireEqual({query, columns}, {key, columns}, misfit);
  b.requireEqual({key, rows}, {value, rows}, misfit);
  if (!hasMask)
    return;
  b.requireEqual({op.ins[3], rows}, {query, rows}, misfit);
  b.requireEqual({op.ins[3], columns}, {key, rows}, misfit);
}

/// softmax(scale * query key^T + mask) value. A row that is all masked gives 0.
static Values convertAttention(const Structured &op, Importer &b) {
  checkAttention(op, b);
  if (b.getRefusal())
    return {};
  Value query = op.ins[0];
  int64_t last = getRank(query) - 1;
  Type type = getComputeType(getElementTypeOrSelf(query));
  auto given = op.op->getAttrOfType<FloatAttr>("scale");
  Scalar scale =
      given ? given.getValueAsDouble() : 1 / sqrt(b.size(query, last).to(type));

  Value scores = b.map(multiply(b, query, op.ins[1], /*rhsAxis=*/-1),
                       [&](Scalar x) { return x * scale; });
  if (op.ins.size() == 4)
    scores = b.map({scores, op.ins[3]}, [&](Scalar x, Scalar mask) {
      return isFloat(mask) ? x + mask.to(type) : select(mask, x, -INFINITY);
    });
  Value peaks = b.reduce(scores, last, /*keepAxes=*/true, -INFINITY,
                         [](Scalar peak, Scalar x) { return max(peak, x); });
  Value weights = b.map({scores, peaks}, [](Scalar x, Scalar peak) {
    return exp(x - select(peak == -INFINITY, 0, peak));
  });
  return {b.map(
      {multiply(b, weights, op.ins[2], /*rhsAxis=*/-2),
       b.sum(weights, last, /*keepAxes=*/true)},
      [](Scalar x, Scalar total) { return x / select(total == 0, 1, total); })};
}

static std::optional<Structured> getStructured(Operation *op) {
  auto sizes = op->getAttrOfType<DenseI32ArrayAttr>(tm_tensor::kSegmentSizes);
  auto isPlain = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && !tensor.getEncoding() &&
           (tensor.getElementType().isSignlessIntOrIndexOrFloat() ||
            isa<ComplexType>(tensor.getElementType()));
  };
  if (!sizes || sizes.size() != 2 || sizes[0] < 0 ||
      static_cast<unsigned>(sizes[0]) > op->getNumOperands() ||
      !llvm::all_of(op->getOperandTypes(), isPlain))
    return std::nullopt;
  OperandRange outs = op->getOperands().drop_front(sizes[0]);
  if (outs.getTypes() != op->getResultTypes())
    return std::nullopt;
  return Structured{op, op->getOperands().take_front(sizes[0]), outs};
}

void tm_tensor::populateConversions(Conversions &conversions) {
  auto add = [&](StringRef name,
                 Values (*convert)(const Structured &, Importer &)) {
    conversions[name] = [convert](Operation *op, Importer &b) {
      if (std::optional<Structured> structured = getStructured(op))
        return convert(*structured, b);
      return refuse(b, "it must take signless tensors as ins and outs, and "
                       "give a result like each of its outs");
    };
  };
  add("tm_tensor.attention", convertAttention);
  add("tm_tensor.scan", convertScan);
  add("tm_tensor.scatter", convertScatter);
  add("tm_tensor.sort", convertSort);
  add("tm_tensor.topk", convertTopK);
}
