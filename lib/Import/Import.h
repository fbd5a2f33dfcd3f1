//===- Import.h - From other dialects to those that the rules know *- C++
//-*-===//

#ifndef VMAP_LIB_IMPORT_IMPORT_H
#define VMAP_LIB_IMPORT_IMPORT_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap {

/// Rewrites the TOSA ops and the affine control flow in `root` with upstream's
/// conversions. An op that they cannot convert stays.
void convertToCoreDialects(Operation *root);

} // namespace mlir::vmap

#endif // VMAP_LIB_IMPORT_IMPORT_H
