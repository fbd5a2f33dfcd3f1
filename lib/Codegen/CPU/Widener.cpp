//===- Widener.cpp - Scalar code on vectors -------------------------------===//
//
// A value in the loop is uniform, and stays a scalar, or varies, and becomes a
// vector. Where the lanes take different paths, a mask says which are active.
// Code never runs with no active lane, so uniform code needs no guard. Inactive
// lanes compute garbage, but touch no memory except their own scratch, divide
// by 1 and fail no assertion.
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/Widener.h"

#include "Analysis/Divergence.h"
#include "Codegen/CPU/LaneBuilder.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Buffers.h"
#include "Codegen/Utils/Loops.h"
#include "IR/Scalar.h"
#include "IR/TensorUtils.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using Values = SmallVector<Value>;

/// Returns, for each buffer that `loop` uses, the innermost region around those
/// uses. One that is also used outside belongs to the whole body.
static DenseMap<Value, Region *> findHomes(scf::ForOp loop) {
  auto isOutside = [&](Operation *user) {
    return !isa<memref::DeallocOp>(user) && !loop->isAncestor(user);
  };
  DenseMap<Value, Region *> homes;
  loop.getRegion().walk([&](Operation *op) {
    for (Value buffer : op->getOperands()) {
      if (!isa<MemRefType>(buffer.getType()))
        continue;
      Region *&home = homes[buffer];
      if (!home)
        home = llvm::any_of(buffer.getUsers(), isOutside)
                   ? &loop.getRegion()
                   : op->getParentRegion();
      while (!home->isAncestor(op->getParentRegion()))
        home = home->getParentRegion();
    }
  });
  return homes;
}

namespace {
/// Builds the vector form of one iteration of a marked loop.
class Widener {
public:
  Widener(ImplicitLocOpBuilder &builder, int64_t lanes, Value mask,
          scf::ForOp loop, Patience patience)
      : builder(builder), access(builder, lanes), lanes(lanes), mask(mask),
        homes(findHomes(loop)), mayVary(findVaryingValues(loop)),
        patience(patience) {}

  /// Gives `value` the lanes `first`, `first + 1` and so on.
  void setConsecutive(Value value, Value first);

  /// Builds `block` on `arguments`, which stand for its last arguments. Returns
  /// what it yields, as `targets` take it.
  Values widen(Block &block, ValueRange arguments, ValueRange targets);

private:
  bool isUniform(Value value) const { return !mayVary.contains(value); }
  Value getScalar(Value value) const { return uniform.lookupOrDefault(value); }
  Value getVector(Value value);
  /// Returns a vector for each of `values` whose target varies, and a scalar
  /// for the others.
  Values get(ValueRange values, ValueRange targets);
  SmallVector<Type> getTypes(ValueRange values) const;
  void set(ValueRange values, ValueRange built);
  LaneIndex getIndex(Value index);
  LaneIndex buildPosition(const FlatBuffer &buffer, Value memref,
                          ValueRange indices);
  bool ownsVector(Value memref, const LaneIndex &position) const;

  Value buildActive(Value condition);
  Value buildAny(Value condition);
  Value buildNot(Value condition);
  Value buildCount(Value condition);
  Values buildSelects(Value condition, ValueRange chosen, ValueRange others);
  Values widenWhere(Value condition, Block &block, ValueRange targets);
  Values keepForLeavers(Value goesOn, ValueRange latest, ValueRange kept);
  Values buildMaskedLoop(ValueRange inits, ValueRange forwarded,
                         function_ref<Values(ValueRange)> buildTest,
                         function_ref<Values(ValueRange)> buildStep,
                         int64_t rounds = 0);

  void widen(Operation *op);
  void widenElementwise(Operation *op);
  void widenLoad(memref::LoadOp op);
  void widenStore(memref::StoreOp op);
  void widenRowStore(vector::StoreOp op);
  void widenIf(scf::IfOp op);
  void widenFor(scf::ForOp op);
  void widenWhile(scf::WhileOp op);

