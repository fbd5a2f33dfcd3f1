//===- AcrossBatch.cpp - Rules for ops that look at all examples ----------===//

#include "IR/BatchTypes.h"
#include "Rules/Upstream/Payload.h"
#include "Rules/Upstream/Upstream.h"
#include "VmapDialect/IR/ExchangeOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using namespace mlir::vmap;

using arith::AtomicRMWKind;

static AtomicRMWKind getCombiner(BatchReduceKind kind, Type type) {
  auto choose = [&](AtomicRMWKind real, AtomicRMWKind flag,
                    AtomicRMWKind integer) {
    return isa<FloatType>(type) ? real : type.isInteger(1) ? flag : integer;
  };
  if (kind == BatchReduceKind::Max)
    return choose(AtomicRMWKind::maximumf, AtomicRMWKind::ori,
                  AtomicRMWKind::maxs);
  if (kind == BatchReduceKind::Min)
    return choose(AtomicRMWKind::minimumf, AtomicRMWKind::andi,
                  AtomicRMWKind::mins);
  return isa<FloatType>(type) ? AtomicRMWKind::addf : AtomicRMWKind::addi;
}

static Value buildIdentity(Batcher &batcher, AtomicRMWKind combiner,
                           Type type) {
  // Upstream asks for a bit width, which `index` does not have.
  TypedAttr identity = arith::getIdentityValueAttr(
      combiner, type.isIndex() ? batcher.getI64Type() : type, batcher,
      batcher.getLoc());
  if (type.isIndex())
    identity = batcher.getIndexAttr(cast<IntegerAttr>(identity).getInt());
  return arith::ConstantOp::create(batcher, identity);
}

static Value reduceAxis(Batcher &batcher, BatchReduceKind kind, Value batched,
                        int64_t axis) {
  Type type = getElementTypeOrSelf(batched);
  AtomicRMWKind combiner = getCombiner(kind, type);
  Sizes sizes = getSizes(batcher, batched);
  sizes.erase(sizes.begin() + axis);
  Value init =
      createFilled(batcher, sizes, buildIdentity(batcher, combiner, type));
  auto combine = [&](OpBuilder &builder, Location loc, ValueRange elements) {
    linalg::YieldOp::create(builder, loc,
                            arith::getReductionOp(combiner, builder, loc,
                                                  elements[1], elements[0]));
  };
  return linalg::ReduceOp::create(batcher, batched, init, axis, combine)
      .getResult(0);
}

static Value reduceToScalar(Batcher &batcher, BatchReduceKind kind,
                            Value vector) {
  return tensor::ExtractOp::create(
      batcher, reduceAxis(batcher, kind, vector, 0), ValueRange());
}

static Value divideByBatchSize(Batcher &batcher, Value total) {
  Value size = arith::IndexCastOp::create(
      batcher, batcher.getI64Type(),
      getValueOrCreateConstantIndexOp(batcher, batcher.getLoc(),
                                      batcher.getBatchSize()));
  Value divisor =
      arith::SIToFPOp::create(batcher, getElementTypeOrSelf(total), size);
  return arith::DivFOp::create(
      batcher, total, createFilled(batcher, getSizes(batcher, total), divisor));
}

/// Returns the element type in which `op` combines the examples. A sum in `f32`
/// stops growing after 2^24 equal terms. But one of large examples may become
/// part of a matrix product, which needs that type.
static Type getAccumulatorType(BatchReduceOp op) {
  constexpr int64_t fewElements = 16;
  Type type = getElementTypeOrSelf(op.getType());
  if (!isa<FloatType>(type) || op.getKind() == BatchReduceKind::Max ||
      op.getKind() == BatchReduceKind::Min || type.isF64())
    return type;
  ArrayRef<int64_t> shape = getExampleShape(op.getType());
  if (ShapedType::isStaticShape(shape) &&
      ShapedType::getNumElements(shape) < fewElements)
    return Float64Type::get(op.getContext());
  return Float32Type::get(op.getContext());
}

