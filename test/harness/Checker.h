//===- Checker.h - The checks on a row of primitives ------------*- C++ -*-===//

#ifndef VMAP_TEST_HARNESS_CHECKER_H
#define VMAP_TEST_HARNESS_CHECKER_H

#include "Batching.h"
#include "Execution/Executable.h"
#include "Table.h"
#include "Variants.h"

namespace mlir::vmap::test {

/// Each check returns one error for each fault that it finds.
class Checker {
public:
  /// Compiles the row as it is written.
  static llvm::Expected<Checker> create(const Row &row, Compiler &compiler,
                                        uint64_t seed);

  llvm::Error checkValues();
  llvm::Error checkTypes();
  llvm::Error checkBatching(unsigned extraConfigs);

private:
  enum class Route { Rule, Lowering, Loop };

  Checker(const Row &row, Compiler &compiler, uint64_t seed, Executable example)
      : row(row), compiler(compiler), seed(seed), example(std::move(example)) {}

  llvm::Expected<Arrays> run(const Executable &executable,
                             const Arrays &inputs);
  llvm::Error checkType(Type type);
  llvm::Error checkTypeOn(const Executable &retyped, FunctionType type,
                          const Arrays &inputs);
  llvm::Error checkRoute(const Config &config, Route route,
                         ArrayRef<Case> batches);
  llvm::Error compareResults(const Arrays &actual, const Arrays &expected,
                             double tolerance);

  const Row &row;
  Compiler &compiler;
  uint64_t seed;
  Executable example;
};

} // namespace mlir::vmap::test

#endif // VMAP_TEST_HARNESS_CHECKER_H
