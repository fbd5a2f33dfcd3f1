//===- Masker.cpp - Making ops safe for examples that would not run them --===//
//
// What an idle example computes may be poison, so masks are applied with
// arith.select and never with arith.andi.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Expand/Masker.h"

#include "Analysis/Hazards.h"
#include "IR/TensorUtils.h"
#include "VmapDialect/IR/ScatterOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;

void Masker::setUnchanged(Value value, Value source) {
  if (source && value != source)
    unchanged.try_emplace(value, source);
}

Value Masker::findUnchangedSource(Value value, Block *block) const {
  while (isa_and_present<OpResult>(value) && value.getParentBlock() == block)
    value = unchanged.lookup(value);
  return value;
}

Value Masker::borrow(ImplicitLocOpBuilder &builder, Value value, Value mask) {
  return isMapped(value) ? BorrowOp::create(builder, value, mask) : value;
}

void Masker::borrow(MutableOperandRange operands, Value mask) {
  ImplicitLocOpBuilder builder(operands.getOwner()->getLoc(),
                               operands.getOwner());
  for (OpOperand &operand : operands)
    operand.set(borrow(builder, operand.get(), mask));
}

void Masker::borrowCaptures(Operation *op, Value mask) {
  llvm::SetVector<Value> captures;
  getUsedValuesDefinedAbove(op->getRegions(), captures);
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  for (Value value : captures)
    value.replaceUsesWithIf(borrow(builder, value, mask), [&](OpOperand &use) {
      return op->isProperAncestor(use.getOwner());
    });
}

/// Index 0 exists, since an active example has found an element.
void Masker::maskIndices(MutableOperandRange indices, Value mask) {
  ImplicitLocOpBuilder builder(indices.getOwner()->getLoc(),
                               indices.getOwner());
  for (OpOperand &index : indices)
    if (isMapped(index.get()))
      index.set(
          arith::SelectOp::create(builder, mask, index.get(),
                                  arith::ConstantIndexOp::create(builder, 0)));
}

/// Gives the idle examples indices at which our scatters skip the update.
static void skipScatter(ImplicitLocOpBuilder &builder, OpOperand &indices,
                        Value mask) {
  Type type = builder.getI64Type();
  Value wide = indices.get();
  Type wideType = getTensorType(wide).clone(type);
  if (getElementTypeOrSelf(wide).isIndex())
    wide = arith::IndexCastOp::create(builder, wideType, wide);
  else if (wide.getType() != wideType)
    wide = arith::ExtSIOp::create(builder, wideType, wide);
  Value outside =
      createFilled(builder, getSizes(builder, wide),
                   arith::ConstantIntOp::create(
                       builder, type, std::numeric_limits<int64_t>::max()));
  indices.set(arith::SelectOp::create(builder, mask, wide, outside));
}

// tensor.insert %v into %t[%i]
//   =>  tensor.insert (%mask ? %v : %t[%j]) into %t[%j], %j = %mask ? %i : 0
//
// This costs the update, where a select of the result would cost the tensor.
bool Masker::maskUpdate(Operation *op, Value mask) {
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  auto keepOld = [&](Value old, Value dest) {
    Value update = op->getOperand(0);
    op->setOperand(
        0, arith::SelectOp::create(builder, mask, update,
                                   castTo(builder, old, update.getType())));
    return dest;
  };
  Value dest =
      TypeSwitch<Operation *, Value>(op)
          .Case([&](tensor::InsertOp insert) {
            maskIndices(insert.getIndicesMutable(), mask);
            return keepOld(tensor::ExtractOp::create(builder, insert.getDest(),
                                                     insert.getIndices()),
                           insert.getDest());
          })
          .Case([&](tensor::InsertSliceOp insert) {
            borrow(insert.getOffsetsMutable(), mask);
            borrow(insert.getStridesMutable(), mask);
            return keepOld(tensor::ExtractSliceOp::create(
                               builder, insert.getSourceType(),
                               insert.getDest(), insert.getMixedOffsets(),
                               insert.getMixedSizes(),
                               insert.getMixedStrides()),
                           insert.getDest());
          })
          .Case([&](tensor::ScatterOp scatter) {
            borrow(scatter.getIndicesMutable(), mask);
            return keepOld(tensor::GatherOp::create(
                               builder, scatter.getSourceType(),
                               scatter.getDest(), scatter.getIndices(),
                               scatter.getScatterDims()),
                           scatter.getDest());
          })
          .Case<ScatterOp, ScatterNdOp, ScatterElementsOp>(
              [&](auto scatter) -> Value {
                // Empty tuples cannot be out of range.
                if (llvm::is_contained(
                        scatter.getIndices().getType().getShape(), 0))
                  return {};
                skipScatter(builder, scatter.getIndicesMutable(), mask);
                return scatter.getInput();
              })
          .Default([](Operation *) { return Value(); });
  setUnchanged(op->getResult(0), dest);
  return static_cast<bool>(dest);
}

// linalg.generic { BODY }  =>  linalg.generic { scf.if %mask { BODY } }
static void maskPayload(linalg::GenericOp generic, Value mask) {
  Block *body = generic.getBody();
  Operation *exit = body->getTerminator();
  ImplicitLocOpBuilder builder(generic.getLoc(), exit);
  auto branch = scf::IfOp::create(builder, exit->getOperandTypes(), mask,
                                  /*withElseRegion=*/true);
  for (Operation &op : llvm::make_early_inc_range(
           llvm::make_range(body->begin(), branch->getIterator())))
    if (!isa<linalg::IndexOp>(op))
      op.moveBefore(branch.thenBlock(), branch.thenBlock()->end());
  builder.setInsertionPointToEnd(branch.thenBlock());
  scf::YieldOp::create(builder, exit->getOperands());
  builder.setInsertionPointToEnd(branch.elseBlock());
  scf::YieldOp::create(
      builder, llvm::map_to_vector(exit->getOperandTypes(), [&](Type type) {
        return ub::PoisonOp::create(builder, type).getResult();
      }));
  exit->setOperands(branch.getResults());
}

void Masker::maskOp(Operation *op, Value mask) {
  if (op->getNumResults() == 1 && isMapped(op->getResult(0)) &&
      maskUpdate(op, mask))
    return;
  if (isHarmlessOnAnyData(op))
    return;

  ImplicitLocOpBuilder builder(op->getLoc(), op);
  if (auto check = dyn_cast<cf::AssertOp>(op)) {
    if (isMapped(check.getArg()))
      op->setOperand(0, arith::SelectOp::create(
                            builder, mask, check.getArg(),
                            arith::ConstantIntOp::create(builder, 1, 1)));
    return;
  }
  if (auto extract = dyn_cast<tensor::ExtractOp>(op))
    return maskIndices(extract.getIndicesMutable(), mask);
  if (auto generic = dyn_cast<linalg::GenericOp>(op);
      generic && op->getNumResults() > 0) {
    if (isMapped(op->getResult(0)))
      maskPayload(generic, mask);
    return;
  }

  // The elements that an op only moves or computes with need no copy.
  auto isData = [&](OpOperand &operand) {
    // A body could make an index or a divisor of any element.
    if (isa<PrimitiveOpInterface>(op))
      return op->getNumRegions() == 0 &&
             isa<FloatType>(getElementTypeOrSelf(operand.get()));
    return isa<tensor::TensorDialect>(op->getDialect()) &&
           operand.getOperandNumber() == 0 &&
           isa<TensorType>(operand.get().getType());
  };
  for (OpOperand &operand : op->getOpOperands())
    if (!isData(operand))
      borrow(operand, mask);
  borrowCaptures(op, mask);
}
