//===- Quantization.h - StableHLO's quantized tensors -----------*- C++ -*-===//

#ifndef VMAP_LIB_IMPORT_STABLEHLO_QUANTIZATION_H
#define VMAP_LIB_IMPORT_STABLEHLO_QUANTIZATION_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::hlo {

/// Returns the constraint on quantized types that `op` breaks, or null.
const char *findQuantizationFault(Operation *op);

/// Has `op` compute on floats, unless it only moves quantized elements.
LogicalResult dequantize(Operation *op);

} // namespace mlir::vmap::hlo

#endif // VMAP_LIB_IMPORT_STABLEHLO_QUANTIZATION_H
