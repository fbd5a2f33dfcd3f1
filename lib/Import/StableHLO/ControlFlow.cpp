//===- ControlFlow.cpp - StableHLO's loops, branches and annotations ------===//
//
// Loops and branches carry a tensor of rank 0 as a scalar.
//
//===----------------------------------------------------------------------===//

#include "Import/StableHLO/Tensors.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

static Type getCarriedType(Type declared) {
  auto tensor = cast<RankedTensorType>(declared);
  Type element = Numbers(tensor).getType();
  return tensor.getRank() == 0 ? element : tensor.clone(element);
}

static Values castAll(Importer &b, ArrayRef<Scalar> scalars, TypeRange types) {
  Values values;
  for (auto [x, type] : llvm::zip_equal(scalars, types))
    values.push_back(castTo(b, x.getValue(), type));
  return values;
}

static Values rewrapAll(Importer &b, ValueRange values) {
  return llvm::map_to_vector(values,
                             [&](Value x) { return rewrap(b, b.wrap(x)); });
}

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

static bool checkBranches(HloOp op, unsigned selectorKinds) {
  for (Region &branch : op->getRegions())
    op.checkBody(branch, {}, op->getResultTypes());
  return op.checkKind(op[0], selectorKinds) && op.checkRank(op[0], 0);
}

/// Fills each region of `built` from the branch of `op` that `order` gives.
static Values fillBranches(HloOp op, Operation *built, ArrayRef<size_t> order) {
  Importer &b = op.getBuilder();
  {
    OpBuilder::InsertionGuard guard(b);
    for (auto [region, branch] : llvm::zip_equal(built->getRegions(), order)) {
      b.createBlock(&region);
      scf::YieldOp::create(b,
                           castAll(b, inlineBody(b, op->getRegion(branch), {}),
                                   built->getResultTypes()));
    }
  }
  return rewrapAll(b, built->getResults());
}

static Values buildIf(HloOp op, Scalar takesFirst) {
  return fillBranches(
      op,
      scf::IfOp::create(
          op.getBuilder(),
          llvm::map_to_vector(op->getResultTypes(), getCarriedType),
          takesFirst.getValue(), /*addThenBlock=*/false,
          /*addElseBlock=*/false),
      {0, 1});
}

static Values convertIf(HloOp op, Importer &b) {
  return checkBranches(op, kBool) ? buildIf(op, readOnly(b, op[0])) : Values();
}

