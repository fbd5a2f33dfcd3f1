//===- Rows.h - Work that treats the rows of a tensor alike -----*- C++ -*-===//

#ifndef VMAP_LIB_ANALYSIS_ROWS_H
#define VMAP_LIB_ANALYSIS_ROWS_H

#include "IR/Extents.h"

namespace mlir::vmap {

/// Follows `extent` back, through the ops that pass it on, to one of which
/// `isKnown` holds.
std::optional<ExtentRef> traceLength(ExtentRef extent,
                                     function_ref<bool(ExtentRef)> isKnown);

/// Returns whether each row of the results of `op` comes from the same row of
/// its operands alone, and in the same way. Such an op can run on the rows of
/// many examples at once.
///
/// `getLength` gives the same value for any two operands or results that are
/// known to have as many rows, or to be that number, and null for one that all
/// examples share. Where its answers differ, `op` is row-wise if the numbers
/// turn out to be equal, as `op` then requires.
bool isRowWise(Operation *op, function_ref<Value(Value)> getLength);

} // namespace mlir::vmap

#endif // VMAP_LIB_ANALYSIS_ROWS_H
