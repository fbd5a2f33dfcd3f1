//===- SplitComplex.h - Complex values as pairs of real ones ----*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCALARIZE_SPLITCOMPLEX_H
#define VMAP_LIB_CODEGEN_SCALARIZE_SPLITCOMPLEX_H

#include "VmapDialect/IR/MapOps.h"

namespace mlir::vmap::codegen {

/// Replaces `map`, whose primitives have been lowered, with one that has a real
/// and an imaginary part for each complex value, and returns that. An op that
/// cannot take parts keeps its complex values.
MapOp splitComplex(MapOp map);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCALARIZE_SPLITCOMPLEX_H