  ImplicitLocOpBuilder &builder;
  LaneBuilder access;
  int64_t lanes;
  Value mask;
  /// The lanes that run each region so far.
  DenseMap<Region *, Value> masks;
  /// The innermost region that has all the accesses to each buffer.
  DenseMap<Value, Region *> homes;
  DenseSet<Value> mayVary;
  Patience patience;
  IRMapping uniform;
  DenseMap<Value, LaneIndex> varying;
};
} // namespace

void Widener::setConsecutive(Value value, Value first) {
  varying[value] = access.buildEvenlySpaced(first, 1);
}

Value Widener::getVector(Value value) {
  return isUniform(value) ? access.broadcast(getScalar(value))
                          : varying[value].vector;
}

Values Widener::get(ValueRange values, ValueRange targets) {
  Values built;
  for (auto [value, target] : llvm::zip_equal(values, targets))
    built.push_back(isUniform(target) ? getScalar(value) : getVector(value));
  return built;
}

SmallVector<Type> Widener::getTypes(ValueRange values) const {
  return llvm::map_to_vector(values, [&](Value value) -> Type {
    return isUniform(value) ? value.getType()
                            : VectorType::get(lanes, value.getType());
  });
}

void Widener::set(ValueRange values, ValueRange built) {
  for (auto [value, replacement] : llvm::zip_equal(values, built)) {
    if (isUniform(value))
      uniform.map(value, replacement);
    else
      varying[value] = {replacement};
  }
}

LaneIndex Widener::getIndex(Value index) {
  return isUniform(index) ? access.buildEvenlySpaced(getScalar(index), 0)
                          : varying[index];
}

LaneIndex Widener::buildPosition(const FlatBuffer &buffer, Value memref,
                                 ValueRange indices) {
  LaneIndex shared = getIndex(arith::ConstantIndexOp::create(builder, 0));
  LaneIndex own = shared;
  // How far the lanes can be from what they share.
  double span = 0;
  for (auto [index, stride, extent] :
       llvm::zip(indices, buffer.strides,
                 cast<MemRefType>(memref.getType()).getShape())) {
    LaneIndex term = access.multiply(getIndex(index), stride);
    if (term.first) {
      shared = access.add(shared, access.buildEvenlySpaced(term.first, 0));
      own = access.add(
          own, access.buildEvenlySpaced(
                   arith::ConstantIndexOp::create(builder, 0), term.stride));
      span += lanes * std::abs(double(term.stride));
      continue;
    }
    own = access.add(own, term);
    std::optional<int64_t> step = getConstantIntValue(stride);
    span += step && ShapedType::isStatic(extent)
                ? extent * std::abs(double(*step))
                : INFINITY;
  }
  if (own.first)
    return access.add(shared, own);
  // With 32-bit offsets, a gather takes half as many instructions.
  if (span <= INT32_MAX)
    own.vector = arith::IndexCastOp::create(
        builder, VectorType::get(lanes, builder.getI32Type()), own.vector);
  own.base = shared.first;
  return own;
}

/// A select and not an `and`, since an inactive lane may be poison.
Value Widener::buildActive(Value condition) {
  if (!mask)
    return condition;
  return arith::SelectOp::create(builder, mask, condition,
                                 access.buildZeros(builder.getI1Type()));
}

Value Widener::buildAny(Value condition) {
  return vector::ReductionOp::create(builder, vector::CombiningKind::OR,
                                     condition);
}

Value Widener::buildNot(Value condition) {
  return arith::XOrIOp::create(
      builder, condition,
      arith::ConstantOp::create(builder,
                                builder.getOneAttr(condition.getType())));
}

Value Widener::buildCount(Value condition) {
  Value bits = vector::BitCastOp::create(
      builder, VectorType::get(1, builder.getIntegerType(lanes)), condition);
  Value count = math::CtPopOp::create(
      builder, vector::ExtractOp::create(builder, bits, 0));
  return arith::IndexCastUIOp::create(builder, builder.getIndexType(), count);
}

