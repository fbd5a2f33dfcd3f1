//===- Target.cpp - The machine that code is generated for ----------------===//

#include "Codegen/Target/Target.h"

#include "CPU/Features.h"
#include "VectorLimit.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

#include <unistd.h>

using namespace mlir;
using namespace mlir::vmap::codegen;
namespace codegen = mlir::vmap::codegen;
using LLVM::LLVMDialect;

/// The keys of the module's DLTI.
static constexpr llvm::StringLiteral kCPU = "CPU", kGPU = "GPU", kChip = "chip",
                                     kCache = "L2_cache_size_in_bytes";

//===----------------------------------------------------------------------===//
// Processors
//===----------------------------------------------------------------------===//

static const llvm::Triple &getHostTriple() {
  static const llvm::Triple triple(llvm::sys::getProcessTriple());
  return triple;
}

static std::unique_ptr<llvm::MCSubtargetInfo>
createSubtarget(StringRef cpu, StringRef features = "") {
  static const llvm::Target *backend = [] {
    llvm::InitializeNativeTarget();
    std::string ignored;
    return llvm::TargetRegistry::lookupTarget(getHostTriple(), ignored);
  }();
  return std::unique_ptr<llvm::MCSubtargetInfo>(
      backend->createMCSubtargetInfo(getHostTriple(), cpu, features));
}

/// Returns the change of features that leaves out what code must not use.
///
/// UPSTREAM(flushed-bf16): LLVM keeps a bf16 as an f32 from block to block, and
/// narrows it again by an instruction that drops subnormals, if it has one.
static StringRef getBannedFeatures() {
  return getHostTriple().isX86() ? ",-avx512bf16,-avxneconvert" : "";
}

namespace {
/// A processor of the host's architecture.
struct Processor {
  /// Starts from what `cpu` has, and applies changes such as "+avx2,-fma".
  Processor(StringRef cpu, StringRef changes) : cpu(cpu) {
    auto plain = createSubtarget(cpu);
    auto changed = createSubtarget(cpu, (changes + getBannedFeatures()).str());
    // Even a slow gather beats LLVM's substitute, which branches for each lane.
    if (getHostTriple().isX86() && changed->checkFeatures("+avx2"))
      changed->ApplyFeatureFlag("+fast-gather");
    for (const llvm::SubtargetFeatureKV &feature :
         plain->getAllProcessorFeatures()) {
      bool has = changed->hasFeature(feature.Value);
      if (has != plain->hasFeature(feature.Value) ||
          (has && ::vmap::runtime::findFeature(feature.Key)))
        features.push_back((has ? "+" : "-") + std::string(feature.Key));
    }
  }

  SmallVector<StringAttr> getFeatures(MLIRContext *context) const {
    return llvm::map_to_vector(features, [&](StringRef feature) {
      return StringAttr::get(context, feature);
    });
  }

  std::string cpu;
  /// Each extension that code may use, and each difference from `cpu`.
  std::vector<std::string> features;
};
} // namespace

/// Returns the change of features that VMAP_VECTOR_BITS asks for.
static StringRef getVectorLimit() {
  if (!getHostTriple().isX86() || vmapGetVectorBitsLimit() == 512)
    return "";
  return vmapGetVectorBitsLimit() == 256 ? "-avx512f" : "-avx";
}

static const Processor &getHost() {
  static const Processor host = [] {
    std::string changes;
    for (const auto &feature : llvm::sys::getHostCPUFeatures())
      changes += ((feature.second ? "+" : "-") + feature.first() + ",").str();
    return Processor(llvm::sys::getHostCPUName(),
                     changes + getVectorLimit().str());
  }();
  return host;
}

static int64_t getHostCacheBytes() {
  return std::max<int64_t>(sysconf(_SC_LEVEL2_CACHE_SIZE), 256 << 10);
}

//===----------------------------------------------------------------------===//
// Reading a target
//===----------------------------------------------------------------------===//

