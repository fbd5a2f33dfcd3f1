//===- Requirements.cpp - What each op asks of its extents ----------------===//

#include "Codegen/Checks/Requirements.h"

#include "Codegen/Checks/Counting.h"
#include "VmapDialect/IR/Primitive.h"
#include "VmapDialect/IR/ShapeInference.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using arith::CmpIPredicate;

/// Returns whether `index` has each loop once, and only rises or only falls
/// with it.
static bool isMonotone(AffineExpr index) {
  llvm::SmallDenseSet<AffineExpr> loops;
  auto check = [&](AffineExpr part) {
    if (isa<AffineDimExpr>(part))
      return loops.insert(part).second;
    auto binary = dyn_cast<AffineBinaryOpExpr>(part);
    return !binary || part.getKind() == AffineExprKind::Add ||
           (part.getKind() != AffineExprKind::Mod &&
            isa<AffineConstantExpr>(binary.getRHS()));
  };
  return !index
              .walk([&](AffineExpr part) {
                return WalkResult(success(check(part)));
              })
              .wasInterrupted();
}

/// Returns the highest or the lowest value of a monotone `index`.
static AffineExpr findExtreme(AffineExpr index, ArrayRef<AffineExpr> ranges,
                              bool isHighest) {
  if (auto loop = dyn_cast<AffineDimExpr>(index))
    return isHighest ? ranges[loop.getPosition()] - 1
                     : getAffineConstantExpr(0, index.getContext());
  auto binary = dyn_cast<AffineBinaryOpExpr>(index);
  if (!binary)
    return index;
  bool falls = index.getKind() != AffineExprKind::Add &&
               cast<AffineConstantExpr>(binary.getRHS()).getValue() < 0;
  return getAffineBinaryOpExpr(
      index.getKind(), findExtreme(binary.getLHS(), ranges, isHighest != falls),
      findExtreme(binary.getRHS(), ranges, isHighest));
}

namespace {
/// Builds the assertions of one op, in a block of their own.
class OpChecker {
public:
  OpChecker(Operation *op, KnownExtents &known, Block &assertions)
      : op(op), known(known), builder(op->getLoc(), op->getContext()) {
    builder.setInsertionPointToEnd(&assertions);
  }

  LogicalResult run();

private:
  AffineExpr getConstant(int64_t n) { return builder.getAffineConstantExpr(n); }
  Shape getAll(ArrayRef<OpFoldResult> sizes) {
    return llvm::map_to_vector(
        sizes, [&](OpFoldResult size) { return known.get(size); });
  }
  Value getFlag(bool holds) {
    return arith::ConstantIntOp::create(builder, holds, /*width=*/1);
  }
  Value both(Value lhs, Value rhs) {
    return builder.createOrFold<arith::AndIOp>(lhs, rhs);
  }
  Value either(Value lhs, Value rhs) {
    return builder.createOrFold<arith::OrIOp>(lhs, rhs);
  }
  Value compare(CmpIPredicate predicate, AffineExpr lhs, AffineExpr rhs);
  Value isInside(AffineExpr index, AffineExpr extent);
  Value isCountable(ArrayRef<AffineExpr> factors);

  void require(Value condition, const Twine &complaint);
  void requireEqual(AffineExpr lhs, AffineExpr rhs, const Twine &complaint);
  void requireShape(Value value, ArrayRef<AffineExpr> shape);
  void requireSizes(ArrayRef<AffineExpr> sizes);
  void requireProduct(ArrayRef<AffineExpr> extents);
  void requireEachInside(AffineExpr index, ArrayRef<AffineExpr> ranges,
                         AffineExpr extent, const Twine &complaint);

  void checkSameShapes();
  void checkStructured(linalg::LinalgOp structured);
  void checkCast(tensor::CastOp cast);
  void checkConcat(tensor::ConcatOp concat);
  void checkExpand(tensor::ExpandShapeOp expand);
  void checkCollapse(tensor::CollapseShapeOp collapse);
  void checkReshape(tensor::ReshapeOp reshape);
  void checkPad(tensor::PadOp pad);
  void checkScatter(tensor::ScatterOp scatter);
  Value isWindowInside(OpFoldResult offset, AffineExpr size, AffineExpr stride,
                       AffineExpr extent);
  template <typename OpT>
  void checkSlice(OpT slice, Value whole, Value part);
  template <typename OpT>
  void checkTiles(OpT pack, Value plain, Value tiled);