Values Widener::buildSelects(Value condition, ValueRange chosen,
                             ValueRange others) {
  Values results;
  for (auto [value, other] : llvm::zip_equal(chosen, others))
    results.push_back(arith::SelectOp::create(builder, condition,
                                              access.broadcast(value), other));
  return results;
}

/// Runs `block` in the active lanes where `condition` holds, if there are any.
Values Widener::widenWhere(Value condition, Block &block, ValueRange targets) {
  llvm::SaveAndRestore inner(mask, buildActive(condition));
  return scf::IfOp::create(
             builder, buildAny(mask),
             [&](OpBuilder &, Location) {
               scf::YieldOp::create(builder, widen(block, {}, targets));
             },
             [&](OpBuilder &, Location) {
               scf::YieldOp::create(
                   builder,
                   access.buildZeros(block.getTerminator()->getOperandTypes()));
             })
      .getResults();
}

void Widener::widenIf(scf::IfOp op) {
  if (isUniform(op.getCondition())) {
    auto buildBranch = [&](Block *block) {
      scf::YieldOp::create(builder, block ? widen(*block, {}, op.getResults())
                                          : Values());
    };
    auto branch = scf::IfOp::create(
        builder, getScalar(op.getCondition()),
        [&](OpBuilder &, Location) { buildBranch(op.thenBlock()); },
        [&](OpBuilder &, Location) { buildBranch(op.elseBlock()); });
    return set(op.getResults(), branch.getResults());
  }
  Value condition = getVector(op.getCondition());
  Values taken = widenWhere(condition, *op.thenBlock(), op.getResults());
  if (op.elseBlock())
    set(op.getResults(),
        buildSelects(
            condition, taken,
            widenWhere(buildNot(condition), *op.elseBlock(), op.getResults())));
}

/// Returns `kept`, but `latest` in the active lanes that do not go on.
Values Widener::keepForLeavers(Value goesOn, ValueRange latest,
                               ValueRange kept) {
  if (latest.size() < cost::kMinGuardedSelects)
    return buildSelects(mask, latest, kept);
  return scf::IfOp::create(
             builder, buildAny(buildActive(buildNot(goesOn))),
             [&](OpBuilder &, Location) {
               scf::YieldOp::create(builder, buildSelects(mask, latest, kept));
             },
             [&](OpBuilder &, Location) {
               scf::YieldOp::create(builder, kept);
             })
      .getResults();
}

/// Builds a loop that each lane leaves in its own time, and returns vectors of
/// what it then has for `forwarded`. `buildTest` returns the condition and then
/// those values, and `buildStep` makes the next carries from them.
Values Widener::buildMaskedLoop(ValueRange inits, ValueRange forwarded,
                                function_ref<Values(ValueRange)> buildTest,
                                function_ref<Values(ValueRange)> buildStep,
                                int64_t rounds) {
  // The results so far and the mask go round beside the carries, which so need
  // not wait for the selects.
  size_t count = forwarded.size();
  Values state = access.buildZeros(forwarded.getTypes());
  state.push_back(access.getMask(mask));
  // So do the rounds that are left to the slow half of the lanes.
  Value half;
  if (rounds) {
    half = (Scalar(builder, buildCount(state.back())) / 2).getValue();
    state.push_back(arith::ConstantIndexOp::create(builder, rounds));
  }
  auto withState = [](ValueRange values, ValueRange state) {
    return llvm::to_vector(llvm::concat<Value>(Values(values), Values(state)));
  };
  SmallVector<Type> types = getTypes(forwarded);
  llvm::append_range(types, ValueRange(state).getTypes());
  llvm::SaveAndRestore inner(mask);
  auto loop = scf::WhileOp::create(
      builder, types, withState(inits, state),
      [&](OpBuilder &, Location, ValueRange arguments) {
        ValueRange old = arguments.drop_front(inits.size());
        mask = old[count];
        Values tested = buildTest(arguments.take_front(inits.size()));
        ValueRange latest = ValueRange(tested).drop_front();
        Values kept =
            keepForLeavers(tested.front(), latest, old.take_front(count));
        kept.push_back(buildActive(tested.front()));
        // The mask already is the last condition that each lane had.
        for (auto [value, result] : llvm::zip(latest, kept))
          if (value == tested.front())
            result = kept.back();
        Scalar goesOn(builder, buildAny(kept.back()));
        if (rounds) {
          Scalar areFew =
              Scalar(builder, buildCount(kept.back())) <= Scalar(builder, half);
          Scalar left = Scalar(builder, old.back()) - areFew.to(half.getType());
          kept.push_back(left.getValue());
          goesOn = goesOn & (left >= 0);
        }
        scf::ConditionOp::create(builder, goesOn.getValue(),
                                 withState(latest, kept));
      },
      [&](OpBuilder &, Location, ValueRange arguments) {
        mask = arguments[2 * count];
        scf::YieldOp::create(builder,
                             withState(buildStep(arguments.take_front(count)),
                                       arguments.drop_front(count)));
      });
  return Values(loop.getResults().slice(count, count));
}

