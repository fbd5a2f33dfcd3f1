//===- Pieces.cpp - Running a map piece by piece --------------------------===//

#include "Transforms/Maps/Pieces.h"

#include "IR/BatchTypes.h"
#include "Transforms/Maps/Maps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::vmap;

using Sizes = SmallVector<OpFoldResult>;

Value vmap::buildCast(OpBuilder &builder, Location loc, Value value,
                      Type type) {
  if (value.getType() == type)
    return value;
  return tensor::CastOp::create(builder, loc, type, value);
}

Sizes vmap::buildSizes(OpBuilder &builder, Location loc, Value value) {
  Sizes sizes;
  for (auto [axis, extent] : llvm::enumerate(getExampleShape(value.getType())))
    sizes.push_back(ShapedType::isStatic(extent)
                        ? OpFoldResult(builder.getIndexAttr(extent))
                        : OpFoldResult(builder.createOrFold<tensor::DimOp>(
                              loc, value, axis)));
  return sizes;
}

/// Even an empty slice of such a value fails verification.
static bool hasNoElements(Value value) {
  return llvm::is_contained(getExampleShape(value.getType()), 0);
}

Value vmap::buildBatchSlice(OpBuilder &builder, Location loc, Value batched,
                            int64_t axis, OpFoldResult offset,
                            OpFoldResult count) {
  Sizes sizes = buildSizes(builder, loc, batched);
  sizes[axis] = count;
  if (hasNoElements(batched))
    return tensor::EmptyOp::create(builder, loc, sizes,
                                   getElementTypeOrSelf(batched));
  Sizes offsets(sizes.size(), builder.getIndexAttr(0));
  offsets[axis] = offset;
  return tensor::ExtractSliceOp::create(
      builder, loc, batched, offsets, sizes,
      Sizes(sizes.size(), builder.getIndexAttr(1)));
}

Value vmap::buildBatchInsert(OpBuilder &builder, Location loc, Value piece,
                             Value batched, int64_t axis, OpFoldResult offset) {
  if (hasNoElements(batched))
    return batched;
  if (!isa<TensorType>(piece.getType()))
    return tensor::InsertOp::create(
        builder, loc, piece, batched,
        getValueOrCreateConstantIndexOp(builder, loc, offset));
  Sizes sizes = buildSizes(builder, loc, piece);
  Sizes offsets(sizes.size(), builder.getIndexAttr(0));
  offsets[axis] = offset;
  return tensor::InsertSliceOp::create(
      builder, loc, piece, batched, offsets, sizes,
      Sizes(sizes.size(), builder.getIndexAttr(1)));
}

/// Joins a unit batch axis to a neighbour among the `rank` axes of an example.
/// A rank-reducing slice would be ambiguous next to other unit extents.
static SmallVector<ReassociationIndices> groupWithBatchAxis(int64_t rank,
                                                            int64_t axis) {
  SmallVector<ReassociationIndices> groups(rank);
  if (rank > 0)
    for (int64_t batched : llvm::seq(rank + 1))
      groups[std::min(batched - (batched > axis), rank - 1)].push_back(batched);
  return groups;
}

Value vmap::buildExample(OpBuilder &builder, Location loc, Value batched,
                         int64_t axis, OpFoldResult index, Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return tensor::ExtractOp::create(
        builder, loc, batched,
        getValueOrCreateConstantIndexOp(builder, loc, index));
  Value slice = buildBatchSlice(builder, loc, batched, axis, index,
                                builder.getIndexAttr(1));
  return tensor::CollapseShapeOp::create(
      builder, loc, type, slice, groupWithBatchAxis(tensor.getRank(), axis));
}

