//===- BatchTypes.h - Between example types and batched types ---*- C++ -*-===//

#ifndef VMAP_LIB_IR_BATCHTYPES_H
#define VMAP_LIB_IR_BATCHTYPES_H

#include "VmapDialect/IR/Dialect.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::vmap {

using EmitErrorFn = function_ref<InFlightDiagnostic()>;

/// Returns whether `type` is an integer, index, float or complex number.
bool isScalarType(Type type);

/// Returns whether examples of `type` can be stacked: it is a scalar, or a
/// ranked tensor with no encoding.
bool isStackableType(Type type);

/// Returns the shape of a ranked tensor, and the empty shape for other types.
ArrayRef<int64_t> getExampleShape(Type type);

/// Returns the type of `batchSize` examples of `type` stacked along `axis`.
RankedTensorType getBatchedType(Type type, int64_t axis, int64_t batchSize);

/// Returns the tensor type of one slice of `batched` along `axis`.
RankedTensorType getExampleType(RankedTensorType batched, int64_t axis);

/// Checks `axes` against the types of one example, and returns one axis for
/// each, never negative. `noun` is "argument" or "result".
FailureOr<SmallVector<BatchAxis>> resolveAxesOfExamples(AxesAttr axes,
                                                        TypeRange exampleTypes,
                                                        StringRef noun,
                                                        EmitErrorFn emitError);

/// Likewise for types that already have their batch axes.
FailureOr<SmallVector<BatchAxis>> resolveAxesOfBatches(AxesAttr axes,
                                                       TypeRange batchedTypes,
                                                       StringRef noun,
                                                       EmitErrorFn emitError);

/// Returns the batch size that the mapped operands and `axisSize` agree on,
/// which may be dynamic.
FailureOr<int64_t> resolveBatchSize(TypeRange batchedTypes,
                                    ArrayRef<BatchAxis> axes,
                                    std::optional<int64_t> axisSize,
                                    EmitErrorFn emitError);

/// The `vmap.*` attributes of a function or a primitive, with their defaults.
struct BatchMarks {
  /// Returns nothing if `attributes` hold no batch axes or size.
  static std::optional<BatchMarks> get(DictionaryAttr attributes);
  static std::optional<BatchMarks> get(Operation *op) {
    return get(op->getDiscardableAttrDictionary());
  }

  /// Removes these attributes from `op`.
  static void removeFrom(Operation *op);

  AxesAttr inAxes, outAxes;
  IntegerAttr axisSize, chunkSize, memoryLimit;
  StringAttr axisName;

  std::optional<int64_t> getAxisSize() const {
    return axisSize ? std::optional(axisSize.getInt()) : std::nullopt;
  }
};

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_BATCHTYPES_H
