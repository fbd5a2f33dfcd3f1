//===- Compare.h - Equality of arrays up to rounding ------------*- C++ -*-===//

#ifndef VMAP_TOOLS_COMMON_COMPARE_H
#define VMAP_TOOLS_COMMON_COMPARE_H

#include "Execution/Array.h"

namespace mlir::vmap {

/// Returns a relative tolerance that covers the rounding errors of a long
/// computation in `elementType`, and 0 for integers.
double getTolerance(Type elementType);

/// Succeeds if the arrays have the same type and elements, and otherwise
/// describes the first difference.
///
/// Integers have to be equal, and so do NaNs and infinities. Other floats may
/// differ by `tolerance` times the sum of the expected magnitude and the median
/// one: a value near zero is often what is left of larger ones.
///
/// Two empty arrays of one rank are equal, since an empty batch cannot tell
/// every extent.
llvm::Error compare(const Array &actual, const Array &expected,
                    double tolerance);

} // namespace mlir::vmap

#endif // VMAP_TOOLS_COMMON_COMPARE_H
