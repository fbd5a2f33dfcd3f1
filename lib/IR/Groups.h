//===- Groups.h - The groups of primitives ----------------------*- C++ -*-===//

#ifndef VMAP_LIB_IR_GROUPS_H
#define VMAP_LIB_IR_GROUPS_H

/// Expands `X(Name)` for each group. Every layer has one file and one entry
/// point for each.
// clang-format off
#define VMAP_FOR_EACH_GROUP(X) \
  X(Activation) \
  X(Arithmetic) \
  X(Combinator) \
  X(Convolution) \
  X(Factorization) \
  X(Fourier) \
  X(Gather) \
  X(Linear) \
  X(Loss) \
  X(Matrix) \
  X(Normalization) \
  X(Optimizer) \
  X(Padding) \
  X(Pooling) \
  X(Random) \
  X(Reduction) \
  X(Resample) \
  X(Scatter) \
  X(Shape) \
  X(Sparse) \
  X(Special)
// clang-format on

namespace mlir::vmap {
class VmapDialect;

void registerMapOps(VmapDialect &dialect);

#define VMAP_DECLARE(Name) void register##Name##Ops(VmapDialect &dialect);
VMAP_FOR_EACH_GROUP(VMAP_DECLARE)
#undef VMAP_DECLARE
} // namespace mlir::vmap

#endif // VMAP_LIB_IR_GROUPS_H
