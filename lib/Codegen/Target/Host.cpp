//===- Host.cpp - What the schedule knows of the processor ----------------===//

#include "Codegen/Target/Host.h"

#include "VectorLimit.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Threading.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

#include <unistd.h>

using namespace mlir;
using namespace mlir::vmap;

int64_t codegen::getHostVectorBits() {
  static const llvm::StringMap<bool> features = llvm::sys::getHostCPUFeatures();
  int64_t widest = features.lookup("avx512f") ? 512
                   : features.lookup("avx2")  ? 256
                                              : 128;
  return std::min(widest, vmapGetVectorBitsLimit());
}

int64_t codegen::getHostThreads() {
  return llvm::hardware_concurrency().compute_thread_count();
}

int64_t codegen::getHostCacheBytes() {
  constexpr int64_t smallest = 256 << 10;
  return std::max<int64_t>(sysconf(_SC_LEVEL2_CACHE_SIZE), smallest);
}

bool codegen::hasVectorMathLibrary() {
  llvm::Triple host(llvm::sys::getProcessTriple());
  return host.getArch() == llvm::Triple::x86_64 && host.isOSGlibc();
}

bool codegen::isLaneType(Type type) {
  if (type.isSignlessInteger())
    return llvm::is_contained({1U, 8U, 16U, 32U, 64U},
                              type.getIntOrFloatBitWidth());
  return isa<IndexType, Float16Type, BFloat16Type, Float32Type, Float64Type>(
      type);
}

int64_t codegen::getLaneBits(Type type) {
  return type.isIntOrFloat() && type.getIntOrFloatBitWidth() <= 32 ? 32 : 64;
}
