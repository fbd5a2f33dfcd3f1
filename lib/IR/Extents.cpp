//===- Extents.cpp - Where dynamic extents come from ----------------------===//

#include "IR/Extents.h"

#include "IR/BatchTypes.h"
#include "VmapDialect/IR/ExchangeOps.h"
#include "VmapDialect/IR/Primitive.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;

using MaybeSources = std::optional<ExtentSources>;

static ExtentSources copyOf(Value value, int64_t axis = ExtentRef::kScalar) {
  return {{{value, axis}}, /*isCopy=*/true};
}

/// Adds a source, and returns its symbol.
static AffineExpr addSource(ExtentSources &sources, ExtentRef source) {
  sources.refs.push_back(source);
  return getAffineSymbolExpr(sources.refs.size() - 1,
                             source.value.getContext());
}

static AffineExpr addSource(ExtentSources &sources, OpFoldResult size) {
  if (std::optional<int64_t> constant = getConstantIntValue(size))
    return getAffineConstantExpr(*constant, size.getContext());
  return addSource(sources, ExtentRef{cast<Value>(size)});
}

static ExtentSources withFormula(ExtentSources sources, AffineExpr formula) {
  sources.formula = formula;
  sources.isCopy = sources.refs.size() == 1 && isa<AffineSymbolExpr>(formula);
  return sources;
}

static ExtentSources copyOfSize(OpFoldResult size) {
  ExtentSources sources;
  AffineExpr formula = addSource(sources, size);
  return withFormula(sources, formula);
}

/// For ops that take one operand for each dynamic extent of their result.
static ExtentSources copyOfDynamicSize(OpResult result, int64_t axis,
                                       ValueRange sizes) {
  return copyOf(
      sizes[cast<RankedTensorType>(result.getType()).getDynamicDimIndex(axis)]);
}

static ExtentSources getSliceSources(tensor::ExtractSliceOp slice,
                                     int64_t axis) {
  llvm::SmallBitVector kept = ~slice.getDroppedDims();
  return copyOfSize(
      slice.getMixedSizes()[*std::next(kept.set_bits_begin(), axis)]);
}

static ExtentSources getCollapseSources(tensor::CollapseShapeOp collapse,
                                        int64_t axis) {
  ExtentSources sources;
  AffineExpr product = getAffineConstantExpr(1, collapse.getContext());
  ReassociationIndices group = collapse.getReassociationIndices()[axis];
  for (int64_t part : group)
    if (collapse.getSrcType().getDimSize(part) != 1)
      product = product * addSource(sources, {collapse.getSrc(), part});
  return withFormula(sources, product);
}

static ExtentSources getReshapeSources(tensor::ReshapeOp reshape,
                                       int64_t axis) {
  if (auto list = reshape.getShape().getDefiningOp<tensor::FromElementsOp>())
    return copyOf(list.getElements()[axis]);
  return {{{reshape.getShape()}}};
}

static ExtentSources getPadSources(tensor::PadOp pad, int64_t axis) {
  ExtentSources sources;
  AffineExpr sum = addSource(sources, {pad.getSource(), axis});
  sum = sum + addSource(sources, pad.getMixedLowPad()[axis]);
  sum = sum + addSource(sources, pad.getMixedHighPad()[axis]);
  return withFormula(sources, sum);
}

static ExtentSources getConcatSources(tensor::ConcatOp concat, int64_t axis) {
  if (axis != static_cast<int64_t>(concat.getDim()))
    return copyOf(concat.getInputs().front(), axis);
  ExtentSources sources;
  AffineExpr sum = getAffineConstantExpr(0, concat.getContext());
  for (Value input : concat.getInputs())
    sum = sum + addSource(sources, {input, axis});
  return withFormula(sources, sum);
}

static ExtentSources getGatherSources(tensor::GatherOp gather, int64_t axis) {
  int64_t leading = gather.getIndicesType().getRank() - 1;
  if (axis < leading)
    return copyOf(gather.getIndices(), axis);
  int64_t sourceAxis = axis - leading;
  if (gather.getResultType().getRank() !=
      leading + gather.getSourceType().getRank())
    for (int64_t dropped : gather.getGatherDims())
      sourceAxis += dropped <= sourceAxis;
  return copyOf(gather.getSource(), sourceAxis);
}

