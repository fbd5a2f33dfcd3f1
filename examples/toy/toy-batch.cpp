//===- toy-batch.cpp - Batches a function of the toy dialect --------------===//

#include "VmapDialect/Rules/BatchingInterface.h"
#include "VmapDialect/Rules/BatchingRule.h"
#include "VmapDialect/Transforms/Passes.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/SourceMgr.h"

#include "ToyDialect.h.inc"

#include "ToyDialect.cpp.inc"

#define GET_OP_CLASSES
#include "ToyOps.h.inc"

#define GET_OP_CLASSES
#include "ToyOps.cpp.inc"

using namespace mlir;

/// A batch axis at or before the sorted one moves it up by one.
static LogicalResult batchSort(toy::SortOp op, vmap::Batcher &batcher) {
  auto [input, batchAxis] = vmap::getBatched(op.getInput());
  int64_t axis = op.getAxis();
  if (*batchAxis <= axis)
    ++axis;
  auto sorted = toy::SortOp::create(batcher, input, axis);
  return batcher.replace(sorted->getResults(), *batchAxis);
}

namespace {
struct ToyBatching : vmap::DialectBatchingInterface {
  using DialectBatchingInterface::DialectBatchingInterface;
  void populateBatchingRules(RewritePatternSet &patterns) const override {
    vmap::addRule(patterns, batchSort);
  }
};
} // namespace

void toy::ToyDialect::initialize() {
  addOperations<SortOp>();
  addInterfaces<ToyBatching>();
}

int main(int argc, char **argv) {
  if (argc != 3) {
    llvm::errs() << "usage: toy-batch FILE IN_AXES\n";
    return 1;
  }
  DialectRegistry registry;
  registry.insert<func::FuncDialect, toy::ToyDialect, vmap::VmapDialect>();
  MLIRContext context(registry);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler diagnostics(sources, &context);
  auto module = parseSourceFile<ModuleOp>(argv[1], sources, &context);
  if (!module)
    return 1;

  vmap::MarkPassOptions marks;
  marks.inAxes = marks.outAxes = argv[2];
  vmap::VmapPassOptions options;
  options.strict = true;
  PassManager passes(&context);
  passes.addPass(vmap::createMarkPass(marks));
  passes.addPass(vmap::createVmapPass(options));
  if (failed(passes.run(*module)))
    return 1;
  module->print(llvm::outs());
  return 0;
}
