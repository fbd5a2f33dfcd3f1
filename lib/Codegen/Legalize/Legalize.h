//===- Legalize.h - Ops that upstream would get wrong -----------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_LEGALIZE_LEGALIZE_H
#define VMAP_LIB_CODEGEN_LEGALIZE_LEGALIZE_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::vmap::codegen {

// Each of these rewrites ops into forms that upstream folds and lowers to the
// values that their dialects define. It reports an op that has no such form,
// and changes nothing when it runs again.

/// For arith, math, complex and index.
LogicalResult legalizeArithmetic(ModuleOp module);

/// For scf and cf.
LogicalResult legalizeControlFlow(ModuleOp module);

/// For tensor and linalg.
LogicalResult legalizeStructuredOps(ModuleOp module);

/// Replaces a choice between two whole sparse tensors with a branch, which is
/// all that the sparsifier has code for.
void branchOnSparse(arith::SelectOp op);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_LEGALIZE_LEGALIZE_H
