//===- SetTarget.cpp - Which machine a module is for ----------------------===//

#include "Codegen/Passes.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_SETTARGETPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
struct SetTarget : codegen::impl::SetTargetPassBase<SetTarget> {
  using Base::Base;

  void runOnOperation() override {}
};
} // namespace
