//===- Variants.h - A row with other types or extents -----------*- C++ -*-===//

#ifndef VMAP_TEST_HARNESS_VARIANTS_H
#define VMAP_TEST_HARNESS_VARIANTS_H

#include "Table.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::vmap::test {

/// A copy of a row's function and of the symbols that it uses, in a module of
/// their own.
class Variant {
public:
  explicit Variant(const Row &row);

  ModuleOp getModule() const { return module.get(); }
  func::FuncOp getFunction() const;

  /// Puts `type` in place of every `f32`, or of every `i32` if it is an
  /// integer type.
  LogicalResult retype(Type type);

  /// Makes the extents of the arguments dynamic, as far as `row` allows, and
  /// infers those of the primitives' results again.
  LogicalResult makeExtentsDynamic(const Row &row);

private:
  OwningOpRef<ModuleOp> module;
};

/// Returns whether Variant::makeExtentsDynamic would reach a primitive.
bool canHaveDynamicExtents(const Row &row);

} // namespace mlir::vmap::test

#endif // VMAP_TEST_HARNESS_VARIANTS_H
