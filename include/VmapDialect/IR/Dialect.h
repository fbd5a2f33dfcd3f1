//===- Dialect.h - The vmap dialect and its attributes ----------*- C++ -*-===//

#ifndef VMAP_IR_DIALECT_H
#define VMAP_IR_DIALECT_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/Operation.h"

#include <optional>

namespace mlir::vmap {
/// The axis of a value that runs over the examples; none if they share it.
using BatchAxis = std::optional<int64_t>;
} // namespace mlir::vmap

#define GET_ATTRDEF_CLASSES
#include "VmapDialect/IR/Attributes.h.inc"

#include "VmapDialect/IR/Dialect.h.inc"

#endif // VMAP_IR_DIALECT_H