  Operation *op;
  KnownExtents &known;
  ImplicitLocOpBuilder builder;
  bool alwaysFails = false;
};
} // namespace

//===----------------------------------------------------------------------===//
// Conditions
//===----------------------------------------------------------------------===//

Value OpChecker::compare(CmpIPredicate predicate, AffineExpr lhs,
                         AffineExpr rhs) {
  // Numbers a known distance apart keep their order, unless they wrap around.
  std::optional<int64_t> difference = known.subtract(lhs, rhs);
  if (difference && predicate == CmpIPredicate::eq)
    return getFlag(*difference == 0);
  if (difference && predicate == CmpIPredicate::sle &&
      (known.isSize(lhs) || known.isSize(rhs)) && *difference >= -kMaxCount &&
      *difference <= kMaxCount)
    return getFlag(*difference <= 0);
  Value left = known.build(builder, lhs), right = known.build(builder, rhs);
  return builder.createOrFold<arith::CmpIOp>(predicate, left, right);
}

Value OpChecker::isInside(AffineExpr index, AffineExpr extent) {
  return compare(CmpIPredicate::ult, index, extent);
}

Value OpChecker::isCountable(ArrayRef<AffineExpr> factors) {
  return buildIsCountable(builder,
                          llvm::map_to_vector(factors, [&](AffineExpr factor) {
                            return OpFoldResult(known.build(builder, factor));
                          }));
}

void OpChecker::require(Value condition, const Twine &complaint) {
  if (alwaysFails || matchPattern(condition, m_One()))
    return;
  alwaysFails = matchPattern(condition, m_Zero());
  cf::AssertOp::create(builder, condition,
                       (op->getName().getStringRef() + ": " + complaint).str());
}

void OpChecker::requireEqual(AffineExpr lhs, AffineExpr rhs,
                             const Twine &complaint) {
  if (lhs == rhs)
    return;
  require(compare(CmpIPredicate::eq, lhs, rhs), complaint);
  if (!alwaysFails)
    known.learnEqual(lhs, rhs);
}

/// Says which extent of which operand or result is at fault.
static std::string describeMisfit(Operation *op, Value value, int64_t axis) {
  std::string text = "the extent of axis " + std::to_string(axis) + " of ";
  if (value.getDefiningOp() == op)
    return text + "the result does not fit the operands";
  auto operands = op->getOperands();
  return text + "operand #" +
         std::to_string(llvm::find(operands, value) - operands.begin()) +
         " does not fit the other operands";
}

/// The dynamic extents of a result follow from the operands, and need no check.
void OpChecker::requireShape(Value value, ArrayRef<AffineExpr> shape) {
  auto type = cast<ShapedType>(value.getType());
  for (auto [axis, extent] : llvm::enumerate(shape))
    if (value.getDefiningOp() != op || !type.isDynamicDim(axis))
      requireEqual(known.get({value, int64_t(axis)}), extent,
                   describeMisfit(op, value, axis));
}

/// For the shape of a new tensor.
void OpChecker::requireSizes(ArrayRef<AffineExpr> sizes) {
  if (llvm::all_of(sizes, [&](AffineExpr size) { return known.isSize(size); }))
    return;
  require(isCountable(sizes), "a size is negative or overflows");
  for (AffineExpr size : sizes)
    known.learnSize(size);
}

/// For extents that are multiplied. A tensor need never be in memory, so it
/// can be larger than any allocation would allow.
void OpChecker::requireProduct(ArrayRef<AffineExpr> extents) {
  Shape dynamic = llvm::filter_to_vector(extents, [](AffineExpr extent) {
    return !isa<AffineConstantExpr>(extent);
  });
  if (dynamic.size() < 2)
    return;
  // The axes of one tensor were counted together where it was made.
  std::optional<ExtentRef> first = known.getOrigin(dynamic.front());
  Shape counted;
  if (first)
    counted = known.getShape(first->value);
  if (!llvm::all_of(dynamic, [&](AffineExpr extent) {
        return llvm::count(dynamic, extent) <= llvm::count(counted, extent);
      }))
    require(isCountable(extents), "the number of elements overflows");
}

