//===- Batching.h - Ways to batch a row, and what they give -----*- C++ -*-===//

#ifndef VMAP_TEST_HARNESS_BATCHING_H
#define VMAP_TEST_HARNESS_BATCHING_H

#include "Table.h"
#include "VmapDialect/IR/Dialect.h"
#include "VmapDialect/Transforms/Passes.h"

namespace mlir::vmap::test {

/// One application of vmap.
struct Level {
  SmallVector<BatchAxis> inAxes, outAxes;
  /// The batch sizes to run. A static level has one.
  SmallVector<int64_t> sizes;
  bool isStatic;

  MarkPassOptions getMarkOptions() const;
};

/// One way to batch a row.
struct Config {
  /// The innermost comes first.
  SmallVector<Level, 2> levels;
  bool hasDynamicExtents = false;
  /// The routes that use no rule of a primitive differ little from row to row,
  /// so most configurations save their time.
  bool takesAllRoutes = false;
};

/// Returns a few configurations in which each argument is both mapped and
/// shared, and `extra` random ones.
std::vector<Config> chooseConfigs(const Row &row, unsigned extra,
                                  Random &random);

/// Draws batched inputs, and stacks the outputs that `runExample` gives for
/// each example. `size` is the batch size of the outermost level.
llvm::Expected<Case>
stackExamples(const Row &row, ArrayRef<Level> levels, int64_t size,
              Random &random,
              function_ref<llvm::Expected<Arrays>(const Arrays &)> runExample);

} // namespace mlir::vmap::test

#endif // VMAP_TEST_HARNESS_BATCHING_H
