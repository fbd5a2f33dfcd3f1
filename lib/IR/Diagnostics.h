//===- Diagnostics.h - Failures that need no message ------------*- C++ -*-===//

#ifndef VMAP_LIB_IR_DIAGNOSTICS_H
#define VMAP_LIB_IR_DIAGNOSTICS_H

#include "mlir/IR/Diagnostics.h"

namespace mlir::vmap {

/// Takes a message and drops it, for a caller to whom a failure is no error. A
/// default-constructed diagnostic would assert when it is written to.
inline InFlightDiagnostic emitNothing(Location loc) {
  InFlightDiagnostic dropped = emitRemark(loc);
  dropped.abandon();
  return dropped;
}

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_DIAGNOSTICS_H
