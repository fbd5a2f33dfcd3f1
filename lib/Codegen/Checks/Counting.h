//===- Counting.h - Products of sizes that may overflow ---------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_CHECKS_COUNTING_H
#define VMAP_LIB_CODEGEN_CHECKS_COUNTING_H

#include "mlir/IR/Builders.h"

namespace mlir::vmap::codegen {

/// No tensor has more elements than this, and no buffer more bytes. It is more
/// than a process can address, and leaves room for sums and for a batch.
inline constexpr int64_t kMaxCount = int64_t(1) << 48;

/// Builds whether each of `factors`, and their true product, is from 0 to
/// kMaxCount.
Value buildIsCountable(ImplicitLocOpBuilder &builder,
                       ArrayRef<OpFoldResult> factors);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_CHECKS_COUNTING_H
