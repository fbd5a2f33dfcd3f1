//===- Scratch.cpp - Memory of each example's own -------------------------===//

#include "Codegen/Scalarize/Scratch.h"

#include "Codegen/Target/Target.h"
#include "IR/BatchTypes.h"
#include "IR/Scalar.h"
#include "IR/TensorUtils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

Value Scratch::allocate(ArrayRef<int64_t> shape, Type element) {
  bytesPerExample += computeProduct(shape) * getLaneBits(element) / 8;
  OpBuilder builder(loop);
  auto alloc = memref::AllocOp::create(
      builder, loop.getLoc(),
      MemRefType::get(inserting(shape, shape.size(), capacity), element),
      /*alignment=*/builder.getI64IntegerAttr(64));
  alloc->setAttr(kScratchAttrName, builder.getUnitAttr());
  return alloc;
}

Value Scratch::allocate(Type type) {
  return allocate(getExampleShape(type), getElementTypeOrSelf(type));
}

LogicalResult
Scratch::inEachBranch(unsigned count,
                      function_ref<LogicalResult(unsigned)> build) {
  DenseMap<Value, unsigned> before = versions, after = versions;
  for (unsigned branch : llvm::seq(count)) {
    versions = before;
    if (failed(build(branch)))
      return failure();
    for (auto [buffer, version] : versions)
      after[buffer] = std::max(after[buffer], version);
  }
  versions = std::move(after);
  return success();
}

Value Scratch::load(ImplicitLocOpBuilder &builder, Slot slot,
                    ValueRange position) {
  isStale |= !isCurrent(slot);
  return memref::LoadOp::create(
      builder, slot.buffer,
      inserting(position, position.size(), loop.getInductionVar()));
}

void Scratch::store(ImplicitLocOpBuilder &builder, Value buffer,
                    ValueRange position, Value element) {
  memref::StoreOp::create(
      builder, element, buffer,
      inserting(position, position.size(), loop.getInductionVar()));
}

Value Scratch::buildUsedPart(ImplicitLocOpBuilder &builder, Value buffer) {
  Sizes sizes = memref::getMixedSizes(builder, builder.getLoc(), buffer);
  // No task is empty, and to move one example takes no transposition.
  if (capacity > 1)
    sizes.back() = getAsOpFoldResult(loop.getUpperBound());
  return memref::SubViewOp::create(
      builder, buffer, Sizes(sizes.size(), builder.getIndexAttr(0)), sizes,
      Sizes(sizes.size(), builder.getIndexAttr(1)));
}

Scratch::Slot Scratch::copyIn(Value batch, int64_t axis, int64_t width) {
  RankedTensorType type = getTensorType(batch);
  SmallVector<int64_t> order = llvm::to_vector(llvm::seq(type.getRank()));
  std::rotate(&order[axis], &order[axis] + 1, order.end());
  Value buffer =
      allocate(ArrayRef(applyPermutation(type.getShape(), order)).drop_back(),
               type.getElementType());

  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  // Idle lanes compute on what is there, which could be slow denormals.
  if (isa<FloatType>(type.getElementType())) {
    Scalar count(builder, loop.getUpperBound()), rest = count % width;
    scf::IfOp::create(
        builder, (rest != 0).getValue(), [&](OpBuilder &, Location) {
          Sizes sizes =
              memref::getMixedSizes(builder, builder.getLoc(), buffer);
          Sizes offsets(sizes.size(), builder.getIndexAttr(0));
          sizes.back() = builder.getIndexAttr(width);
          offsets.back() = (count - rest).getValue();
          Value last = memref::SubViewOp::create(
              builder, buffer, offsets, sizes,
              Sizes(sizes.size(), builder.getIndexAttr(1)));
          Value zero = arith::ConstantOp::create(
              builder, builder.getZeroAttr(type.getElementType()));
          linalg::FillOp::create(builder, zero, last);
          scf::YieldOp::create(builder);
        });
  }
  Value target = buildUsedPart(builder, buffer);
  // The two agree on whether the number of examples is static.
  type =
      type.clone(applyPermutation(cast<MemRefType>(target.getType()).getShape(),
                                  invertPermutationVector(order)));
  Value source = bufferization::ToBufferOp::create(
      builder, bufferization::getMemRefTypeWithFullyDynamicLayout(type),
      castTo(builder, batch, type), /*read_only=*/true);
  linalg::TransposeOp::create(builder, source, target, order);
  return renew(buffer);
}

Value Scratch::copyOut(ImplicitLocOpBuilder &builder, Value buffer,
                       int64_t axis) {
  Value part = buildUsedPart(builder, buffer);
  Value examples = bufferization::ToTensorOp::create(
      builder, memref::getTensorTypeFromMemRefType(part.getType()), part,
      /*restrict=*/true, /*writable=*/false);
  return moveAxis(builder, examples, getRank(examples) - 1, axis);
}

bool codegen::isLastUse(OpOperand &use) {
  // Of each block between the definition and the use, the op that leads there.
  llvm::SmallDenseMap<Block *, Operation *> path;
  for (Operation *op = use.getOwner();; op = op->getParentOp()) {
    path[op->getBlock()] = op;
    if (op->getBlock() == use.get().getParentBlock())
      break;
    if (!isa<scf::IfOp, scf::IndexSwitchOp>(op->getParentOp()))
      return false;
  }
  return llvm::all_of(use.get().getUses(), [&](OpOperand &other) {
    Operation *op = other.getOwner();
    while (!path.contains(op->getBlock()))
      op = op->getParentOp();
    // Within an op that leads to the use, it is in another branch.
    Operation *step = path.lookup(op->getBlock());
    return op == step ? step != use.getOwner() || &other == &use
                      : op->isBeforeInBlock(step);
  });
}
