//===- Target.cpp - The machine that code is generated for ----------------===//

#include "Codegen/Target/Target.h"

#include "VectorLimit.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

#include <unistd.h>

using namespace mlir;
using namespace mlir::vmap;

codegen::Target codegen::Target::of(Operation *op) {
  static const llvm::StringMap<bool> features = llvm::sys::getHostCPUFeatures();
  int64_t widest = features.lookup("avx512f") ? 512
                   : features.lookup("avx2")  ? 256
                                              : 128;
  llvm::Triple host(llvm::sys::getProcessTriple());
  Target target;
  target.vectorBits = std::min(widest, vmapGetVectorBitsLimit());
  target.numVectorRegisters = target.vectorBits >= 512 ? 32 : 16;
  target.cacheBytes =
      std::max<int64_t>(sysconf(_SC_LEVEL2_CACHE_SIZE), 256 << 10);
  target.hasFusedMultiplyAdd =
      features.lookup("fma") && target.vectorBits > 128;
  target.hasVectorMath =
      host.getArch() == llvm::Triple::x86_64 && host.isOSGlibc();
  return target;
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
