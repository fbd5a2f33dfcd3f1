//===- Import.h - From other dialects to the core ones ----------*- C++ -*-===//
//
// Importing rewrites StableHLO, TOSA, quant, ml_program and affine control flow
// into the dialects that the rules know. It folds no op that it is given.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IMPORT_IMPORT_H
#define VMAP_LIB_IMPORT_IMPORT_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::vmap {

/// Checks the structure of thin ops, and settles the signature of each function
/// and the symbols that it uses. Both kinds of import start with this.
LogicalResult prepareForImport(ModuleOp module);

/// Imports all of `module`, and gives each quantized value its storage type.
/// An op that cannot be imported is an error. With `keepSigns`, public
/// functions keep their unsigned types.
LogicalResult importModule(ModuleOp module, bool keepSigns);

/// Imports the maps of `module` and the functions that they call. Every value
/// keeps its type, and an op that cannot be imported stays, unless it is of a
/// thin dialect: that is an error.
LogicalResult importMaps(ModuleOp module);

} // namespace mlir::vmap

#endif // VMAP_LIB_IMPORT_IMPORT_H