void Widener::widenWhile(scf::WhileOp op) {
  Value condition = op.getConditionOp().getCondition();
  auto buildTest = [&](ValueRange carries) {
    return widen(*op.getBeforeBody(), carries,
                 inserting(ValueRange(op.getAfterArguments()), 0, condition));
  };
  auto buildStep = [&](ValueRange carries) {
    return widen(*op.getAfterBody(), carries, op.getBeforeArguments());
  };
  Values inits = get(op.getInits(), op.getBeforeArguments());
  if (!isUniform(condition))
    return set(op.getResults(),
               buildMaskedLoop(inits, op.getAfterArguments(), buildTest,
                               buildStep,
                               op == patience.loop ? patience.rounds : 0));

  auto loop = scf::WhileOp::create(
      builder, getTypes(op.getResults()), inits,
      [&](OpBuilder &, Location, ValueRange carries) {
        Values tested = buildTest(carries);
        scf::ConditionOp::create(builder, tested.front(),
                                 ValueRange(tested).drop_front());
      },
      [&](OpBuilder &, Location, ValueRange carries) {
        scf::YieldOp::create(builder, buildStep(carries));
      });
  set(op.getResults(), loop.getResults());
}

void Widener::widenFor(scf::ForOp op) {
  Value lower = op.getLowerBound(), upper = op.getUpperBound();
  Value counter = op.getInductionVar();
  Values inits = get(op.getInitArgs(), op.getRegionIterArgs());
  if (isUniform(counter) && isUniform(upper)) {
    auto loop = scf::ForOp::create(
        builder, getScalar(lower), getScalar(upper), getScalar(op.getStep()),
        inits,
        [&](OpBuilder &, Location, Value index, ValueRange carries) {
          uniform.map(counter, index);
          scf::YieldOp::create(
              builder, widen(*op.getBody(), carries, op.getRegionIterArgs()));
        },
        op.getUnsignedCmp());
    return set(op.getResults(), loop.getResults());
  }

  // The counter is the first carry.
  Values results = buildMaskedLoop(
      inserting(inits, 0, get(lower, counter).front()),
      op.getBody()->getArguments(),
      [&](ValueRange carries) {
        Value goesOn = buildIsBeforeEnd(
            builder, op, access.broadcast(carries[0]), getVector(upper));
        return inserting(carries, 0, goesOn);
      },
      [&](ValueRange carries) {
        Value next = arith::AddIOp::create(builder, carries[0],
                                           get(op.getStep(), counter).front());
        return inserting(widen(*op.getBody(), carries, op.getRegionIterArgs()),
                         0, next);
      });
  set(op.getResults(), ValueRange(results).drop_front());
}

