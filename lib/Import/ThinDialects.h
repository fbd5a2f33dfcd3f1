//===- ThinDialects.h - Dialects that are read to be imported ---*- C++ -*-===//
//
// A thin dialect stands in for one that is not part of MLIR. It defines no op:
// a parser turns each pretty form into the generic one, and the op's conversion
// checks it. Its attributes and types keep their text, as opaque ones.
//
// To add one, give it a row in ThinDialects.cpp, and add conversions by name.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IMPORT_THINDIALECTS_H
#define VMAP_LIB_IMPORT_THINDIALECTS_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/Operation.h"

namespace mlir::vmap {

/// For our own tools only, since a host compiler may have the real dialects.
void registerThinDialects(DialectRegistry &registry);

/// Returns whether `op` is of a thin dialect. No verifier has seen such an op.
bool isThin(Operation *op);

/// Checks what MLIR takes on trust in a thin op: that each region is one block
/// which is not empty, and defines its values before it uses them. Also turns
/// the properties of the generic form into attributes, where passes see the
/// symbols that they name.
LogicalResult adoptThinOps(Operation *root);

} // namespace mlir::vmap

#endif // VMAP_LIB_IMPORT_THINDIALECTS_H