Value vmap::addUnitAxis(OpBuilder &builder, Location loc, Value example,
                        int64_t axis) {
  auto type = dyn_cast<RankedTensorType>(example.getType());
  if (!type)
    return example;
  SmallVector<OpFoldResult> sizes = buildSizes(builder, loc, example);
  sizes.insert(sizes.begin() + axis, builder.getIndexAttr(1));
  return tensor::ExpandShapeOp::create(
      builder, loc, getBatchedType(type, axis, 1), example,
      groupWithBatchAxis(type.getRank(), axis), sizes);
}

TypedAttr vmap::getIdentity(BatchReduceKind kind, Type type) {
  if (auto real = dyn_cast<FloatType>(type)) {
    const llvm::fltSemantics &semantics = real.getFloatSemantics();
    if (kind == BatchReduceKind::Sum)
      return FloatAttr::get(type, 0.0);
    if (kind == BatchReduceKind::Mean)
      return FloatAttr::get(type, APFloat::getNaN(semantics));
    return FloatAttr::get(
        type, APFloat::getInf(semantics, kind == BatchReduceKind::Max));
  }
  unsigned width = type.isIndex() ? IndexType::kInternalStorageBitWidth
                                  : type.getIntOrFloatBitWidth();
  if (kind == BatchReduceKind::Sum || width == 1)
    return IntegerAttr::get(type, APInt(width, kind == BatchReduceKind::Min));
  return IntegerAttr::get(type, kind == BatchReduceKind::Max
                                    ? APInt::getSignedMinValue(width)
                                    : APInt::getSignedMaxValue(width));
}

static Value buildIdentityOf(OpBuilder &builder, BatchReduceOp reduce,
                             ArrayRef<OpFoldResult> sizes, Type element) {
  Location loc = reduce.getLoc();
  Value identity = arith::ConstantOp::create(
      builder, loc, getIdentity(reduce.getKind(), element));
  if (!isa<TensorType>(reduce.getType()))
    return identity;
  Value init = tensor::EmptyOp::create(builder, loc, sizes, element);
  return linalg::FillOp::create(builder, loc, identity, init).getResult(0);
}

Value vmap::buildIdentity(OpBuilder &builder, BatchReduceOp reduce,
                          ArrayRef<OpFoldResult> sizes) {
  return buildIdentityOf(builder, reduce, sizes,
                         getElementTypeOrSelf(reduce.getType()));
}

static arith::AtomicRMWKind getCombiner(BatchReduceKind kind, Type type) {
  using arith::AtomicRMWKind;
  bool isMax = kind == BatchReduceKind::Max;
  if (kind == BatchReduceKind::Sum)
    return isa<FloatType>(type) ? AtomicRMWKind::addf : AtomicRMWKind::addi;
  if (isa<FloatType>(type))
    return isMax ? AtomicRMWKind::maximumf : AtomicRMWKind::minimumf;
  if (type.isInteger(1))
    return isMax ? AtomicRMWKind::ori : AtomicRMWKind::andi;
  return isMax ? AtomicRMWKind::maxs : AtomicRMWKind::mins;
}

Value vmap::buildCombination(OpBuilder &builder, BatchReduceOp reduce,
                             Value total, Value part) {
  assert(reduce.getKind() != BatchReduceKind::Mean && "not a simple map");
  Location loc = reduce.getLoc();
  arith::AtomicRMWKind combiner =
      getCombiner(reduce.getKind(), getElementTypeOrSelf(total));
  auto combine = [&](OpBuilder &body, Value sum, Value term) {
    if (term.getType() != sum.getType())
      term = arith::ExtFOp::create(body, loc, sum.getType(), term);
    return arith::getReductionOp(combiner, body, loc, sum, term);
  };
  auto type = dyn_cast<RankedTensorType>(total.getType());
  if (!type)
    return combine(builder, total, part);

  AffineMap identity = builder.getMultiDimIdentityMap(type.getRank());
  SmallVector<utils::IteratorType> iterators(type.getRank(),
                                             utils::IteratorType::parallel);
  return linalg::GenericOp::create(
             builder, loc, type, part, total, ArrayRef{identity, identity},
             iterators,
             [&](OpBuilder &body, Location loc, ValueRange elements) {
               linalg::YieldOp::create(body, loc,
                                       combine(body, elements[1], elements[0]));
             })
      .getResult(0);
}

