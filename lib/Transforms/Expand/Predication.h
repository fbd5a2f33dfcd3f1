//===- Predication.h - Mapped control flow ----------------------*- C++ -*-===//

#ifndef VMAP_LIB_TRANSFORMS_EXPAND_PREDICATION_H
#define VMAP_LIB_TRANSFORMS_EXPAND_PREDICATION_H

#include "Analysis/MappedAnalysis.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap {

/// Adds the rules that rewrite mapped control flow into code for one example
/// whose control flow is shared. The other rules then batch that.
void populatePredicationRules(RewritePatternSet &patterns,
                              CalleeCache &callees);

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_EXPAND_PREDICATION_H