/// Tries `index` at each point of the loops that it depends on.
void OpChecker::requireEachInside(AffineExpr index, ArrayRef<AffineExpr> ranges,
                                  AffineExpr extent, const Twine &complaint) {
  Value one = arith::ConstantIndexOp::create(builder, 1);
  SmallVector<Value> begins(ranges.size(),
                            known.build(builder, getConstant(0)));
  SmallVector<Value> ends, steps(ranges.size(), one);
  for (auto [loop, range] : llvm::enumerate(ranges)) {
    Value end = known.build(builder, range);
    ends.push_back(index.isFunctionOfDim(loop)
                       ? end
                       : builder.createOrFold<arith::MinSIOp>(end, one));
  }
  Value limit = known.build(builder, extent);
  scf::buildLoopNest(
      builder, op->getLoc(), begins, ends, steps,
      [&](OpBuilder &, Location, ValueRange point) {
        Value at = affine::AffineApplyOp::create(
            builder, AffineMap::get(ranges.size(), 0, index), point);
        require(arith::CmpIOp::create(builder, CmpIPredicate::ult, at, limit),
                complaint);
      });
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

void OpChecker::checkSameShapes() {
  std::optional<Shape> shape;
  for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults())) {
    if (!isa<RankedTensorType, MemRefType>(value.getType()))
      continue;
    if (shape)
      requireShape(value, *shape);
    else if (value.getDefiningOp() != op)
      shape = known.getShape(value);
  }
}

void OpChecker::checkStructured(linalg::LinalgOp structured) {
  struct Access {
    AffineExpr index, extent;
    std::string complaint;
  };
  SmallVector<Access> windows;
  Shape ranges(structured.getNumLoops());
  for (auto [operand, map] :
       llvm::zip(op->getOperands(), structured.getIndexingMapsArray())) {
    for (auto [axis, index, extent] :
         llvm::enumerate(map.getResults(), known.getShape(operand))) {
      std::string complaint = describeMisfit(op, operand, axis);
      auto loop = dyn_cast<AffineDimExpr>(index);
      if (!loop)
        windows.push_back({index, extent, complaint});
      else if (AffineExpr &range = ranges[loop.getPosition()]; range)
        requireEqual(extent, range, complaint);
      else
        range = extent;
    }
  }

  for (const auto &[index, extent, complaint] : windows) {
    if (!isMonotone(index)) {
      requireEachInside(index, ranges, extent, complaint);
      continue;
    }
    AffineExpr lowest = findExtreme(index, ranges, /*isHighest=*/false);
    AffineExpr highest = findExtreme(index, ranges, /*isHighest=*/true);
    Value fits = compare(CmpIPredicate::sle, getConstant(0), lowest);
    fits = both(fits, compare(CmpIPredicate::sle, highest + 1, extent));
    // With no iterations, nothing is read.
    for (AffineExpr range : ranges)
      fits = either(compare(CmpIPredicate::eq, range, getConstant(0)), fits);
    require(fits, complaint);
  }
}

void OpChecker::checkCast(tensor::CastOp cast) {
  auto type = dyn_cast<RankedTensorType>(cast.getType());
  if (!type)
    return;
  Value source = cast.getSource();
  while (isa<UnrankedTensorType>(source.getType()) &&
         source.getDefiningOp<tensor::CastOp>())
    source = source.getDefiningOp()->getOperand(0);

  auto ranked = dyn_cast<RankedTensorType>(source.getType());
  require(ranked ? getFlag(ranked.getRank() == type.getRank())
                 : compare(CmpIPredicate::eq,
                           known.get(ExtentRef{
                               tensor::RankOp::create(builder, source)}),
                           getConstant(type.getRank())),
          "the rank of the result is not that of the operand");
  for (auto [axis, extent] : llvm::enumerate(type.getShape()))
    if (ShapedType::isStatic(extent) && !alwaysFails)
      requireEqual(known.get({source, int64_t(axis)}), getConstant(extent),
                   describeMisfit(op, op->getResult(0), axis));
}

void OpChecker::checkConcat(tensor::ConcatOp concat) {
  int64_t axis = concat.getDim();
  Shape shape = known.getShape(concat.getInputs().front());
  AffineExpr total = shape[axis];
  for (Value input : concat.getInputs().drop_front()) {
    shape[axis] = known.get({input, axis});
    total = total + shape[axis];
    requireShape(input, shape);
  }
  shape[axis] = total;
  requireShape(concat, shape);
}

