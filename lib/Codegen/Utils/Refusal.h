//===- Refusal.h - Why a faster path was not taken --------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_UTILS_REFUSAL_H
#define VMAP_LIB_CODEGEN_UTILS_REFUSAL_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::vmap::codegen {

/// Keeps the first cause that it is given, which is the innermost, for whoever
/// knows whether it is an error, a remark or of no interest.
class Refusal {
public:
  /// Always fails. `format` is that of llvm::formatv.
  template <typename... Ts>
  LogicalResult refuse(Location where, const char *format, Ts &&...values) {
    if (!loc) {
      loc = where;
      cause = llvm::formatv(format, std::forward<Ts>(values)...);
    }
    return failure();
  }

  explicit operator bool() const { return bool(loc); }
  Location getLoc() const { return loc; }
  StringRef getCause() const { return cause; }

private:
  LocationAttr loc;
  std::string cause;
};

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_UTILS_REFUSAL_H