static MaybeSources getPrimitiveSources(PrimitiveOpInterface op,
                                        unsigned position, int64_t axis) {
  if (BatchMarks::get(op))
    return std::nullopt;
  ShapeInference infer(op->getContext(), op->getOperandTypes(),
                       [&] { return op->emitOpError(); });
  if (failed(op.inferExampleShapes(infer)))
    return std::nullopt;

  Extent extent = infer.getResults()[position][axis];
  ExtentSources sources;
  DenseMap<AffineExpr, AffineExpr> renamed;
  bool isKnown = true;
  extent.walk([&](AffineExpr part) {
    auto expr = dyn_cast<AffineSymbolExpr>(part);
    if (!expr || renamed.contains(expr))
      return;
    ShapeInference::Symbol symbol = infer.getSymbol(expr.getPosition());
    if (symbol.operand >= 0) {
      renamed[expr] =
          addSource(sources, {op->getOperand(symbol.operand), symbol.axis});
      return;
    }
    isKnown = false;
    for (Value operand : op->getOperands()) {
      if (symbol.isDataDependent)
        sources.refs.push_back({operand});
      for (int64_t any : llvm::seq(getExampleShape(operand.getType()).size()))
        sources.refs.push_back({operand, any});
    }
  });
  return isKnown ? withFormula(sources, extent.replace(renamed)) : sources;
}

/// The shapes that a TOSA op gives depend on shapes alone.
static ExtentSources getTosaSources(Operation *op) {
  ExtentSources sources;
  for (Value operand : op->getOperands())
    for (int64_t any : llvm::seq(getExampleShape(operand.getType()).size()))
      sources.refs.push_back({operand, any});
  return sources;
}

static MaybeSources getElementwiseSources(Operation *op, int64_t axis) {
  if (!op->hasTrait<OpTrait::Elementwise>())
    return std::nullopt;
  for (Value operand : op->getOperands())
    if (isa<RankedTensorType>(operand.getType()))
      return copyOf(operand, axis);
  return std::nullopt;
}

MaybeSources vmap::getExtentSources(OpResult result, int64_t axis) {
  auto type = dyn_cast<RankedTensorType>(result.getType());
  if (!type)
    return std::nullopt;
  if (!type.isDynamicDim(axis))
    return ExtentSources();

  Operation *owner = result.getOwner();
  if (owner->getName().getDialectNamespace() == "tosa" &&
      owner->getNumRegions() == 0)
    return getTosaSources(owner);

  return TypeSwitch<Operation *, MaybeSources>(owner)
      .Case<tensor::EmptyOp, tensor::SplatOp>([&](auto op) {
        return copyOfDynamicSize(result, axis, op.getDynamicSizes());
      })
      .Case([&](tensor::GenerateOp op) {
        return copyOfDynamicSize(result, axis, op.getDynamicExtents());
      })
      .Case([&](bufferization::AllocTensorOp op) {
        return op.getCopy()
                   ? copyOf(op.getCopy(), axis)
                   : copyOfDynamicSize(result, axis, op.getDynamicSizes());
      })
      .Case<tensor::CastOp, tensor::BitcastOp, AllToAllOp, BatchReduceOp,
            BorrowOp, ReceiveOp>([&](Operation *op) -> MaybeSources {
        if (!isa<RankedTensorType>(op->getOperand(0).getType()))
          return std::nullopt;
        return copyOf(op->getOperand(0), axis);
      })
      .Case(
          [&](tensor::ExtractSliceOp op) { return getSliceSources(op, axis); })
      .Case([&](tensor::ExpandShapeOp op) {
        return copyOfSize(op.getMixedOutputShape()[axis]);
      })
      .Case([&](tensor::CollapseShapeOp op) {
        return getCollapseSources(op, axis);
      })
      .Case([&](tensor::ReshapeOp op) { return getReshapeSources(op, axis); })
      .Case([&](tensor::PadOp op) { return getPadSources(op, axis); })
      .Case([&](tensor::ConcatOp op) { return getConcatSources(op, axis); })
      .Case([&](tensor::GatherOp op) { return getGatherSources(op, axis); })
      .Case([&](tensor::ScatterOp op) { return copyOf(op.getDest(), axis); })
      .Case([&](AllGatherOp op) {
        return axis == 0 ? ExtentSources() : copyOf(op.getInput(), axis - 1);
      })
      .Case<OwnRowOp, ReduceScatterOp>(
          [&](Operation *op) { return copyOf(op->getOperand(0), axis + 1); })
      .Case([&](ExampleOp op) {
        int64_t batchAxis = op.getAxis();
        return copyOf(op.getBatched(), axis + (axis >= batchAxis));
      })
      .Case([&](PrimitiveOpInterface op) {
        return getPrimitiveSources(op, result.getResultNumber(), axis);
      })
      .Case([&](scf::ForallOp op) {
        return copyOf(op.getOutputs()[result.getResultNumber()], axis);
      })
      .Case([&](DestinationStyleOpInterface op) {
        return copyOf(op.getTiedOpOperand(result)->get(), axis);
      })
      .Default([&](Operation *op) { return getElementwiseSources(op, axis); });
}

Value vmap::buildExtent(OpBuilder &builder, Location loc, ExtentRef extent) {
  if (extent.isScalar())
    return extent.value;
  return builder.createOrFold<tensor::DimOp>(loc, extent.value, extent.axis);
}
