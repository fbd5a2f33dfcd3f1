//===- BatchingInterface.h - Rules for other dialects -----------*- C++ -*-===//
//
// `--vmap` asks every loaded dialect for its rules:
//
//   struct ToyBatching : vmap::DialectBatchingInterface {
//     using DialectBatchingInterface::DialectBatchingInterface;
//     void populateBatchingRules(RewritePatternSet &patterns) const override {
//       vmap::addRule(patterns, batchNegate);
//     }
//   };
//   toyDialect->addInterfaces<ToyBatching>();
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RULES_BATCHINGINTERFACE_H
#define VMAP_RULES_BATCHINGINTERFACE_H

#include "mlir/IR/DialectInterface.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap {

class DialectBatchingInterface
    : public DialectInterface::Base<DialectBatchingInterface> {
public:
  DialectBatchingInterface(Dialect *dialect) : Base(dialect) {}

  /// Adds rules as BatchingRule.h describes them. One with a benefit above 1
  /// takes precedence over a built-in rule.
  virtual void populateBatchingRules(RewritePatternSet &patterns) const = 0;
};

} // namespace mlir::vmap

#endif // VMAP_RULES_BATCHINGINTERFACE_H