// An index out of range takes the last branch.
static Values convertCase(HloOp op, Importer &b) {
  if (!checkBranches(op,
                     getElementTypeOrSelf(op[0]).isInteger(32) ? kSigned : 0))
    return {};
  Scalar index = readOnly(b, op.read(0));
  int64_t last = op->getNumRegions() - 1;
  if (last == 1)
    return buildIf(op, index == 0);
  auto branch = scf::IndexSwitchOp::create(
      b, llvm::map_to_vector(op->getResultTypes(), getCarriedType),
      index.to(b.getIndexType()).getValue(), llvm::to_vector(llvm::seq(last)),
      last);
  return fillBranches(op, branch, inserting(llvm::seq<size_t>(last), 0, last));
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

static bool isOp(Operation *op, StringRef name, unsigned numOperands) {
  return op && op->getName().getStringRef() == name &&
         op->getNumOperands() == numOperands && op->getNumResults() == 1;
}

/// Returns the integer of a tensor of rank 0, converted yet or not.
static std::optional<int64_t> matchInteger(Importer &b, Value tensor) {
  Operation *source = tensor.getDefiningOp();
  if (isOp(source, "stablehlo.constant", 0)) {
    auto value = source->getAttrOfType<DenseIntElementsAttr>("value");
    if (value && value.getType() == tensor.getType())
      return value.getSplatValue<APInt>().getSExtValue();
  }
  Value x = matchSplat(b, tensor);
  return x ? getConstantIntValue(x) : std::nullopt;
}

namespace {
/// A stablehlo.while, without the carries that its body passes on unchanged.
class Loop {
public:
  Loop(HloOp op, Importer &b);

  Values convert();

private:
  Region &getCondition() const { return op->getRegion(0); }
  Region &getBody() const { return op->getRegion(1); }
  Value getNext(size_t carry) const {
    return getBody().front().back().getOperand(carry);
  }
  /// Returns all carries, given the ones that change.
  Scalars complete(ValueRange values) const;
  Values getChanging(ArrayRef<Scalar> all) const;

  /// Returns the position of `%i` and the end in `while %i < END: %i += 1`.
  std::optional<std::pair<size_t, Scalar>> matchCounter() const;
  Scalars buildFor(size_t counter, Scalar end);
  Scalars buildWhile();

  HloOp op;
  Importer &b;
  Scalars inits;
  SmallVector<size_t> changing;
};
} // namespace

Loop::Loop(HloOp op, Importer &b) : op(op), b(b) {
  for (size_t carry : llvm::seq(op.getOperands().size())) {
    inits.push_back(unwrap(b, op.read(carry)));
    if (getNext(carry) != getBody().getArgument(carry))
      changing.push_back(carry);
  }
}

Scalars Loop::complete(ValueRange values) const {
  Scalars all = inits;
  for (auto [carry, value] : llvm::zip_equal(changing, values))
    all[carry] = b.wrap(value);
  return all;
}

Values Loop::getChanging(ArrayRef<Scalar> all) const {
  return llvm::map_to_vector(changing, [&](size_t carry) {
    return castTo(b, all[carry].getValue(),
                  getCarriedType(getBody().getArgument(carry).getType()));
  });
}

std::optional<std::pair<size_t, Scalar>> Loop::matchCounter() const {
  Block &test = getCondition().front();
  Operation *compare = test.back().getOperand(0).getDefiningOp();
  if (!isOp(compare, "stablehlo.compare", 2) ||
      getEnumerator(compare->getAttr("comparison_direction")) != "LT" ||
      !llvm::all_of(llvm::drop_end(test), [&](Operation &other) {
        return &other == compare || isOp(&other, "stablehlo.constant", 0);
      }))
    return std::nullopt;
  auto counter = dyn_cast<BlockArgument>(compare->getOperand(0));
  Value end = compare->getOperand(1);
  if (!counter || counter.getOwner() != &test || getRank(counter) != 0 ||
      !isKind(counter.getType(), kSigned) || end.getType() != counter.getType())
    return std::nullopt;

  size_t carry = counter.getArgNumber();
  Operation *step = getNext(carry).getDefiningOp();
  if (!isOp(step, "stablehlo.add", 2) ||
      step->getOperand(0) != getBody().getArgument(carry) ||
      step->getOperand(1).getType() != counter.getType() ||
      matchInteger(b, step->getOperand(1)) != 1)
    return std::nullopt;

  if (std::optional<int64_t> known = matchInteger(b, end))
    return {{carry, b.constant(*known, inits[carry].getType())}};
  if (end.getParentBlock() != &test)
    return {{carry, readOnly(b, b.read(end))}};
  auto other = dyn_cast<BlockArgument>(end);
  if (!other || llvm::is_contained(changing, other.getArgNumber()))
    return std::nullopt;
  return {{carry, inits[other.getArgNumber()]}};
}

Scalars Loop::buildFor(size_t counter, Scalar end) {
  llvm::erase(changing, counter);
  Scalar begin = inits[counter];
  auto getBound = [&](Scalar x) {
    return toIndex(b, x, Numbers(x.getType())).getValue();
  };
  Value first = getBound(begin), last = getBound(end);
  Value one = b.constant(1, b.getIndexType()).getValue();
  auto loop =
      scf::ForOp::create(b, first, last, one, getChanging(inits),
                         [](OpBuilder &, Location, Value, ValueRange) {});
  {
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToStart(loop.getBody());
    Scalars carries = complete(loop.getRegionIterArgs());
    carries[counter] = b.wrap(loop.getInductionVar()).to(begin.getType());
    scf::YieldOp::create(b, getChanging(inlineBody(b, getBody(), carries)));
  }
  Scalars results = complete(loop.getResults());
  results[counter] = b.simplify(max(begin, end));
  return results;
}

Scalars Loop::buildWhile() {
  Values first = getChanging(inits);
  SmallVector<Type> types(ValueRange(first).getTypes());
  SmallVector<Location> locations(types.size(), b.getLoc());
  auto loop = scf::WhileOp::create(b, types, first);
  OpBuilder::InsertionGuard guard(b);

  ValueRange carries =
      b.createBlock(&loop.getBefore(), {}, types, locations)->getArguments();
  scf::ConditionOp::create(
      b, inlineBody(b, getCondition(), complete(carries))[0].getValue(),
      carries);
  carries =
      b.createBlock(&loop.getAfter(), {}, types, locations)->getArguments();
  scf::YieldOp::create(
      b, getChanging(inlineBody(b, getBody(), complete(carries))));
  return complete(loop.getResults());
}

Values Loop::convert() {
  std::optional<std::pair<size_t, Scalar>> counter = matchCounter();
  return llvm::map_to_vector(counter ? buildFor(counter->first, counter->second)
                                     : buildWhile(),
                             [&](Scalar x) { return rewrap(b, x); });
}

static Values convertWhile(HloOp op, Importer &b) {
  SmallVector<Type> types(op->getOperandTypes());
  if (!op.checkSigns(types) || !op.checkBody(op->getRegion(1), types, types) ||
      !op.checkBody(op->getRegion(0), op->getRegion(1).getArgumentTypes(),
                    RankedTensorType::get({}, b.getI1Type())) ||
      !op.checkBody(op->getRegion(0), types,
                    RankedTensorType::get({}, b.getI1Type())))
    return {};
  return Loop(op, b).convert();
}

// The body takes a slice of each input and the carries, and gives a slice of
// each output and the next carries.
static Values convertScan(HloOp op, Importer &b) {
  auto segments = op->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes");
  int64_t numOperands = op.getOperands().size();
  int64_t numInputs = segments && !segments.empty() ? segments[0] : 0;
  int64_t numOutputs = op->getNumResults() - (numOperands - numInputs);
  if (!op.checkAttr(numInputs > 0 && numInputs <= numOperands &&
                        numOutputs >= 0,
                    "operandSegmentSizes"))
    return {};
  int64_t axis = op.getInt("dimension");
  bool isReversed = op.getFlag("is_reverse", false);
  ValueRange inputs = op.getOperands().take_front(numInputs);
  ValueRange outputs = op->getResults().take_front(numOutputs);
  ValueRange inits = op.getOperands().drop_front(numInputs);
  auto getBodyTypes = [&](ValueRange sliced) {
    SmallVector<Type> types;
    for (Value tensor : sliced)
      if (op.checkAxes(axis, getRank(tensor), "dimension"))
        types.push_back(
            RankedTensorType::Builder(getTensorType(tensor)).dropDim(axis));
    llvm::append_range(types, inits.getTypes());
    return types;
  };
  if (!op.checkBody(op->getRegion(0), getBodyTypes(inputs),
                    getBodyTypes(outputs)))
    return {};
  for (auto [init, result] :
       llvm::zip_equal(inits, op->getResults().drop_front(numOutputs)))
    op.checkSameElements({init, result});
  for (Value input : inputs)
    b.requireEqual({inputs[0], axis}, {input, axis},
                   "the operands differ on axis " + Twine(axis));

  Scalars carried;
  for (Value output : outputs) {
    RankedTensorType type = getTensorType(output);
    Sizes sizes = type.hasStaticShape()
                      ? getAsIndexOpFoldResult(b.getContext(), type.getShape())
                      : traceSizes(b, inputs[0]);
    if (!op.checkRank(output, sizes.size()))
      return {};
    b.require(b.wrap(sizes[axis]) == b.size(inputs[0], axis),
              "the shape contradicts the result's type");
    carried.push_back(
        b.wrap(tensor::EmptyOp::create(b, sizes, Numbers(type).getType())
                   .getResult()));
  }
  for (Value init : inits)
    carried.push_back(unwrap(b, b.read(init)));

  Scalar length = b.size(inputs[0], axis);
  Scalars last =
      b.loop(0, length, carried, [&](Scalar i, ArrayRef<Scalar> now) {
        Value position = (isReversed ? length - 1 - i : i).getValue();
        auto locate = [&](Value tensor) {
          Sizes sizes = getSizes(b, tensor),
                offsets(sizes.size(), b.getIndexAttr(0));
          sizes[axis] = b.getIndexAttr(1);
          offsets[axis] = position;
          return std::pair(offsets, sizes);
        };
        Scalars arguments;
        for (Value input : inputs) {
          auto [offsets, sizes] = locate(input);
          arguments.push_back(b.wrap(
              dropUnitAxes(b, b.slice(b.read(input), offsets, sizes), axis)));
        }
        llvm::append_range(arguments, now.drop_front(numOutputs));
        Scalars next = inlineBody(b, op->getRegion(0), arguments);
        for (auto [index, x] : llvm::enumerate(next)) {
          Value previous = now[index].getValue(), value = x.getValue();
          if (index < outputs.size()) {
            auto [offsets, sizes] = locate(previous);
            value = castTo(b, insertUnitAxes(b, rewrap(b, x), axis),
                           getTensorType(previous).clone(
                               decomposeMixedValues(sizes).first));
            value = tensor::InsertSliceOp::create(
                b, value, previous, offsets, sizes,
                Sizes(sizes.size(), b.getIndexAttr(1)));
          }
          x = b.wrap(castTo(b, value, previous.getType()));
        }
        return next;
      });
  return llvm::map_to_vector(last, [&](Scalar x) { return rewrap(b, x); });
}

//===----------------------------------------------------------------------===//
// Annotations and assertions
//===----------------------------------------------------------------------===//

static Values convertIdentity(HloOp op, Importer &b) {
  op.checkSigns(op->getOperandTypes());
  return llvm::map_to_vector(op.getOperands(),
                             [&](Value operand) { return b.read(operand); });
}

/// Puts `values` in the place of `{0}`, `{1}` and so on. The message of an
/// assertion is a constant, so a value that is not one becomes `?`.
static std::string fillIn(Importer &b, StringRef text, ValueRange values) {
  std::string filled;
  while (!text.empty()) {
    StringRef rest = text;
    size_t index = 0;
    if (!rest.consume_front("{") || rest.consumeInteger(10, index) ||
        !rest.consume_front("}") || index >= values.size()) {
      filled += text.front();
      text = text.drop_front();
      continue;
    }
    Value x = matchSplat(b, values[index]);
    std::optional<int64_t> known =
        x && x.getType().isInteger()
            ? getConstantIntValue(b.simplify(b.wrap(x)).getValue())
            : std::nullopt;
    filled += known ? std::to_string(*known) : "?";
    text = rest;
  }
  return filled;
}

static Values convertShapeAssertion(HloOp op, Importer &b) {
  auto message = op->getAttrOfType<StringAttr>("error_message");
  if (!op.checkAttr(bool(message), "error_message") ||
      !op.checkKind(op[0], kBool) || !op.checkRank(op[0], 0))
    return {};
  Value holds = readOnly(b, op[0]).getValue();
  if (!matchPattern(holds, m_One()))
    cf::AssertOp::create(b, holds,
                         fillIn(b, message, op.getOperands().drop_front()));
  return {};
}

void hlo::addControlFlow(Catalog &catalog) {
  constexpr int any = Arity::atLeast(0), some = Arity::atLeast(1);
  catalog.add("stablehlo.case", {1, any, some}, convertCase);
  catalog.add("stablehlo.if", {1, any, 2}, convertIf);
  catalog.add("stablehlo.while", {any, any, 2}, convertWhile);
  catalog.add("chlo.scan", {some, some, 1}, convertScan);
  catalog.add("@shape_assertion", {some, 0}, convertShapeAssertion);

  catalog.add("stablehlo.async_done", {}, convertIdentity);
  catalog.add("stablehlo.optimization_barrier", {any, any}, convertIdentity);
  catalog.add("sdy.propagation_barrier", {}, convertIdentity);
  catalog.add("sdy.reshard", {}, convertIdentity);
  catalog.add("sdy.sharding_constraint", {}, convertIdentity);
  catalog.add("sdy.sharding_group", {1, 0},
              [](HloOp, Importer &) { return Values(); });
  catalog.add("@LayoutConstraint", {}, convertIdentity);
  catalog.add("@Sharding", {}, convertIdentity);
  catalog.add("@annotate_device_placement", {}, convertIdentity);

  catalog.refuse({"stablehlo.infeed", "stablehlo.outfeed", "stablehlo.recv",
                  "stablehlo.send"},
                 "it exchanges data with a host or a device; pass that data as "
                 "an argument or a result");
}
