//===- Explanation.h - Why batching added a copy ----------------*- C++ -*-===//

#ifndef VMAP_LIB_RULES_EXPLANATION_H
#define VMAP_LIB_RULES_EXPLANATION_H

#include "llvm/ADT/StringRef.h"

namespace mlir::vmap {

/// Holds the reason for a broadcast or transpose until the driver knows whether
/// the op stays. The driver removes it.
constexpr llvm::StringLiteral kReasonAttrName = "vmap.reason";

inline constexpr llvm::StringLiteral kMappedSize =
    "a size can differ between examples";

} // namespace mlir::vmap

#endif // VMAP_LIB_RULES_EXPLANATION_H
