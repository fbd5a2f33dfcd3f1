//===- CheckSizes.cpp - Memory that cannot be had -------------------------===//

#include "Codegen/Passes.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_CHECKSIZESPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
struct CheckSizes : codegen::impl::CheckSizesPassBase<CheckSizes> {
  using Base::Base;

  void runOnOperation() override {}
};
} // namespace
