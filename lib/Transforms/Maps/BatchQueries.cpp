//===- BatchQueries.cpp - The size of a batch and the index in it ---------===//

#include "IR/BatchTypes.h"
#include "IR/RaggedAxes.h"
#include "Transforms/Maps/Maps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::vmap;

OpFoldResult vmap::buildCheckedBatchSize(RewriterBase &rewriter, MapOp map) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(map);
  Location loc = map.getLoc();

  OpFoldResult size;
  std::string witness;
  if (int64_t known = map.getStaticBatchSize(); ShapedType::isStatic(known)) {
    size = rewriter.getIndexAttr(known);
    witness = llvm::formatv("the batch size, {0}", known);
  }
  for (auto [position, input] : llvm::enumerate(map.getInputs())) {
    BatchAxis axis = map.getInAxis(position);
    if (!axis || ShapedType::isStatic(getExampleShape(input.getType())[*axis]))
      continue;
    Value extent = rewriter.createOrFold<tensor::DimOp>(loc, input, *axis);
    std::string name = llvm::formatv("axis {0} of operand #{1} ({2})", *axis,
                                     position, input.getType());
    if (!size) {
      size = extent;
      witness = name;
    } else if (!isEqualConstantIntOrValue(size, extent)) {
      Value isEqual = arith::CmpIOp::create(
          rewriter, loc, arith::CmpIPredicate::eq, extent,
          getValueOrCreateConstantIndexOp(rewriter, loc, size));
      cf::AssertOp::create(
          rewriter, loc, isEqual,
          llvm::formatv("unequal batch sizes: {0} differs from {1}", name,
                        witness)
              .str());
    }
  }
  return size;
}

OpFoldResult vmap::buildBatchSize(OpBuilder &builder, MapOp map) {
  if (int64_t known = map.getStaticBatchSize(); ShapedType::isStatic(known))
    return builder.getIndexAttr(known);
  unsigned position = 0;
  while (!map.getInAxis(position))
    ++position;
  // No ragged operand comes before this one.
  ImplicitLocOpBuilder located(map.getLoc(), builder);
  if (!isRagged(map.getInAxes(), position))
    return located.createOrFold<tensor::DimOp>(map.getOperand(position),
                                               *map.getInAxis(position));
  Value count =
      located.createOrFold<tensor::DimOp>(map.getOperand(position + 1), 0);
  return located.createOrFold<arith::SubIOp>(
      count, arith::ConstantIndexOp::create(located, 1));
}

/// Builds [0, 1, ..., size - 1].
static Value buildIota(OpBuilder &builder, Location loc, OpFoldResult size) {
  Value init =
      tensor::EmptyOp::create(builder, loc, size, builder.getIndexType());
  return linalg::GenericOp::create(
             builder, loc, init.getType(), ValueRange(), init,
             builder.getMultiDimIdentityMap(1), utils::IteratorType::parallel,
             [](OpBuilder &body, Location loc, ValueRange) {
               Value index = linalg::IndexOp::create(body, loc, 0);
               linalg::YieldOp::create(body, loc, index);
             })
      .getResult(0);
}

/// Adds an operand that is mapped along axis 0, and returns one element of it.
static Value addMappedVector(RewriterBase &rewriter, MapOp map, Value vector,
                             Location loc) {
  SmallVector<BatchAxis> axes;
  for (unsigned position : llvm::seq(map.getNumOperands()))
    axes.push_back(map.getInAxis(position));
  axes.push_back(0);
  rewriter.modifyOpInPlace(map, [&] {
    map.getInputsMutable().append(vector);
    map.setInAxesAttr(AxesAttr::get(map.getContext(), axes));
  });
  return map.getBody()->addArgument(getElementTypeOrSelf(vector), loc);
}

void vmap::resolveBatchQueries(RewriterBase &rewriter, MapOp map) {
  SmallVector<Operation *> queries;
  map.walk([&](Operation *op) {
    if (isa<AxisIndexOp, AxisSizeOp>(op) && getOwningMap(op) == map)
      queries.push_back(op);
  });
  if (queries.empty())
    return;

  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(map);
  OpFoldResult size = buildBatchSize(rewriter, map);
  Value index;
  for (Operation *query : queries) {
    Location loc = query->getLoc();
    if (isa<AxisSizeOp>(query)) {
      rewriter.replaceOp(query,
                         getValueOrCreateConstantIndexOp(rewriter, loc, size));
      continue;
    }
    if (!index)
      index =
          addMappedVector(rewriter, map, buildIota(rewriter, loc, size), loc);
    rewriter.replaceOp(query, index);
  }
}
