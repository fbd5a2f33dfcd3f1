//===- Vmap.h - The dialect and its passes, for C ---------------*- C++ -*-===//
//
// This follows the conventions of MLIR's own C API, in mlir-c/.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_CAPI_VMAP_H
#define VMAP_CAPI_VMAP_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTNEXTLINE(readability-identifier-naming)
MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Vmap, vmap);

/// Lets mlirParsePassPipeline find `vmap`, `vmap-mark`, `vmap-to-loops` and
/// `vmap-to-linalg`.
MLIR_CAPI_EXPORTED void mlirRegisterVmapPasses(void);

/// The entry of `#vmap.axes` that is written `none`.
#define MLIR_VMAP_AXIS_NONE INT64_MIN
/// The one that is written `ragged`.
#define MLIR_VMAP_AXIS_RAGGED (INT64_MIN + 1)

/// Returns `#vmap.axes<...>`, for `vmap.in_axes` or `vmap.out_axes`. With
/// `repeatsLast`, the last entry stands for all that follow. The dialect must
/// be loaded. Returns null, after a diagnostic, if the list is not valid.
MLIR_CAPI_EXPORTED MlirAttribute mlirVmapAxesAttrGet(MlirContext context,
                                                     intptr_t numAxes,
                                                     const int64_t *axes,
                                                     bool repeatsLast);

MLIR_CAPI_EXPORTED bool mlirAttributeIsAVmapAxes(MlirAttribute attribute);

#ifdef __cplusplus
} // extern "C"
#endif

#endif // VMAP_CAPI_VMAP_H
