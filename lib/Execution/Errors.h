//===- Errors.h - Formatted llvm::Errors ------------------------*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_ERRORS_H
#define VMAP_LIB_EXECUTION_ERRORS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::vmap {

template <typename... Args>
llvm::Error makeError(const char *format, Args &&...args) {
  return llvm::createStringError(
      llvm::formatv(format, std::forward<Args>(args)...).str());
}

/// Puts "`context`: " before the message of `error`, if it is one.
inline llvm::Error addContext(const llvm::Twine &context, llvm::Error error) {
  if (!error)
    return error;
  return llvm::createStringError(context + ": " +
                                 llvm::toString(std::move(error)));
}

/// Returns "1 result" or "2 results".
inline std::string countOf(size_t count, llvm::StringRef noun) {
  return llvm::formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_ERRORS_H
