//===- WindowAccess.h - Gathering and scattering windows --------*- C++ -*-===//

#ifndef VMAP_LIB_CONVERSION_COMBINATOR_WINDOWACCESS_H
#define VMAP_LIB_CONVERSION_COMBINATOR_WINDOWACCESS_H

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/CombinatorOps.h"

namespace mlir::vmap {

Value lowerGatherWindows(GatherWindowsOp op, Lowering &b);
Values lowerScatterWindows(ScatterWindowsOp op, Lowering &b);

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_COMBINATOR_WINDOWACCESS_H
