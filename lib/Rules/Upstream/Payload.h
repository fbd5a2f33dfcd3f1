//===- Payload.h - Code for one example in a linalg body --------*- C++ -*-===//
//
// The body of a linalg.generic with a loop over the batch runs for one example
// at a time, so scalar code can go there as it is.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_RULES_UPSTREAM_PAYLOAD_H
#define VMAP_LIB_RULES_UPSTREAM_PAYLOAD_H

#include "VmapDialect/Rules/BatchingRule.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::vmap {

/// Returns an op in `body` that bindCaptures cannot serve, or null.
Operation *findUnbindableUser(Region &body);

/// Makes the body of `generic` read the mapped values that it captures from
/// their batched tensors, at the index of `batchLoop`.
void bindCaptures(linalg::GenericOp generic, int64_t batchLoop);

/// Builds a linalg.generic of parallel loops, and binds what `buildBody`
/// captures. The results have `sizes` and are indexed by the loops in order.
ResultRange
buildParallel(Batcher &batcher, ArrayRef<OpFoldResult> sizes, int64_t batchLoop,
              TypeRange elementTypes, ValueRange inputs,
              ArrayRef<AffineMap> inputMaps,
              function_ref<SmallVector<Value>(ImplicitLocOpBuilder &,
                                              ValueRange elements)>
                  buildBody);

/// Returns one element, given its example and its position in that.
using ElementFn = function_ref<Value(ImplicitLocOpBuilder &, Value example,
                                     ValueRange position)>;

/// Builds a batch, on axis 0, of examples of `sizes`.
Value generateBatch(Batcher &batcher, ArrayRef<OpFoldResult> sizes,
                    Type elementType, ElementFn getElement);

} // namespace mlir::vmap

#endif // VMAP_LIB_RULES_UPSTREAM_PAYLOAD_H