/// Returns whether `op` could trap on what an inactive lane holds.
static bool needsSafeDivisor(Operation *op) {
  if (!isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
           arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp,
           math::IPowIOp>(op))
    return false;
  // LLVM turns a division by a constant into shifts and products.
  std::optional<int64_t> divisor = getConstantIntValue(op->getOperand(1));
  return !divisor || *divisor <= 0;
}

/// arith.divsi %a, %b : vector<16xi32>  ->  fptosi (divf (sitofp %a), ...)
///
/// Processors divide integers one at a time. The quotient of two of 32 bits is
/// too far from the next integer for `f64` to round it up to that.
static Value buildDivisionInFloats(ImplicitLocOpBuilder &builder, Operation *op,
                                   ValueRange operands) {
  bool isSigned = isa<arith::DivSIOp, arith::RemSIOp>(op);
  if ((!isSigned && !isa<arith::DivUIOp, arith::RemUIOp>(op)) ||
      !op->getResult(0).getType().isInteger(32) ||
      getConstantIntValue(op->getOperand(1)))
    return nullptr;
  auto type = cast<VectorType>(operands[0].getType());
  auto toFloat = [&](Value integer) -> Value {
    Type floats = type.clone(builder.getF64Type());
    if (isSigned)
      return arith::SIToFPOp::create(builder, floats, integer);
    return arith::UIToFPOp::create(builder, floats, integer);
  };
  Value dividend = toFloat(operands[0]), divisor = toFloat(operands[1]);
  Value quotient = arith::DivFOp::create(builder, dividend, divisor);
  if (isSigned)
    quotient = arith::FPToSIOp::create(builder, type, quotient);
  else
    quotient = arith::FPToUIOp::create(builder, type, quotient);
  if (isa<arith::DivSIOp, arith::DivUIOp>(op))
    return quotient;
  return arith::SubIOp::create(
      builder, operands[0],
      arith::MulIOp::create(builder, quotient, operands[1]));
}

void Widener::widenElementwise(Operation *op) {
  if (isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op) &&
      op->getResult(0).getType().isIndex()) {
    Value lhs = op->getOperand(0), rhs = op->getOperand(1);
    if (isa<arith::MulIOp>(op) && isUniform(lhs))
      std::swap(lhs, rhs);
    std::optional<LaneIndex> result;
    if (isa<arith::AddIOp>(op))
      result = access.add(getIndex(lhs), getIndex(rhs));
    else if (isa<arith::SubIOp>(op))
      result =
          access.add(getIndex(lhs),
                     access.multiply(getIndex(rhs), builder.getIndexAttr(-1)));
    else if (isUniform(rhs))
      result = access.multiply(getIndex(lhs), getScalar(rhs));
    if (result) {
      varying[op->getResult(0)] = *result;
      return;
    }
  }

  Values operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return getVector(operand); });
  if (mask && needsSafeDivisor(op)) {
    Value ones = arith::ConstantOp::create(
        builder, builder.getOneAttr(operands[1].getType()));
    operands[1] = arith::SelectOp::create(builder, mask, operands[1], ones);
  }
  if (Value result = buildDivisionInFloats(builder, op, operands))
    return set(op->getResults(), result);
  if (isa<ComplexType>(op->getResult(0).getType()))
    return set(op->getResults(),
               buildSelects(access.interleave(operands[0], operands[0]),
                            operands[1], operands[2]));
  Operation *wide = builder.clone(*op);
  wide->setOperands(operands);
  for (Value result : wide->getResults())
    result.setType(VectorType::get(lanes, result.getType()));
  set(op->getResults(), wide->getResults());
}

/// Returns whether even the inactive lanes have an element at `position` that
/// is theirs alone. They then need no mask, which AVX2 is slow to store with.
bool Widener::ownsVector(Value memref, const LaneIndex &position) const {
  auto alloc = memref.getDefiningOp<memref::AllocOp>();
  return alloc && alloc->hasAttr(kScratchAttrName) && position.first &&
         position.stride == 1 && alloc.getType().getShape().back() % lanes == 0;
}

