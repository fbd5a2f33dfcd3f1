//===- Upstream.h - Rules for the ops that are no primitives ----*- C++ -*-===//

#ifndef VMAP_LIB_RULES_UPSTREAM_UPSTREAM_H
#define VMAP_LIB_RULES_UPSTREAM_UPSTREAM_H

#include "Rules/Families.h"
#include "Rules/Rules.h"

namespace mlir::vmap {

/// Rules for whole classes of ops give way to those for one op.
constexpr unsigned kGeneralBenefit = 0;

void populateAcrossBatchRules(RewritePatternSet &patterns);
void populateFuncRules(RewritePatternSet &patterns, RegionBatcher &regions);
void populateLinalgRules(RewritePatternSet &patterns);
void populateLinalgLayoutRules(RewritePatternSet &patterns);
void populatePointwiseRules(RewritePatternSet &patterns);
void populateSCFRules(RewritePatternSet &patterns, RegionBatcher &regions);
void populateTensorIndexingRules(RewritePatternSet &patterns);
void populateTensorShapeRules(RewritePatternSet &patterns);

inline bool anyMapped(ValueRange examples) {
  return llvm::any_of(examples, isMapped);
}

/// Returns the axis on which all of `examples` have the batch, if there is one.
inline BatchAxis getCommonAxis(ValueRange examples) {
  auto axes = llvm::map_range(
      examples, [](Value example) { return getBatched(example).axis; });
  return !examples.empty() && llvm::all_equal(axes) ? *axes.begin()
                                                    : std::nullopt;
}

/// Returns the positions of one example's `axes` once the batch is on
/// `batchAxis`.
inline SmallVector<int64_t> shiftEachAxis(ArrayRef<int64_t> axes,
                                          int64_t batchAxis) {
  return llvm::map_to_vector<6>(
      axes, [&](int64_t axis) { return shiftAxis(axis, batchAxis); });
}

/// Returns the extents of `example` with the batch size on `axis`.
inline Sizes getBatchedSizes(Batcher &batcher, Value example, int64_t axis) {
  return inserting(getSizes(batcher, example), axis, batcher.getBatchSize());
}

} // namespace mlir::vmap

#endif // VMAP_LIB_RULES_UPSTREAM_UPSTREAM_H
