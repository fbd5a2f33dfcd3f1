//===- Target.h - The machine that code is generated for --------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TARGET_TARGET_H
#define VMAP_LIB_CODEGEN_TARGET_TARGET_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::vmap::codegen {

/// Facts of the hardware. Nothing else in code generation may ask the host.
struct Target {
  /// Returns the target of the module around `op`, or the host if it has none.
  static Target of(Operation *op);

  /// Returns whether the processor has an extension, such as "avx2", of
  /// those in runtime/CPU/Features.h.
  bool hasFeature(StringRef name) const;

  bool isGPU() const { return !gpu.chip.empty(); }

  /// The processor in LLVM's terms. Each feature starts with `+` or `-`.
  StringRef triple, cpu;
  SmallVector<StringAttr> features;

  /// The width of a SIMD register, and how many there are.
  int64_t vectorBits, numVectorRegisters;
  /// The size of the largest cache that a core has to itself.
  int64_t cacheBytes;
  bool hasFusedMultiplyAdd;

  struct GPU {
    /// The oldest architecture to run on. Empty if the code is for no GPU.
    StringRef chip;
    /// How many threads run in step, and can exchange values.
    int64_t warpSize = 32;
  } gpu;
};

/// Records in `module` that its code is for the processor `cpu`, and for the
/// GPU `chip` unless that is empty. The default processor is the one that the
/// module names, or else the host; one that only drives a GPU is the oldest of
/// its kind.
///
///   llvm.target = #llvm.target<triple = ..., chip = "znver4", features = ...>
///   dlti.target_system_spec = #dlti.target_system_spec<
///       "CPU" = #dlti.target_device_spec<"L2_cache_size_in_bytes" = 1048576>,
///       "GPU" = #dlti.target_device_spec<"chip" = "sm_90">>
LogicalResult recordTarget(ModuleOp module, StringRef cpu, StringRef chip);

/// Returns whether values of `type` can be the lanes of a vector.
bool isLaneType(Type type);

/// Returns the bits that a lane of `type` is given. Narrow types count as 32,
/// since arithmetic mostly widens them.
int64_t getLaneBits(Type type);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TARGET_TARGET_H
