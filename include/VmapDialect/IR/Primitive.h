//===- Primitive.h - What all primitives have in common ---------*- C++ -*-===//

#ifndef VMAP_IR_PRIMITIVE_H
#define VMAP_IR_PRIMITIVE_H

#include "VmapDialect/IR/Dialect.h"
#include "VmapDialect/IR/ShapeInference.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

// Called by generated code only.
namespace mlir::vmap::detail {
LogicalResult verifyPrimitive(Operation *op);
bool areCompatibleResultTypes(TypeRange inferred, TypeRange actual);
LogicalResult
inferPrimitiveTypes(MLIRContext *context, std::optional<Location> location,
                    StringRef name, ValueRange operands,
                    DictionaryAttr attributes,
                    function_ref<LogicalResult(ShapeInference &)> inferShapes,
                    SmallVectorImpl<Type> &types);
LogicalResult reifyPrimitiveShapes(Operation *op, OpBuilder &builder,
                                   ReifiedRankedShapedTypeDims &dims);
} // namespace mlir::vmap::detail

#include "VmapDialect/IR/Primitive.h.inc"

#endif // VMAP_IR_PRIMITIVE_H
