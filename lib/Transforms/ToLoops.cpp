//===- ToLoops.cpp - The --vmap-to-loops pass -----------------------------===//

#include "Import/Import.h"
#include "Transforms/Maps/Exchanges.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Ragged.h"
#include "VmapDialect/Transforms/Passes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::vmap {
#define GEN_PASS_DEF_TOLOOPSPASS
#include "VmapDialect/Transforms/Passes.h.inc"
} // namespace mlir::vmap

using namespace mlir;
using namespace mlir::vmap;

namespace {
struct ToLoopsPass : vmap::impl::ToLoopsPassBase<ToLoopsPass> {
  void runOnOperation() override {
    if (failed(materializeMaps(getOperation())) ||
        failed(importMaps(getOperation())) ||
        failed(expandExchanges(getOperation())) ||
        failed(lowerRaggedMaps(getOperation(), {/*loops=*/true})))
      return signalPassFailure();
    // Innermost first.
    SmallVector<MapOp> maps;
    getOperation().walk([&](MapOp map) { maps.push_back(map); });
    if (llvm::any_of(maps, [](MapOp map) { return failed(checkMap(map)); }))
      return signalPassFailure();
    IRRewriter rewriter(&getContext());
    for (MapOp map : maps)
      if (failed(lowerMapToLoops(rewriter, map)))
        return signalPassFailure();
  }
};
} // namespace