// vmap.batch_reduce sum %x  =>  linalg.reduce { arith.addf } %xs
static LogicalResult batchReduction(BatchReduceOp op, Batcher &batcher) {
  auto [value, axis] = getBatched(op.getInput());
  // One that still has a name belongs to a map further out.
  if (op.getAxisName())
    return batcher.replace(batcher.rebuild(value), *axis);

  BatchReduceKind kind = op.getKind();
  Type type = getElementTypeOrSelf(value);
  Type accumulator = getAccumulatorType(op);
  bool widens = accumulator != type;
  if (widens)
    value = arith::ExtFOp::create(
        batcher, getTensorType(value).clone(accumulator), value);
  value = reduceAxis(batcher, kind, value, *axis);
  if (kind == BatchReduceKind::Mean)
    value = divideByBatchSize(batcher, value);
  if (widens)
    value = arith::TruncFOp::create(batcher, getTensorType(value).clone(type),
                                    value);
  if (!isa<TensorType>(op.getType()))
    value = tensor::ExtractOp::create(batcher, value, ValueRange());
  return batcher.replace(Batched{value, std::nullopt});
}

// vmap.all_gather %x  =>  %xs
static LogicalResult batchAllGather(AllGatherOp op, Batcher &batcher) {
  if (!op.getAxisName())
    return batcher.replace(
        Batched{batcher.moveTo(op.getInput(), 0), std::nullopt});
  auto [value, axis] = getBatched(op.getInput());
  Type type = getBatchedType(value.getType(), 0, op.getType().getDimSize(0));
  return batcher.replace(
      AllGatherOp::create(batcher, type, value, op.getAxisNameAttr())
          .getResult(),
      *axis + 1);
}

// vmap.own_row %xs[%index]  =>  %x
static LogicalResult batchOwnRow(OwnRowOp op, Batcher &batcher) {
  if (!op.getAxisName())
    return batcher.replace(op.getRows(), 0);
  int64_t axis = std::max<int64_t>(Batcher::getPreferredAxis(op.getRows()), 1);
  Value rows = batcher.moveTo(op.getRows(), axis);
  return batcher.replace(
      OwnRowOp::create(batcher, getExampleType(getTensorType(rows), 0), rows,
                       op.getIndex(), op.getAxisNameAttr())
          .getResult(),
      axis - 1);
}

// cf.assert %holds  =>  cf.assert (linalg.reduce { arith.andi } %holds)
static LogicalResult batchAssert(cf::AssertOp op, Batcher &batcher) {
  Value holds = reduceToScalar(batcher, BatchReduceKind::Min,
                               getBatched(op.getArg()).value);
  batcher.getRewriter().modifyOpInPlace(
      op, [&] { op.getArgMutable().assign(holds); });
  return success();
}

// vmap.borrow %x unless %active  =>  %xs[%active[b] ? b : last active, ...]
static LogicalResult batchBorrow(BorrowOp op, Batcher &batcher) {
  Batched input = getBatched(op.getInput());
  if (!input.axis || !isMapped(op.getActive()))
    return batcher.replace(input);

  auto unlessIdle = [&](ImplicitLocOpBuilder &builder, Value example,
                        Value otherwise) -> Value {
    return arith::SelectOp::create(builder, op.getActive(), example, otherwise);
  };
  Value zero = arith::ConstantIndexOp::create(batcher, 0);
  Value lender =
      reduceToScalar(batcher, BatchReduceKind::Max,
                     generateBatch(batcher, {}, batcher.getIndexType(),
                                   [&](ImplicitLocOpBuilder &builder,
                                       Value example, ValueRange) {
                                     return unlessIdle(builder, example, zero);
                                   }));
  Value result = generateBatch(
      batcher, getSizes(batcher, op.getInput()),
      getElementTypeOrSelf(input.value),
      [&](ImplicitLocOpBuilder &builder, Value example, ValueRange position) {
        return tensor::ExtractOp::create(
            builder, input.value,
            inserting(position, *input.axis,
                      unlessIdle(builder, example, lender)));
      });
  return batcher.replace(result, 0);
}

void vmap::populateAcrossBatchRules(RewritePatternSet &patterns) {
  addRule(patterns, batchReduction);
  addRule(patterns, batchAllGather);
  addRule(patterns, batchOwnRow);
  addRule(patterns, batchAssert);
  addRule(patterns, batchBorrow);
}
