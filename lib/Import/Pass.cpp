//===- Pass.cpp - The --vmap-import pass ----------------------------------===//

#include "Import/Import.h"
#include "VmapDialect/IR/Dialect.h"
#include "VmapDialect/Transforms/Passes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::vmap {
#define GEN_PASS_DEF_IMPORTPASS
#include "VmapDialect/Transforms/Passes.h.inc"
} // namespace mlir::vmap

using namespace mlir;
using namespace mlir::vmap;

namespace {
struct ImportPass : vmap::impl::ImportPassBase<ImportPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(importModule(getOperation(), keepSigns)))
      signalPassFailure();
  }
};
} // namespace