void Widener::widenLoad(memref::LoadOp op) {
  FlatBuffer buffer(builder, getScalar(op.getMemRef()));
  LaneIndex position = buildPosition(buffer, op.getMemRef(), op.getIndices());
  set(op.getResult(),
      access.load(buffer.elements, position,
                  ownsVector(op.getMemRef(), position) ? nullptr : mask));
}

void Widener::widenStore(memref::StoreOp op) {
  FlatBuffer buffer(builder, getScalar(op.getMemRef()));
  LaneIndex position = buildPosition(buffer, op.getMemRef(), op.getIndices());
  Value vector = getVector(op.getValue());
  if (!mask || !ownsVector(op.getMemRef(), position))
    return access.store(vector, buffer.elements, position, mask);
  // Lanes that skip all the code of a temporary will never read it.
  if (mask != masks.lookup(homes.lookup(op.getMemRef())))
    vector = arith::SelectOp::create(
        builder, mask, vector, access.load(buffer.elements, position, nullptr));
  access.store(vector, buffer.elements, position, nullptr);
}

/// vector.store (vector.from_elements %r, %g, %b), %pixels[3 * %i]
void Widener::widenRowStore(vector::StoreOp op) {
  FlatBuffer buffer(builder, getScalar(op.getBase()));
  LaneIndex position = buildPosition(buffer, op.getBase(), op.getIndices());
  access.storeRows(
      llvm::map_to_vector(op.getValueToStore().getDefiningOp()->getOperands(),
                          [&](Value element) { return getVector(element); }),
      buffer.elements, position, mask);
}

void Widener::widen(Operation *op) {
  if (op->getNumRegions() == 0 &&
      llvm::all_of(op->getOperands(), [&](Value v) { return isUniform(v); }) &&
      (isMemoryEffectFree(op) || isa<memref::LoadOp, cf::AssertOp>(op))) {
    builder.clone(*op, uniform);
    return;
  }
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](scf::IfOp branch) { widenIf(branch); })
      .Case([&](scf::ForOp loop) { widenFor(loop); })
      .Case([&](scf::WhileOp loop) { widenWhile(loop); })
      .Case([&](memref::LoadOp load) { widenLoad(load); })
      .Case([&](memref::StoreOp store) { widenStore(store); })
      .Case([](vector::FromElementsOp) {})
      .Case([&](vector::StoreOp store) { widenRowStore(store); })
      .Case([&](complex::CreateOp number) {
        Value re = getVector(number.getReal());
        set(op->getResults(),
            access.interleave(re, getVector(number.getImaginary())));
      })
      .Case<complex::ReOp, complex::ImOp>([&](Operation *) {
        set(op->getResults(), access.takePart(getVector(op->getOperand(0)),
                                              isa<complex::ImOp>(op)));
      })
      .Case([&](cf::AssertOp assertion) {
        Value fails = buildActive(buildNot(getVector(assertion.getArg())));
        cf::AssertOp::create(builder, assertion.getLoc(),
                             buildNot(buildAny(fails)), assertion.getMsg());
      })
      .Default([&](Operation *) { widenElementwise(op); });
}

Values Widener::widen(Block &block, ValueRange arguments, ValueRange targets) {
  set(block.getArguments().take_back(arguments.size()), arguments);
  masks[block.getParent()] = mask;
  for (Operation &op : block.without_terminator())
    widen(&op);
  return get(block.getTerminator()->getOperands(), targets);
}

Values codegen::widenIteration(ImplicitLocOpBuilder &builder, scf::ForOp loop,
                               int64_t lanes, Value first, ValueRange carries,
                               Value mask, Patience patience) {
  Widener widener(builder, lanes, mask, loop, patience);
  widener.setConsecutive(loop.getInductionVar(), first);
  return widener.widen(*loop.getBody(), carries, loop.getRegionIterArgs());
}