namespace {
/// Gathers the results of a simple map from those of its pieces.
class Assembler {
public:
  Assembler(RewriterBase &rewriter, MapOp map, OpFoldResult step,
            PieceBuilder buildPiece, OwnSums own)
      : rewriter(rewriter), map(map), loc(map.getLoc()),
        batchSize(buildBatchSize(rewriter, map)), step(step),
        buildPiece(buildPiece), own(own) {
    for (auto [position, value] : llvm::enumerate(map.getYieldedValues())) {
      Sizes &sizes = known.emplace_back(buildTracedSizes(rewriter, map, value));
      if (BatchAxis axis = map.getOutAxis(position))
        sizes.insert(sizes.begin() + *axis, batchSize);
    }
  }

  SmallVector<Value> build();

private:
  using Values = SmallVector<Value>;

  BatchReduceOp getReduction(unsigned position) {
    return map.getYieldedValues()[position].getDefiningOp<BatchReduceOp>();
  }
  Value getValue(OpFoldResult size) {
    return getValueOrCreateConstantIndexOp(rewriter, loc, size);
  }

  Values buildInitial(ValueRange firstPiece);
  void assertSameSizes(unsigned position, Value total, Value piece);
  Values add(ValueRange totals, ValueRange piece, OpFoldResult offset);
  Values addRest(ValueRange totals, int64_t start);
  Values buildIfPositive(OpFoldResult count, function_ref<Values()> buildThen,
                         function_ref<Values()> buildElse);

  RewriterBase &rewriter;
  MapOp map;
  Location loc;
  OpFoldResult batchSize, step;
  PieceBuilder buildPiece;
  OwnSums own;
  /// The extents of each result; null where only an example can tell.
  SmallVector<Sizes> known;
};
} // namespace

/// Takes the extents that are not known from `firstPiece`, or else as 0.
SmallVector<Value> Assembler::buildInitial(ValueRange firstPiece) {
  Values totals;
  for (auto [position, result] : llvm::enumerate(map.getResults())) {
    Sizes sizes = known[position];
    for (auto [axis, size] : llvm::enumerate(sizes))
      if (!size)
        size = firstPiece.empty() ? getValue(rewriter.getIndexAttr(0))
                                  : rewriter.createOrFold<tensor::DimOp>(
                                        loc, firstPiece[position], axis);
    if (map.getOutAxis(position)) {
      totals.push_back(tensor::EmptyOp::create(rewriter, loc, sizes,
                                               getElementTypeOrSelf(result)));
      continue;
    }
    BatchReduceOp reduce = getReduction(position);
    Type element = getElementTypeOrSelf(result);
    // After 2^24 pieces, the next would be lost to rounding altogether.
    if (reduce.getKind() == BatchReduceKind::Sum && element.isF32() &&
        !llvm::is_contained(own.positions, position))
      element = rewriter.getF64Type();
    totals.push_back(buildIdentityOf(rewriter, reduce, sizes, element));
  }
  return totals;
}

void Assembler::assertSameSizes(unsigned position, Value total, Value piece) {
  Location origin = map.getYieldedValues()[position].getLoc();
  for (auto [axis, size] : llvm::enumerate(known[position])) {
    if (size)
      continue;
    Value actual = rewriter.createOrFold<tensor::DimOp>(origin, piece, axis);
    Value expected = rewriter.createOrFold<tensor::DimOp>(origin, total, axis);
    Value isEqual = arith::CmpIOp::create(
        rewriter, origin, arith::CmpIPredicate::eq, actual, expected);
    cf::AssertOp::create(rewriter, origin, isEqual,
                         "the size of a result differs between examples");
  }
}

