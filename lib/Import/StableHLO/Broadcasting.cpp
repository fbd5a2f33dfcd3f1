//===- Broadcasting.cpp - CHLO's elementwise ops that broadcast -----------===//

#include "Import/StableHLO/Tensors.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

/// Gives `operand` unit axes up to `rank`: in front, as NumPy does, or wherever
/// `broadcast_dimensions` puts none of its own.
static Value align(HloOp op, Value operand, int64_t rank) {
  Importer &b = op.getBuilder();
  Ints own = llvm::to_vector(llvm::seq(rank - getRank(operand), rank));
  StringRef name = "broadcast_dimensions";
  if (op.getAttr(name) && getRank(operand) > 0 && getRank(operand) < rank) {
    own = op.getInts(name, own.size());
    op.checkAxes(own, rank, name);
    if (!op.checkAttr(llvm::is_sorted(own), name))
      return {};
  }
  return insertUnitAxes(
      b, b.read(operand),
      llvm::filter_to_vector(llvm::seq(rank), [&](int64_t axis) {
        return !llvm::is_contained(own, axis);
      }));
}

/// Returns the operands with one shape, and their declared elements.
static Values broadcastOperands(HloOp op) {
  Importer &b = op.getBuilder();
  int64_t rank = 0;
  for (Value operand : op.getOperands())
    rank = std::max(rank, getRank(operand));
  Values aligned = llvm::map_to_vector(
      op.getOperands(), [&](Value x) { return align(op, x, rank); });
  if (op.failed())
    return {};

  aligned = b.stretch(aligned);
  Sizes sizes(rank, b.getIndexAttr(1));
  for (int64_t axis : llvm::seq(rank)) {
    for (Value tensor : aligned) {
      if (getTensorType(tensor).getDimSize(axis) == 1)
        continue;
      if (isOneInteger(sizes[axis]))
        sizes[axis] = getSize(b, tensor, axis);
      else
        b.require(b.size(tensor, axis) == b.wrap(sizes[axis]),
                  "the operands differ on axis " + Twine(axis));
    }
  }
  if (op.failed())
    return {};
  for (auto [tensor, operand] : llvm::zip_equal(aligned, op.getOperands())) {
    tensor = b.broadcast(tensor, sizes);
    tensor = b.write(
        tensor, getTensorType(tensor).clone(getElementTypeOrSelf(operand)));
  }
  return aligned;
}

/// Adds `name`, which is the op of CHLO or StableHLO without `broadcast_`.
static void addBroadcast(Catalog &c, StringRef name, int numOperands = 2) {
  std::string plain = name.split('_').second.str();
  Catalog::ConvertFn convert =
      c.lookup((c.contains("chlo." + plain) ? "chlo." : "stablehlo.") + plain);
  c.add(name, {numOperands}, [convert](HloOp op, Importer &b) {
    Values operands = broadcastOperands(op);
    return op.failed() ? Values() : convert(op.withOperands(operands), b);
  });
}

void hlo::addBroadcasting(Catalog &c) {
  addBroadcast(c, "chlo.broadcast_add");
  addBroadcast(c, "chlo.broadcast_and");
  addBroadcast(c, "chlo.broadcast_atan2");
  addBroadcast(c, "chlo.broadcast_compare");
  addBroadcast(c, "chlo.broadcast_complex");
  addBroadcast(c, "chlo.broadcast_divide");
  addBroadcast(c, "chlo.broadcast_maximum");
  addBroadcast(c, "chlo.broadcast_minimum");
  addBroadcast(c, "chlo.broadcast_multiply");
  addBroadcast(c, "chlo.broadcast_next_after");
  addBroadcast(c, "chlo.broadcast_or");
  addBroadcast(c, "chlo.broadcast_polygamma");
  addBroadcast(c, "chlo.broadcast_power");
  addBroadcast(c, "chlo.broadcast_remainder");
  addBroadcast(c, "chlo.broadcast_select", 3);
  addBroadcast(c, "chlo.broadcast_shift_left");
  addBroadcast(c, "chlo.broadcast_shift_right_arithmetic");
  addBroadcast(c, "chlo.broadcast_shift_right_logical");
  addBroadcast(c, "chlo.broadcast_subtract");
  addBroadcast(c, "chlo.broadcast_xor");
  addBroadcast(c, "chlo.broadcast_zeta");
}
