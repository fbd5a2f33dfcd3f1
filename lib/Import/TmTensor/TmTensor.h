//===- TmTensor.h - torch-mlir's tm_tensor dialect --------------*- C++ -*-===//

#ifndef VMAP_LIB_IMPORT_TMTENSOR_TMTENSOR_H
#define VMAP_LIB_IMPORT_TMTENSOR_TMTENSOR_H

#include "Import/Importer.h"
#include "mlir/IR/OpImplementation.h"

namespace mlir::vmap::tm_tensor {

/// The attribute that counts the `ins` and the `outs` among the operands.
inline constexpr StringLiteral kSegmentSizes = "operandSegmentSizes";

/// Parses the pretty form of an op, after its name.
ParseResult parseOp(OpAsmParser &parser, OperationState &state);

void populateConversions(Conversions &conversions);

} // namespace mlir::vmap::tm_tensor

#endif // VMAP_LIB_IMPORT_TMTENSOR_TMTENSOR_H
