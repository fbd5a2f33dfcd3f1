//===- Requirements.h - What each op asks of its extents --------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_CHECKS_REQUIREMENTS_H
#define VMAP_LIB_CODEGEN_CHECKS_REQUIREMENTS_H

#include "Codegen/Checks/KnownExtents.h"

namespace mlir::vmap::codegen {

/// Appends to `assertions` what `op` needs of its extents and `known` does not
/// prove. Fails if the op is certain to, whenever it runs.
LogicalResult buildRequirements(Operation *op, KnownExtents &known,
                                Block &assertions);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_CHECKS_REQUIREMENTS_H
