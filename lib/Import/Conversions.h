//===- Conversions.h - What each imported dialect brings --------*- C++ -*-===//

#ifndef VMAP_LIB_IMPORT_CONVERSIONS_H
#define VMAP_LIB_IMPORT_CONVERSIONS_H

#include "Import/Importer.h"
#include "VmapDialect/IR/MapOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::vmap {

void populateStableHloConversions(Conversions &conversions);

/// Leaves a module with StableHLO without its tuples, tokens, composites,
/// shardings, ops on quantized tensors and small functions.
LogicalResult prepareStableHlo(ModuleOp module);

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

/// Erases the casts in `root` that undo each other.
void cancelCasts(Operation *root);

/// Gives functions signless tensors in the place of the unsigned ones that they
/// would only cast.
void dropSigns(ModuleOp module, bool ofPublicFunctions);

} // namespace mlir::vmap

#endif // VMAP_LIB_IMPORT_CONVERSIONS_H
