//===- Vectorize.cpp - Run the iterations of a loop as SIMD lanes ---------===//
//
// A value in the loop is uniform, and stays a scalar, or varies, and becomes a
// vector. Where the lanes take different paths, a mask says which are active.
// Code never runs with no active lane, so uniform code needs no guard. Inactive
// lanes compute garbage, but touch no memory, divide by 1 and fail no
// assertion.
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/LaneBuilder.h"
#include "Codegen/Host.h"
#include "Codegen/LoopNest.h"
#include "Codegen/Loops.h"
#include "Codegen/Passes.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_VECTORIZEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;
using Values = SmallVector<Value>;

namespace {
/// Builds the vector form of one iteration of a marked loop.
class Widener {
public:
  /// `mask` is null if all lanes are active.
  Widener(ImplicitLocOpBuilder &builder, int64_t lanes, Value mask)
      : builder(builder), access(builder, lanes), lanes(lanes), mask(mask) {}

  /// Gives `value` the lanes `first`, `first + 1` and so on.
  void setConsecutive(Value value, Value first);

  /// Builds `block` on the vectors `arguments`, which stand for its last
  /// arguments. Returns the vectors of what it yields.
  Values widen(Block &block, ValueRange arguments = {});

private:
  bool isUniform(Value value) const { return !varying.contains(value); }
  Value getScalar(Value value) const { return uniform.lookupOrDefault(value); }
  Value getVector(Value value);
  Values getVectors(ValueRange values);
  void setVectors(ValueRange values, ValueRange vectors);
  LaneIndex getIndex(Value index);
  LaneIndex buildPosition(const FlatBuffer &buffer, ValueRange indices);

  Value buildActive(Value condition);
  Value buildAny(Value condition);
  Value buildNot(Value condition);
  Values buildSelects(Value condition, ValueRange chosen, ValueRange others);
  Values widenWhere(Value condition, Block &block);
  Values buildMaskedLoop(ValueRange inits, TypeRange results,
                         function_ref<Values(ValueRange)> buildTest,
                         function_ref<Values(ValueRange)> buildStep);

  void widen(Operation *op);
  void widenElementwise(Operation *op);
  void widenIf(scf::IfOp op);
  void widenFor(scf::ForOp op);
  void widenWhile(scf::WhileOp op);

