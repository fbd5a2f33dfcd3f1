//===- MapOps.h - The map and the ops used inside it ------------*- C++ -*-===//

#ifndef VMAP_IR_MAPOPS_H
#define VMAP_IR_MAPOPS_H

#include "VmapDialect/IR/Dialect.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::vmap {
/// What the ops that speak of the enclosing batch read.
struct BatchResource : SideEffects::Resource::Base<BatchResource> {
  StringRef getName() final { return "<vmap batch>"; }
};
} // namespace mlir::vmap

#include "VmapDialect/IR/MapEnums.h.inc"

#define GET_OP_CLASSES
#include "VmapDialect/IR/MapOps.h.inc"

#endif // VMAP_IR_MAPOPS_H