void OpChecker::checkExpand(tensor::ExpandShapeOp expand) {
  Shape sizes = getAll(expand.getMixedOutputShape());
  requireSizes(sizes);
  for (auto [group, extent] : llvm::zip(expand.getReassociationIndices(),
                                        known.getShape(expand.getSrc()))) {
    ArrayRef<AffineExpr> parts =
        ArrayRef(sizes).slice(group.front(), group.size());
    requireProduct(parts);
    requireEqual(computeProduct(op->getContext(), parts), extent,
                 "the product of the sizes is not the extent that they split");
  }
}

void OpChecker::checkCollapse(tensor::CollapseShapeOp collapse) {
  Shape extents = known.getShape(collapse.getSrc());
  for (ReassociationIndicesRef group : collapse.getReassociationIndices())
    requireProduct(ArrayRef(extents).slice(group.front(), group.size()));
}

void OpChecker::checkReshape(tensor::ReshapeOp reshape) {
  auto type = dyn_cast<RankedTensorType>(reshape.getType());
  if (!type || !reshape.getSource().getType().hasRank())
    return;
  Shape sizes;
  for (int64_t axis : llvm::seq(type.getRank())) {
    Value at = arith::ConstantIndexOp::create(builder, axis);
    sizes.push_back(known.get(ExtentRef{getValueOrCreateCastToIndexLike(
        builder, op->getLoc(), builder.getIndexType(),
        builder.createOrFold<tensor::ExtractOp>(reshape.getShape(), at))}));
  }
  Shape extents = known.getShape(reshape.getSource());
  requireShape(reshape, sizes);
  requireSizes(sizes);
  requireProduct(sizes);
  requireProduct(extents);
  requireEqual(computeProduct(op->getContext(), sizes),
               computeProduct(op->getContext(), extents),
               "the new shape has another number of elements");
}

void OpChecker::checkPad(tensor::PadOp pad) {
  Shape shape = known.getShape(pad.getSource());
  for (auto [extent, low, high] :
       llvm::zip_equal(shape, getAll(pad.getMixedLowPad()),
                       getAll(pad.getMixedHighPad()))) {
    requireSizes(low);
    requireSizes(high);
    extent = extent + low + high;
  }
  requireShape(pad, shape);
}

void OpChecker::checkScatter(tensor::ScatterOp scatter) {
  Shape shape = known.getShape(scatter.getIndices());
  shape.pop_back();
  Shape whole = known.getShape(scatter.getDest());
  bool keepsRank =
      size_t(scatter.getSourceType().getRank()) == shape.size() + whole.size();
  for (auto [axis, extent] : llvm::enumerate(whole))
    if (!llvm::is_contained(scatter.getScatterDims(), axis))
      shape.push_back(extent);
    else if (keepsRank)
      shape.push_back(getConstant(1));
  requireShape(scatter.getSource(), shape);
}

Value OpChecker::isWindowInside(OpFoldResult offset, AffineExpr size,
                                AffineExpr stride, AffineExpr extent) {
  // A loop over the axis stays on it.
  if (auto counter = dyn_cast<Value>(offset); counter && size == 1)
    if (scf::ForOp loop = scf::getForInductionVarOwner(counter);
        loop && known.isSize(known.get(ExtentRef{loop.getLowerBound()})) &&
        known.subtract(known.get(ExtentRef{loop.getUpperBound()}), extent) == 0)
      return getFlag(true);

  AffineExpr first = known.get(offset), zero = getConstant(0);
  Value fits;
  if (stride == 1) {
    fits = getFlag(true);
    for (AffineExpr number : {first, size})
      if (!known.isSize(number))
        fits = both(isCountable(number), fits);
    fits = both(fits, compare(CmpIPredicate::sle, first + size, extent));
  } else {
    Value step = known.build(builder, stride);
    Value backwards =
        builder.createOrFold<arith::SubIOp>(known.build(builder, zero), step);
    Value length = builder.createOrFold<arith::MaxSIOp>(step, backwards);
    fits = buildIsCountable(builder, {known.build(builder, size - 1), length});
    fits = either(compare(CmpIPredicate::eq, size, getConstant(1)), fits);
    fits = both(fits, isInside(first, extent));
    fits = both(fits, isInside(first + (size - 1) * stride, extent));
  }
  return either(compare(CmpIPredicate::eq, size, zero), fits);
}