  ImplicitLocOpBuilder &builder;
  LaneBuilder access;
  int64_t lanes;
  Value mask;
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

Values Widener::getVectors(ValueRange values) {
  return llvm::map_to_vector(values,
                             [&](Value value) { return getVector(value); });
}

void Widener::setVectors(ValueRange values, ValueRange vectors) {
  for (auto [value, vector] : llvm::zip_equal(values, vectors))
    varying[value] = {vector};
}

LaneIndex Widener::getIndex(Value index) {
  return isUniform(index) ? access.buildEvenlySpaced(getScalar(index), 0)
                          : varying[index];
}

LaneIndex Widener::buildPosition(const FlatBuffer &buffer, ValueRange indices) {
  LaneIndex position = getIndex(arith::ConstantIndexOp::create(builder, 0));
  for (auto [index, stride] : llvm::zip(indices, buffer.strides))
    position = access.add(position, access.multiply(getIndex(index), stride));
  return position;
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

Values Widener::buildSelects(Value condition, ValueRange chosen,
                             ValueRange others) {
  Values results;
  for (auto [value, other] : llvm::zip_equal(chosen, others))
    results.push_back(
        arith::SelectOp::create(builder, condition, value, other));
  return results;
}

/// Runs `block` in the active lanes where `condition` holds, if there are any.
Values Widener::widenWhere(Value condition, Block &block) {
  llvm::SaveAndRestore inner(mask, buildActive(condition));
  return scf::IfOp::create(
             builder, buildAny(mask),
             [&](OpBuilder &, Location) {
               scf::YieldOp::create(builder, widen(block));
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
      scf::YieldOp::create(builder, block ? widen(*block) : Values());
    };
    auto branch = scf::IfOp::create(
        builder, getScalar(op.getCondition()),
        [&](OpBuilder &, Location) { buildBranch(op.thenBlock()); },
        [&](OpBuilder &, Location) { buildBranch(op.elseBlock()); });
    return setVectors(op.getResults(), branch.getResults());
  }
  Value condition = getVector(op.getCondition());
  Values taken = widenWhere(condition, *op.thenBlock());
  if (op.elseBlock())
    setVectors(op.getResults(),
               buildSelects(condition, taken,
                            widenWhere(buildNot(condition), *op.elseBlock())));
}

/// Builds a loop that each lane leaves in its own time, with the results that
/// it then has. `buildTest` returns the condition and then those results, and
/// `buildStep` makes the next carries from them.
Values Widener::buildMaskedLoop(ValueRange inits, TypeRange results,
                                function_ref<Values(ValueRange)> buildTest,
                                function_ref<Values(ValueRange)> buildStep) {
  // The results so far and the mask go round beside the carries, which so need
  // not wait for the selects.
  Values state = access.buildZeros(results);
  state.push_back(access.getMask(mask));
  auto withState = [](ValueRange values, ValueRange state) {
    return llvm::to_vector(llvm::concat<Value>(Values(values), Values(state)));
  };
  Values forwarded = withState(ValueRange(state).drop_back(), state);
  llvm::SaveAndRestore inner(mask);
  auto loop = scf::WhileOp::create(
      builder, TypeRange(ValueRange(forwarded)), withState(inits, state),
      [&](OpBuilder &, Location, ValueRange arguments) {
        mask = arguments.back();
        Values tested = buildTest(arguments.take_front(inits.size()));
        ValueRange latest = ValueRange(tested).drop_front();
        Values kept = buildSelects(
            mask, latest, arguments.drop_front(inits.size()).drop_back());
        kept.push_back(buildActive(tested.front()));
        scf::ConditionOp::create(builder, buildAny(kept.back()),
                                 withState(latest, kept));
      },
      [&](OpBuilder &, Location, ValueRange arguments) {
        mask = arguments.back();
        scf::YieldOp::create(
            builder, withState(buildStep(arguments.take_front(results.size())),
                               arguments.drop_front(results.size())));
      });
  return Values(loop.getResults().slice(results.size(), results.size()));
}

void Widener::widenWhile(scf::WhileOp op) {
  setVectors(op.getResults(),
             buildMaskedLoop(
                 getVectors(op.getInits()), op.getResultTypes(),
                 [&](ValueRange carries) {
                   return widen(*op.getBeforeBody(), carries);
                 },
                 [&](ValueRange carries) {
                   return widen(*op.getAfterBody(), carries);
                 }));
}

void Widener::widenFor(scf::ForOp op) {
  Value lower = op.getLowerBound(), upper = op.getUpperBound();
  if (isUniform(lower) && isUniform(upper) && isUniform(op.getStep())) {
    auto loop = scf::ForOp::create(
        builder, getScalar(lower), getScalar(upper), getScalar(op.getStep()),
        getVectors(op.getInitArgs()),
        [&](OpBuilder &, Location, Value index, ValueRange carries) {
          uniform.map(op.getInductionVar(), index);
          scf::YieldOp::create(builder, widen(*op.getBody(), carries));
        },
        op.getUnsignedCmp());
    return setVectors(op.getResults(), loop.getResults());
  }

  // The counter is the first carry.
  Values inits = getVectors(op.getInitArgs());
  inits.insert(inits.begin(), getVector(lower));
  Values results = buildMaskedLoop(
      inits, op.getBody()->getArgumentTypes(),
      [&](ValueRange carries) {
        Values tested = {arith::CmpIOp::create(builder,
                                               op.getUnsignedCmp()
                                                   ? arith::CmpIPredicate::ult
                                                   : arith::CmpIPredicate::slt,
                                               carries[0], getVector(upper))};
        llvm::append_range(tested, carries);
        return tested;
      },
      [&](ValueRange carries) {
        Values next = {arith::AddIOp::create(builder, carries[0],
                                             getVector(op.getStep()))};
        llvm::append_range(next, widen(*op.getBody(), carries));
        return next;
      });
  setVectors(op.getResults(), ValueRange(results).drop_front());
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

  Values operands = getVectors(op->getOperands());
  if (mask && isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp,
                  arith::RemUIOp, arith::CeilDivSIOp, arith::CeilDivUIOp,
                  arith::FloorDivSIOp, math::IPowIOp>(op)) {
    Value ones = arith::ConstantOp::create(
        builder, builder.getOneAttr(operands[1].getType()));
    operands[1] = arith::SelectOp::create(builder, mask, operands[1], ones);
  }
  Operation *wide = builder.clone(*op);
  wide->setOperands(operands);
  for (Value result : wide->getResults())
    result.setType(VectorType::get(lanes, result.getType()));
  setVectors(op->getResults(), wide->getResults());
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
      .Case([&](memref::LoadOp load) {
        FlatBuffer buffer(builder, getScalar(load.getMemRef()));
        setVectors(load.getResult(),
                   access.load(buffer.elements,
                               buildPosition(buffer, load.getIndices()), mask));
      })
      .Case([&](memref::StoreOp store) {
        FlatBuffer buffer(builder, getScalar(store.getMemRef()));
        access.store(getVector(store.getValue()), buffer.elements,
                     buildPosition(buffer, store.getIndices()), mask);
      })
      .Case([&](cf::AssertOp assertion) {
        Value fails = buildActive(buildNot(getVector(assertion.getArg())));
        cf::AssertOp::create(builder, assertion.getLoc(),
                             buildNot(buildAny(fails)), assertion.getMsg());
      })
      .Default([&](Operation *) { widenElementwise(op); });
}

Values Widener::widen(Block &block, ValueRange arguments) {
  setVectors(block.getArguments().take_back(arguments.size()), arguments);
  for (Operation &op : block.without_terminator())
    widen(&op);
  return getVectors(block.getTerminator()->getOperands());
}

/// Returns whether Widener can handle `op`, whatever varies.
static bool hasVectorForm(Operation *op) {
  auto isSupported = [](Type type) {
    auto buffer = dyn_cast<MemRefType>(type);
    return buffer ? buffer.isStrided() && isLaneType(buffer.getElementType())
                  : isLaneType(type);
  };
  if (isa<memref::LoadOp, memref::StoreOp, memref::DimOp>(op))
    return llvm::all_of(op->getOperandTypes(), isSupported) &&
           (!isa<memref::DimOp>(op) || getConstantIntValue(op->getOperand(1)));
  return llvm::all_of(op->getOperandTypes(), isLaneType) &&
         llvm::all_of(op->getResultTypes(), isLaneType) &&
         (isa<scf::IfOp, scf::ForOp, scf::WhileOp, scf::YieldOp,
              scf::ConditionOp, cf::AssertOp, arith::ConstantOp>(op) ||
          (isa<arith::ArithDialect, math::MathDialect>(op->getDialect()) &&
           OpTrait::hasElementwiseMappableTraits(op)));
}

/// Builds the iterations of `loop` from `begin` to `end`, on partial results.
static Values buildVectorLoop(ImplicitLocOpBuilder &builder, scf::ForOp loop,
                              int64_t lanes, Value begin, Value end,
                              bool isMasked, ValueRange partials) {
  Value step = arith::ConstantIndexOp::create(builder, lanes);
  auto buildBody = [&](OpBuilder &, Location, Value first, ValueRange carries) {
    Value mask;
    if (isMasked) {
      Value rest = arith::SubIOp::create(builder, end, first);
      mask = vector::CreateMaskOp::create(
          builder, VectorType::get(lanes, builder.getI1Type()),
          ValueRange(arith::MinSIOp::create(builder, rest, step)));
    }
    Widener widener(builder, lanes, mask);
    widener.setConsecutive(loop.getInductionVar(), first);
    Values updated = widener.widen(*loop.getBody(), carries);
    if (mask)
      for (auto [value, old] : llvm::zip(updated, carries))
        value = arith::SelectOp::create(builder, mask, value, old);
    scf::YieldOp::create(builder, updated);
  };
  return scf::ForOp::create(builder, begin, end, step, partials, buildBody)
      .getResults();
}

static void vectorize(scf::ForOp loop, int64_t lanes) {
  SmallVector<Operation *> combiners;
  for (auto [carry, updated] :
       llvm::zip(loop.getRegionIterArgs(), loop.getYieldedValues()))
    combiners.push_back(matchCombiner(carry, updated));
  int64_t numOps = 0;
  WalkResult walk = loop.walk([&](Operation *op) {
    ++numOps;
    return WalkResult(success(hasVectorForm(op)));
  });
  if (walk.wasInterrupted() || llvm::is_contained(combiners, nullptr))
    return;

  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  Values partials = llvm::map_to_vector(combiners, [&](Operation *combiner) {
    return LaneBuilder(builder, lanes)
        .broadcast(buildNeutral(builder, combiner));
  });

  // A mask costs a short body too much to have it on every iteration.
  constexpr int64_t shortBody = 32;
  Value begin = loop.getLowerBound(), end = loop.getUpperBound();
  Value count = builder.createOrFold<arith::SubIOp>(end, begin);
  std::optional<int64_t> staticCount = getConstantIntValue(count);
  bool hasRemainder = !staticCount || *staticCount % lanes != 0;
  if (hasRemainder && numOps <= shortBody &&
      (!staticCount || *staticCount > 4 * lanes)) {
    Value middle = builder.createOrFold<arith::SubIOp>(
        end, builder.createOrFold<arith::RemSIOp>(
                 count, arith::ConstantIndexOp::create(builder, lanes)));
    partials = buildVectorLoop(builder, loop, lanes, begin, middle,
                               /*isMasked=*/false, partials);
    begin = middle;
  }
  partials =
      buildVectorLoop(builder, loop, lanes, begin, end, hasRemainder, partials);

  for (auto [combiner, partial, init, result] :
       llvm::zip(combiners, partials, loop.getInitArgs(), loop.getResults()))
    result.replaceAllUsesWith(vector::ReductionOp::create(
        builder, *linalg::getCombinerOpKind(combiner), partial, init,
        arith::FastMathFlags::reassoc));
  loop.erase();
}

/// LLVM would spend most of its time on unrolling and vectorising these loops
/// again, for no gain. It may still unroll a few iterations.
static void keepAsItIs(scf::ForOp loop) {
  if (std::optional<APInt> count = loop.getStaticTripCount();
      count && count->ule(4))
    return;
  MLIRContext *context = loop.getContext();
  auto yes = BoolAttr::get(context, true);
  loop->setAttr("loop_annotation",
                LLVM::LoopAnnotationAttr::get(
                    context, /*disableNonforced=*/yes, {}, {},
                    LLVM::LoopUnrollAttr::get(context, /*disable=*/yes, {}, {},
                                              {}, {}, {}, {}),
                    {}, {}, {}, {}, {}, {}, {}, /*isVectorized=*/yes, {}, {},
                    {}));
}

namespace {
struct Vectorize : vmap::codegen::impl::VectorizePassBase<Vectorize> {
  void runOnOperation() override {
    getOperation().walk([](scf::ForOp loop) {
      if (auto lanes = dyn_cast_if_present<IntegerAttr>(
              loop->removeAttr(kLanesAttrName)))
        vectorize(loop, lanes.getInt());
    });
    getOperation().walk(keepAsItIs);
    allowFusedMultiplyAdd(getOperation());
  }
};
} // namespace