static LLVM::TargetAttr getTargetAttr(Operation *op) {
  return op->getAttrOfType<LLVM::TargetAttr>(LLVMDialect::getTargetAttrName());
}

static ArrayRef<DataLayoutEntryInterface> getDevices(Operation *module) {
  auto system = module->getAttrOfType<TargetSystemSpecAttr>(
      DLTIDialect::kTargetSystemDescAttrName);
  return system ? system.getEntries() : ArrayRef<DataLayoutEntryInterface>();
}

static Attribute lookUp(ArrayRef<DataLayoutEntryInterface> entries,
                        StringRef key) {
  for (DataLayoutEntryInterface entry : entries)
    if (auto name = dyn_cast<StringAttr>(entry.getKey()); name && name == key)
      return entry.getValue();
  return {};
}

static ArrayRef<DataLayoutEntryInterface> getFacts(Operation *module,
                                                   StringRef device) {
  auto facts = dyn_cast_or_null<TargetDeviceSpecAttr>(
      lookUp(getDevices(module), device));
  return facts ? facts.getEntries() : ArrayRef<DataLayoutEntryInterface>();
}

bool Target::hasFeature(StringRef name) const {
  return llvm::any_of(features, [&](StringRef feature) {
    return feature.consume_front("+") && feature == name;
  });
}

Target Target::of(Operation *op) {
  while (!getTargetAttr(op) && op->getParentOp())
    op = op->getParentOp();
  LLVM::TargetAttr recorded = getTargetAttr(op);
  Target target;
  target.triple = recorded ? recorded.getTriple().getValue()
                           : StringRef(getHostTriple().str());
  target.cpu =
      recorded ? recorded.getChip().getValue() : StringRef(getHost().cpu);
  if (!recorded)
    target.features = getHost().getFeatures(op->getContext());
  else if (recorded.getFeatures())
    target.features = llvm::to_vector(recorded.getFeatures().getFeatures());
  else
    target.features = Processor(target.cpu, "").getFeatures(op->getContext());
  target.vectorBits = target.hasFeature("avx512f") ? 512
                      : target.hasFeature("avx2")  ? 256
                                                   : 128;
  target.numVectorRegisters = target.vectorBits == 512 ? 32 : 16;
  target.hasFusedMultiplyAdd =
      target.hasFeature("fma") || target.hasFeature("fma4");

  // A name does not tell the cache, so it gets what is usual for its vectors.
  if (auto bytes =
          dyn_cast_or_null<IntegerAttr>(lookUp(getFacts(op, kCPU), kCache)))
    target.cacheBytes = bytes.getValue().getLimitedValue(INT32_MAX);
  else if (recorded)
    target.cacheBytes = target.vectorBits == 512 ? 1 << 20 : 256 << 10;
  else
    target.cacheBytes = getHostCacheBytes();
  if (auto chip =
          dyn_cast_or_null<StringAttr>(lookUp(getFacts(op, kGPU), kChip)))
    target.gpu.chip = chip;
  return target;
}

//===----------------------------------------------------------------------===//
// Recording a target
//===----------------------------------------------------------------------===//

/// Returns `entries`, with `value` as that of `key`.
static SmallVector<DataLayoutEntryInterface>
withEntry(ArrayRef<DataLayoutEntryInterface> entries, StringRef key,
          Attribute value) {
  auto name = StringAttr::get(value.getContext(), key);
  SmallVector<DataLayoutEntryInterface> others(entries);
  llvm::erase_if(others, [&](DataLayoutEntryInterface entry) {
    return entry.getKey() == DataLayoutEntryKey(name);
  });
  others.push_back(DataLayoutEntryAttr::get(name, value));
  return others;
}

static void setFact(ModuleOp module, StringRef device, StringRef key,
                    Attribute value) {
  MLIRContext *context = module.getContext();
  auto facts = TargetDeviceSpecAttr::get(
      context, withEntry(getFacts(module, device), key, value));
  module->setAttr(DLTIDialect::kTargetSystemDescAttrName,
                  TargetSystemSpecAttr::get(
                      context, withEntry(getDevices(module), device, facts)));
}

