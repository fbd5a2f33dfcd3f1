//===- Packed.h - Examples whose rows lie end to end ------------*- C++ -*-===//

#ifndef VMAP_LIB_TRANSFORMS_MAPS_PACKED_H
#define VMAP_LIB_TRANSFORMS_MAPS_PACKED_H

#include "IR/FormulaBuilder.h"

namespace mlir::vmap {

/// One value of all examples. With `offsets` it is their rows end to end, and
/// otherwise their stack along `axis`.
struct Examples {
  Value tensor;
  Value offsets = {};
  int64_t axis = 0;
};

/// Asserts that the offsets of `packed` rise from 0 to its number of rows. The
/// messages call them `name`.
void checkOffsets(FormulaBuilder &b, Examples packed, const Twine &name);

/// Asserts that two vectors of one length are equal.
void checkEqual(FormulaBuilder &b, Value lhs, Value rhs, StringRef message);

/// Builds each example's number of rows from their offsets, and the reverse.
Value buildLengths(FormulaBuilder &b, Value offsets);
Value buildOffsets(FormulaBuilder &b, Value lengths);

/// Builds the last of `offsets`.
Value buildRowCount(FormulaBuilder &b, Value offsets);

/// Builds the extent that all examples have, given that of each, or 0 if there
/// are none. Asserts that they agree.
Value buildCommonExtent(FormulaBuilder &b, Value extents);

/// Builds example `index` of `examples`, as a `type`.
Value buildExample(FormulaBuilder &b, Examples examples, Value index,
                   Type type);

/// Builds a loop over `count` examples that stores what `runExample` gives for
/// each index in `outputs`, whose axes are 0, and returns those. With `weights`
/// it is parallel, and each task gets as many of the rows of those offsets.
Values buildExampleLoop(FormulaBuilder &b, Value count,
                        ArrayRef<Examples> outputs, Value weights,
                        function_ref<Values(Value index)> runExample);

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_MAPS_PACKED_H
