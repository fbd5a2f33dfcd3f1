//===- Signature.h - What a compiled function takes and gives ---*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_SIGNATURE_H
#define VMAP_LIB_EXECUTION_SIGNATURE_H

#include "Execution/Array.h"
#include "VmapDialect/IR/Dialect.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::vmap {

/// An argument or a result, after batching.
struct Parameter {
  SmallVector<int64_t> shape;
  Type elementType;
  /// A scalar has the shape of a 0-d tensor, but is passed by value.
  bool isScalar;
  BatchAxis batchAxis;
  /// A ragged value is two parameters in a row, which have no batch axis.
  enum Part : uint8_t { Whole, Rows, Offsets } part = Whole;

  /// Returns the batch size that an array of `extents` tells, if it does.
  std::optional<int64_t> countExamples(ArrayRef<int64_t> extents) const;

  /// Makes `extents` those of a batch of `size`, which may be dynamic.
  void setBatchSize(MutableArrayRef<int64_t> extents, int64_t size) const;

  std::string format() const { return formatShape(shape, elementType); }
};

struct Signature {
  /// Returns the signature that `function` has once its marks, if any, are
  /// applied. Reports a type that no Array can stand for.
  static FailureOr<Signature> get(func::FuncOp function);

  /// Returns the signature for one rank of an MPI job, whose batch is dynamic.
  Signature getShare() const;

  /// Returns the batch size that valid arguments or the marks tell, if any do.
  std::optional<int64_t> countExamples(ArrayRef<ArrayView> arrays) const;

  llvm::Error checkArgument(unsigned position, ArrayView array) const;

  /// Also checks their number, and that they agree on the batch size.
  llvm::Error checkArguments(ArrayRef<ArrayView> arrays) const;

  /// Checks the arrays that a caller has for the results.
  llvm::Error checkResults(ArrayRef<ArrayView> arrays) const;

  /// Returns the shape of a result for valid arguments, unless only the call
  /// can tell it.
  std::optional<SmallVector<int64_t>>
  inferResultShape(unsigned position, ArrayRef<ArrayView> arrays) const;

  std::string name;
  SmallVector<Parameter, 0> arguments, results;
  std::optional<int64_t> staticBatchSize = {};
};

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_SIGNATURE_H