/// LLVM itself would warn of each of these and go on, or end the process.
static FailureOr<Processor> checkProcessor(StringRef cpu, StringRef changes,
                                           Location location) {
  std::unique_ptr<llvm::MCSubtargetInfo> generic = createSubtarget("");
  if (!generic->isCPUStringValid(cpu))
    return emitError(location)
           << "LLVM has no " << getHostTriple().getArchName() << " processor '"
           << cpu << "'; `llc -mcpu=help` lists them";
  for (StringRef change : llvm::split(changes, ','))
    if (!change.empty() &&
        llvm::none_of(generic->getAllProcessorFeatures(),
                      [&](const llvm::SubtargetFeatureKV &feature) {
                        return change.drop_front() == feature.Key;
                      }))
      return emitError(location)
             << "LLVM has no feature '" << change.drop_front() << "'";
  if (getHostTriple().isX86() &&
      !createSubtarget(cpu, changes)->checkFeatures("+64bit,+sse2"))
    return emitError(location)
           << "the processor '" << cpu << "' cannot run 64-bit code";
  return Processor(cpu, changes);
}

/// Checks the target that a module names, of which `cpu` may only be a repeat.
static FailureOr<Processor> checkRecorded(LLVM::TargetAttr recorded,
                                          StringRef cpu, Location location) {
  llvm::Triple triple(llvm::Triple::normalize(recorded.getTriple()));
  const llvm::Triple &host = getHostTriple();
  if (triple.getArch() != host.getArch() || triple.isX32() ||
      (triple.getOS() != host.getOS() && !triple.isOSUnknown()))
    return emitError(location)
           << "the module is for " << recorded.getTriple().getValue()
           << ", but code can only be generated for " << host.str();
  StringRef own = recorded.getChip();
  if (!cpu.empty() && cpu != own)
    return emitError(location) << "the module is for the processor '" << own
                               << "', so it cannot be for '" << cpu << "'";
  LLVM::TargetFeaturesAttr changes = recorded.getFeatures();
  return checkProcessor(own, changes ? changes.getFeaturesString() : "",
                        location);
}

LogicalResult codegen::recordTarget(ModuleOp module, StringRef cpu,
                                    StringRef chip) {
  LLVM::TargetAttr recorded = getTargetAttr(module);
  if (!recorded && cpu.empty() && !chip.empty())
    cpu = getHostTriple().isX86() ? "x86-64" : "generic";
  bool isHost = !recorded && (cpu.empty() || cpu == "native");
  FailureOr<Processor> processor =
      recorded ? checkRecorded(recorded, cpu, module.getLoc())
      : isHost ? FailureOr<Processor>(getHost())
               : checkProcessor(cpu, getVectorLimit(), module.getLoc());
  if (failed(processor))
    return failure();

  Builder builder(module);
  module->setAttr(
      LLVMDialect::getTargetAttrName(),
      LLVM::TargetAttr::get(module.getContext(),
                            builder.getStringAttr(getHostTriple().str()),
                            builder.getStringAttr(processor->cpu),
                            LLVM::TargetFeaturesAttr::get(
                                module.getContext(),
                                processor->getFeatures(module.getContext()))));
  if (Attribute given = lookUp(getFacts(module, kCPU), kCache)) {
    auto bytes = dyn_cast<IntegerAttr>(given);
    if (!bytes || !bytes.getValue().isStrictlyPositive())
      return emitError(module.getLoc())
             << kCache << " must be a positive integer, but is " << given;
  } else {
    int64_t bytes =
        isHost ? getHostCacheBytes() : Target::of(module).cacheBytes;
    setFact(module, kCPU, kCache, builder.getI64IntegerAttr(bytes));
  }
  if (!chip.empty())
    setFact(module, kGPU, kChip, builder.getStringAttr(chip));
  return success();
}

//===----------------------------------------------------------------------===//
// Lanes
//===----------------------------------------------------------------------===//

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
