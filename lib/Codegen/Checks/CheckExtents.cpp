//===- CheckExtents.cpp - Dynamic extents that must fit each other --------===//

#include "Codegen/Passes.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_CHECKEXTENTSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
struct CheckExtents : codegen::impl::CheckExtentsPassBase<CheckExtents> {
  using Base::Base;

  void runOnOperation() override {}
};
} // namespace
