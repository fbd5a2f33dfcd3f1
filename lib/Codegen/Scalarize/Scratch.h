//===- Scratch.h - Memory of each example's own -----------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCALARIZE_SCRATCH_H
#define VMAP_LIB_CODEGEN_SCALARIZE_SCRATCH_H

#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::vmap::codegen {

/// Buffers for the examples of a loop, with the example as the last axis. SIMD
/// lanes that agree on an index then load or store one whole vector.
///
/// Tensors are updated in place here. Each update starts a new version of its
/// buffer, and a read of an older one makes the code invalid rather than wrong.
class Scratch {
public:
  /// What a buffer holds at one time.
  struct Slot {
    Value buffer;
    unsigned version = 0;
  };

  /// `loop` counts the examples from 0, and has at most `capacity`.
  Scratch(scf::ForOp loop, int64_t capacity) : loop(loop), capacity(capacity) {}

  /// Returns a new buffer for values of `type`.
  Value allocate(Type type);
  /// Ends the life of what `buffer` holds.
  Slot renew(Value buffer) {
    return {buffer, versions[buffer] = ++lastVersion};
  }
  bool isCurrent(Slot slot) const {
    return versions.lookup(slot.buffer) == slot.version;
  }

  /// Calls `build` for each branch of a conditional. Each sees the versions
  /// from before, and afterwards what any of them wrote is gone.
  LogicalResult inEachBranch(unsigned count,
                             function_ref<LogicalResult(unsigned)> build);

  Value load(ImplicitLocOpBuilder &builder, Slot slot, ValueRange position);
  void store(ImplicitLocOpBuilder &builder, Value buffer, ValueRange position,
             Value element);

  /// Copies the examples on `axis` of `batch` to a buffer, before the loop.
  /// Zeros follow them, up to a multiple of `width`.
  Slot copyIn(Value batch, int64_t axis, int64_t width);
  /// Returns the examples in `buffer` on `axis` of a tensor, after the loop.
  Value copyOut(ImplicitLocOpBuilder &builder, Value buffer, int64_t axis);

  bool hasStaleRead() const { return isStale; }
  int64_t getBytesPerExample() const { return bytesPerExample; }

private:
  Value allocate(ArrayRef<int64_t> shape, Type element);
  Value buildUsedPart(ImplicitLocOpBuilder &builder, Value buffer);

  scf::ForOp loop;
  int64_t capacity;
  int64_t bytesPerExample = 0;
  DenseMap<Value, unsigned> versions;
  unsigned lastVersion = 0;
  bool isStale = false;
};

/// Returns whether nothing uses the value of `use` after it, or runs it again.
bool isLastUse(OpOperand &use);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCALARIZE_SCRATCH_H