SmallVector<Value> Assembler::add(ValueRange totals, ValueRange piece,
                                  OpFoldResult offset) {
  Values updated;
  for (auto [position, total, part] : llvm::enumerate(totals, piece)) {
    if (llvm::is_contained(own.positions, position)) {
      updated.push_back(own.add(position, total));
      continue;
    }
    assertSameSizes(position, total, part);
    BatchAxis axis = map.getOutAxis(position);
    updated.push_back(
        axis ? buildBatchInsert(rewriter, loc, part, total, *axis, offset)
             : buildCombination(rewriter, getReduction(position), total, part));
  }
  return updated;
}

SmallVector<Value>
Assembler::buildIfPositive(OpFoldResult count, function_ref<Values()> buildThen,
                           function_ref<Values()> buildElse) {
  if (std::optional<int64_t> constant = getConstantIntValue(count))
    return *constant > 0 ? buildThen() : buildElse();
  Value isPositive = arith::CmpIOp::create(
      rewriter, loc, arith::CmpIPredicate::sgt, getValue(count),
      getValue(rewriter.getIndexAttr(0)));
  return scf::IfOp::create(
             rewriter, loc, isPositive,
             [&](OpBuilder &, Location) {
               scf::YieldOp::create(rewriter, loc, buildThen());
             },
             [&](OpBuilder &, Location) {
               scf::YieldOp::create(rewriter, loc, buildElse());
             })
      .getResults();
}

/// Adds the examples from `start` on.
SmallVector<Value> Assembler::addRest(ValueRange totals, int64_t start) {
  if (isConstantIntValue(batchSize, start))
    return totals;
  std::optional<SmallVector<int64_t>> known =
      getConstantIntValues({batchSize, step});
  bool isEven = isOneInteger(step) || (isa<Attribute>(step) && known &&
                                       (*known)[0] % (*known)[1] == 0);
  Value from = getValue(rewriter.getIndexAttr(start));
  Value to = getValue(batchSize), most = getValue(step);
  auto addPiece = [&](OpBuilder &, Location, Value offset, ValueRange carries) {
    OpFoldResult count = step;
    if (!isEven)
      count = rewriter.createOrFold<arith::MinSIOp>(
          loc, arith::SubIOp::create(rewriter, loc, to, offset), most);
    scf::YieldOp::create(rewriter, loc,
                         add(carries, buildPiece(offset, count), offset));
  };
  return scf::ForOp::create(rewriter, loc, from, to, most, totals, addPiece)
      .getResults();
}

SmallVector<Value> Assembler::build() {
  if (llvm::none_of(known, [](const Sizes &sizes) {
        return llvm::is_contained(sizes, OpFoldResult());
      }))
    return addRest(buildInitial({}), /*start=*/0);

  return buildIfPositive(
      batchSize,
      [&] {
        OpFoldResult zero = rewriter.getIndexAttr(0);
        Values first = buildPiece(zero, rewriter.getIndexAttr(1));
        if (isOneInteger(step))
          return addRest(add(buildInitial(first), first, zero), /*start=*/1);
        // It runs again with the others, so as to round as they do.
        return addRest(buildInitial(first), /*start=*/0);
      },
      [&] { return buildInitial({}); });
}

void vmap::replaceWithPieces(RewriterBase &rewriter, MapOp map,
                             OpFoldResult step, PieceBuilder buildPiece,
                             OwnSums own) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(map);
  SmallVector<Value> results =
      Assembler(rewriter, map, step, buildPiece, own).build();
  for (auto [result, type] : llvm::zip(results, map.getResultTypes())) {
    Type element = getElementTypeOrSelf(type);
    if (auto tensor = dyn_cast<TensorType>(result.getType());
        getElementTypeOrSelf(result) != element)
      result = arith::TruncFOp::create(
          rewriter, map.getLoc(),
          tensor ? Type(tensor.clone(element)) : element, result);
    result = buildCast(rewriter, map.getLoc(), result, type);
  }
  rewriter.replaceOp(map, results);
}