/// On an axis where the types have both extents, an offset is a mere index.
template <typename OpT>
void OpChecker::checkSlice(OpT slice, Value whole, Value part) {
  Shape sizes = getAll(slice.getMixedSizes()), kept;
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  for (auto [axis, offset, size, stride, extent] : llvm::enumerate(
           slice.getMixedOffsets(), sizes, getAll(slice.getMixedStrides()),
           known.getShape(whole))) {
    if (slice.isDynamicSize(axis) ||
        cast<ShapedType>(whole.getType()).isDynamicDim(axis))
      require(isWindowInside(offset, size, stride, extent),
              "the slice does not fit the extent of axis " + Twine(axis));
    if (!dropped[axis])
      kept.push_back(size);
  }
  requireShape(part, kept);
}

template <typename OpT>
void OpChecker::checkTiles(OpT pack, Value plain, Value tiled) {
  Shape extents = known.getShape(plain), shape = extents;
  Shape tiles = getAll(pack.getMixedTiles()), counts = known.getShape(tiled);
  counts.truncate(shape.size());
  ArrayRef<int64_t> permutation = pack.getOuterDimsPerm();
  if (!permutation.empty())
    applyPermutationToVector(counts, invertPermutationVector(permutation));

  for (auto [axis, tile] : llvm::zip_equal(pack.getInnerDimsPos(), tiles)) {
    require(isInside(tile - 1, getConstant(kMaxCount)),
            "a tile size is not positive, or overflows");
    requireProduct({counts[axis], tile});
    shape[axis] = counts[axis];
    AffineExpr padding = counts[axis] * tile - extents[axis];
    Value fits;
    if constexpr (std::is_same_v<OpT, linalg::UnPackOp>)
      fits = compare(CmpIPredicate::sle, extents[axis], counts[axis] * tile);
    else if (pack.getPaddingValue())
      fits = isInside(padding, tile);
    else
      fits = compare(CmpIPredicate::eq, extents[axis], counts[axis] * tile);
    require(fits, "the tiles do not fit the extent of axis " + Twine(axis));
  }
  if (!permutation.empty())
    applyPermutationToVector(shape, permutation);
  llvm::append_range(shape, tiles);
  requireShape(tiled, shape);
}

LogicalResult OpChecker::run() {
  TypeSwitch<Operation *>(op)
      .Case([&](linalg::LinalgOp structured) { checkStructured(structured); })
      .Case<linalg::SoftmaxOp, bufferization::MaterializeInDestinationOp,
            tensor::BitcastOp, memref::CopyOp>([&](auto) { checkSameShapes(); })
      .Case([&](linalg::PackOp pack) {
        checkTiles(pack, pack.getSource(), pack.getDest());
      })
      .Case([&](linalg::UnPackOp unpack) {
        checkTiles(unpack, unpack.getDest(), unpack.getSource());
      })
      .Case<tensor::EmptyOp, tensor::GenerateOp, tensor::SplatOp,
            bufferization::AllocTensorOp>(
          [&](auto) { requireSizes(known.getShape(op->getResult(0))); })
      .Case([&](tensor::CastOp cast) { checkCast(cast); })
      .Case([&](tensor::ConcatOp concat) { checkConcat(concat); })
      .Case([&](tensor::ExpandShapeOp expand) { checkExpand(expand); })
      .Case([&](tensor::CollapseShapeOp collapse) { checkCollapse(collapse); })
      .Case([&](tensor::ReshapeOp reshape) { checkReshape(reshape); })
      .Case([&](tensor::PadOp pad) { checkPad(pad); })
      .Case([&](tensor::ScatterOp scatter) { checkScatter(scatter); })
      .Case([&](tensor::ExtractSliceOp slice) {
        checkSlice(slice, slice.getSource(), slice);
      })
      .Case<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(
          [&](auto slice) {
            checkSlice(slice, slice.getDest(), slice.getSource());
          })
      .Default([&](auto) {
        if (OpTrait::hasElementwiseMappableTraits(op) &&
            !isa<PrimitiveOpInterface>(op))
          checkSameShapes();
      });
  return failure(alwaysFails);
}

LogicalResult codegen::buildRequirements(Operation *op, KnownExtents &known,
                                         Block &assertions) {
  return OpChecker(op, known, assertions).run();
}
