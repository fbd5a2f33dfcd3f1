//===- CheckLowered.cpp - Ops that have found no lowering -----------------===//

#include "Codegen/Passes.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_CHECKLOWEREDPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
struct CheckLowered : codegen::impl::CheckLoweredPassBase<CheckLowered> {
  using Base::Base;

  void runOnOperation() override {}
};
} // namespace
