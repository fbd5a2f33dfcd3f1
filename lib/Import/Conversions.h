//===- Conversions.h - What each imported dialect brings --------*- C++ -*-===//

#ifndef VMAP_LIB_IMPORT_CONVERSIONS_H
#define VMAP_LIB_IMPORT_CONVERSIONS_H

#include "Import/Importer.h"
#include "VmapDialect/IR/MapOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::vmap {

void populateTosaConversions(Conversions &conversions);

/// For the globals of ml_program and the variables of TOSA, in `module`.
void populateGlobalConversions(Conversions &conversions, ModuleOp module);

/// Erases those globals and variables, whose uses must be gone.
void eraseGlobals(ModuleOp module);

void populateQuantConversions(Conversions &conversions);

/// Replaces each quantized type with its storage type. The only ops left that
/// depend on quantization must be casts between the two.
void stripQuantizedTypes(ModuleOp module);

/// Reports a batch axis that would move an axis which a quantized type names.
LogicalResult checkQuantizedAxes(MapOp map);

} // namespace mlir::vmap

#endif // VMAP_LIB_IMPORT_CONVERSIONS_H
