//===- Vmap.cpp - The --vmap pass -----------------------------------------===//

#include "Import/Import.h"
#include "Transforms/Expand/Driver.h"
#include "Transforms/Maps/Maps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

namespace mlir::vmap {
#define GEN_PASS_DEF_VMAPPASS
#include "VmapDialect/Transforms/Passes.h.inc"
} // namespace mlir::vmap

using namespace mlir;
using namespace mlir::vmap;

/// Returns `roots` and the functions that they refer to, each one after those
/// that it refers to itself, as far as recursion allows.
static llvm::SetVector<Operation *>
orderCalleesFirst(ArrayRef<Operation *> roots) {
  SymbolTableCollection symbols;
  llvm::SetVector<Operation *> ordered;
  DenseSet<Operation *> entered;
  SmallVector<Operation *> pending(llvm::reverse(roots));
  while (!pending.empty()) {
    Operation *user = pending.back();
    if (!entered.insert(user).second) {
      ordered.insert(pending.pop_back_val());
      continue;
    }
    user->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
        auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(op, symbol);
        if (callee && !entered.contains(callee))
          pending.push_back(callee);
      });
    });
  }
  return ordered;
}

/// Returns the ops of `module`, and those of the modules in it.
static SmallVector<Operation *> getTopLevelOps(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<ModuleOp>(op))
      return WalkResult::advance();
    ops.push_back(op);
    return WalkResult::skip();
  });
  return ops;
}

/// Returns the private functions that the rest of `module` does not reach.
static SmallVector<Operation *>
findUnusedFunctions(ModuleOp module, const DenseSet<Operation *> &kept) {
  SmallVector<Operation *> roots, unused;
  for (Operation *op : getTopLevelOps(module)) {
    auto function = dyn_cast<func::FuncOp>(op);
    bool isOptional = function && function.isPrivate() &&
                      !function.isExternal() && !kept.contains(op);
    (isOptional ? unused : roots).push_back(op);
  }
  llvm::SetVector<Operation *> reached = orderCalleesFirst(roots);
  llvm::erase_if(unused, [&](Operation *op) { return reached.contains(op); });
  return unused;
}

namespace {
struct VmapPass : vmap::impl::VmapPassBase<VmapPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(run(getOperation())))
      signalPassFailure();
  }

  LogicalResult run(ModuleOp module) {
    if (failed(materializeMaps(module)) || failed(importMaps(module)) ||
        failed(prepareMaps(module)))
      return failure();
    DenseSet<Operation *> unrelated(llvm::from_range,
                                    findUnusedFunctions(module, {}));

    SmallVector<MapOp> maps;
    for (Operation *op : orderCalleesFirst(getTopLevelOps(module)))
      op->walk([&](MapOp map) { maps.push_back(map); });
    if (maps.empty())
      return success();
    {
      Driver driver(&getContext(), {strict, explain});
      for (MapOp map : maps)
        if (failed(driver.expand(map)))
          return failure();
    }

    // A callee whose batched copies have taken its place goes.
    for (Operation *function : findUnusedFunctions(module, unrelated))
      function->erase();
    return success();
  }
};
} // namespace
