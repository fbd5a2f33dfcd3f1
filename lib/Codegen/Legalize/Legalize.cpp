//===- Legalize.cpp - Ops that upstream would get wrong -------------------===//

#include "Codegen/Legalize/Legalize.h"
#include "Codegen/Passes.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_LEGALIZEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
struct Legalize : codegen::impl::LegalizePassBase<Legalize> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(legalizeStructuredOps(module)) ||
        failed(legalizeControlFlow(module)) ||
        failed(legalizeArithmetic(module)))
      signalPassFailure();
  }
};
} // namespace
