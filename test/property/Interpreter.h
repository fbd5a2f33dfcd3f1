//===- Interpreter.h - What a generated program means -----------*- C++ -*-===//

#ifndef VMAP_TEST_PROPERTY_INTERPRETER_H
#define VMAP_TEST_PROPERTY_INTERPRETER_H

#include "Datum.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::vmap::property {

/// Runs a marked function on each example of `arguments`, op by op as it was
/// parsed, and stacks the results. Fails if an assertion does.
FailureOr<Data> interpret(func::FuncOp function, ArrayRef<Datum> arguments,
                          int64_t batchSize);

} // namespace mlir::vmap::property

#endif // VMAP_TEST_PROPERTY_INTERPRETER_H
