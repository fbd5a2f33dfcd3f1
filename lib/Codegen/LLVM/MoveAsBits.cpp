//===- MoveAsBits.cpp - Move a bf16 as the integer of its bits ------------===//
//
//   llvm.select %c, %a, %b : vector<8xi1>, vector<8xbf16>
//     ->  llvm.select %c, %a, %b : vector<8xi1>, vector<8xi16>
//
// All arithmetic on bf16 has been expanded by now. LLVM would still widen one
// that is only moved, and narrow it again by a call for each lane.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_MOVEASBITSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::LLVM;

static bool isBF16(Value value) { return getElementTypeOrSelf(value).isBF16(); }

static Type getBitsType(Value value) {
  Type bits = IntegerType::get(value.getContext(), 16);
  auto vector = dyn_cast<VectorType>(value.getType());
  return vector ? vector.clone(bits) : bits;
}

static bool onlyMoves(Operation *op) {
  return isa<BitcastOp, BrOp, CondBrOp, ExtractElementOp, FreezeOp,
             InsertElementOp, LoadOp, MaskedLoadOp, MaskedStoreOp, PoisonOp,
             SelectOp, ShuffleVectorOp, StoreOp, SwitchOp, UndefOp, ZeroOp,
             masked_gather, masked_scatter>(op);
}

/// Gives the users of each bf16 among `values` its bits.
static void castToBits(OpBuilder &builder, ValueRange values) {
  for (Value value : llvm::make_filter_range(values, isBF16)) {
    builder.setInsertionPointAfterValue(value);
    auto bits =
        BitcastOp::create(builder, value.getLoc(), getBitsType(value), value);
    value.replaceAllUsesExcept(bits, bits);
  }
}

static void moveAsBits(LLVMFuncOp function) {
  SmallVector<Value> moved;
  SmallVector<Operation *> others;
  for (Block &block : function.getBody()) {
    if (!block.isEntryBlock())
      llvm::copy_if(block.getArguments(), std::back_inserter(moved), isBF16);
    for (Operation &op : block) {
      if (onlyMoves(&op))
        llvm::copy_if(op.getResults(), std::back_inserter(moved), isBF16);
      else
        others.push_back(&op);
    }
  }

  // A call, say, still takes and gives floats.
  OpBuilder builder(function);
  for (Operation *op : others) {
    builder.setInsertionPoint(op);
    for (OpOperand &operand : op->getOpOperands())
      if (Value value = operand.get(); isBF16(value))
        operand.set(
            BitcastOp::create(builder, op->getLoc(), value.getType(), value));
  }
  for (Operation *op : others)
    castToBits(builder, op->getResults());
  castToBits(builder, function.getArguments());
  for (Value value : moved)
    value.setType(getBitsType(value));
}

namespace {
struct MoveAsBits : codegen::impl::MoveAsBitsPassBase<MoveAsBits> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<LLVMFuncOp>())
      if (!function.isExternal())
        moveAsBits(function);
  }
};
} // namespace
