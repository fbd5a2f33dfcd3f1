//===- PendingPasses.cpp - Stand-ins for undefined passes -----------------===//
// defined -===//

#include "VmapDialect/Transforms/Passes.h"
#include "llvm/Support/ErrorHandling.h"

namespace mlir::vmap {
[[gnu::weak]] std::unique_ptr<Pass> createMarkPass(MarkPassOptions) {
  llvm::reportFatalUsageError(
      "--vmap-mark is not built yet; try --only=values");
}
[[gnu::weak]] std::unique_ptr<Pass> createToLoopsPass() {
  llvm::reportFatalUsageError("--vmap-to-loops is not built yet");
}
[[gnu::weak]] std::unique_ptr<Pass> createVmapPass(VmapPassOptions) {
  llvm::reportFatalUsageError("--vmap is not built yet; try --only=values");
}
[[gnu::weak]] std::unique_ptr<Pass> createVmapPass() {
  return createVmapPass(VmapPassOptions());
}
} // namespace mlir::vmap
