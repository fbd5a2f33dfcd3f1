//===- LinkRuntime.cpp - Connect LLVM functions to the runtime ------------===//

#include "Codegen/CPU/Passes.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TargetParser/Host.h"

namespace mlir::vmap::cpu {
#define GEN_PASS_DEF_LINKRUNTIMEPASS
#include "Codegen/CPUPasses.h.inc"
} // namespace mlir::vmap::cpu

using namespace mlir;
using namespace mlir::vmap::cpu;

namespace {
/// An instruction set for which glibc's libmvec has SIMD math.
struct VectorIsa {
  StringRef feature;
  /// Its letter in the names of the x86-64 vector function ABI.
  char letter;
  unsigned bits;
};
} // namespace

static SmallVector<VectorIsa> getHostVectorIsas() {
  llvm::StringMap<bool> features = llvm::sys::getHostCPUFeatures();
  SmallVector<VectorIsa> isas = {
      {"sse2", 'b', 128}, {"avx2", 'd', 256}, {"avx512f", 'e', 512}};
  llvm::erase_if(isas, [&](const VectorIsa &isa) {
    return !features.lookup(isa.feature);
  });
  return isas;
}

/// Tells LLVM's vectoriser that `scalar` is pure and has SIMD forms, and
/// appends their declarations to `variants`.
static void declareVectorVariants(LLVM::LLVMFuncOp scalar,
                                  ArrayRef<VectorIsa> isas,
                                  SmallVectorImpl<LLVM::LLVMFuncOp> &variants) {
  OpBuilder builder(scalar);
  Type element = scalar.getFunctionType().getReturnType();
  unsigned arity = scalar.getNumArguments();
  SmallVector<std::string> mappings;
  for (const VectorIsa &isa : isas) {
    unsigned lanes = isa.bits / element.getIntOrFloatBitWidth();
    Type vector = VectorType::get(lanes, element);
    std::string signature = llvm::formatv(
        "N{0}{1}_{2}", lanes, std::string(arity, 'v'), scalar.getName());
    std::string name = llvm::formatv("_ZGV{0}{1}", isa.letter, signature);
    mappings.push_back(llvm::formatv("_ZGV_LLVM_{0}({1})", signature, name));
    variants.push_back(LLVM::LLVMFuncOp::create(
        builder, scalar.getLoc(), name,
        LLVM::LLVMFunctionType::get(vector, SmallVector<Type>(arity, vector))));
  }

  // As a builtin it would become an intrinsic, which has no variants.
  SmallVector<Attribute> attributes = {builder.getStringAttr("nobuiltin")};
  if (!mappings.empty())
    attributes.push_back(builder.getStrArrayAttr(
        {"vector-function-abi-variant", llvm::join(mappings, ",")}));
  scalar.setPassthroughAttr(builder.getArrayAttr(attributes));
  scalar.setWillReturn(true);
  constexpr auto none = LLVM::ModRefInfo::NoModRef;
  scalar.setMemoryEffectsAttr(builder.getAttr<LLVM::MemoryEffectsAttr>(
      none, none, none, none, none, none));
}

/// Keeps `functions`, which nothing calls yet, until the vectoriser has run.
static void markUsed(ModuleOp module, ArrayRef<LLVM::LLVMFuncOp> functions) {
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  Location loc = module.getLoc();
  Type type = LLVM::LLVMArrayType::get(builder.getType<LLVM::LLVMPointerType>(),
                                       functions.size());
  auto used = LLVM::GlobalOp::create(builder, loc, type, /*isConstant=*/false,
                                     LLVM::Linkage::Appending,
                                     "llvm.compiler.used", Attribute());
  used.setSection("llvm.metadata");
  builder.createBlock(&used.getInitializerRegion());
  Value array = LLVM::PoisonOp::create(builder, loc, type);
  for (auto [position, function] : llvm::enumerate(functions))
    array = LLVM::InsertValueOp::create(
        builder, loc, array, LLVM::AddressOfOp::create(builder, loc, function),
        ArrayRef<int64_t>(int64_t(position)));
  LLVM::ReturnOp::create(builder, loc, array);
}

namespace {
struct LinkRuntime : vmap::cpu::impl::LinkRuntimePassBase<LinkRuntime> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    Builder builder(module);
    SymbolTableCollection symbolTables;
    SymbolUserMap users(symbolTables, module);
    auto rename = [&](LLVM::LLVMFuncOp function, StringRef name) {
      users.replaceAllUsesWith(function, builder.getStringAttr(name));
      function.setSymName(name);
    };

    SmallVector<VectorIsa> isas = getHostVectorIsas();
    SmallVector<LLVM::LLVMFuncOp> variants;
    for (auto function : module.getOps<LLVM::LLVMFuncOp>()) {
      StringRef name = function.getName();
      if (name == "_mlir_memref_to_llvm_alloc") {
        rename(function, "vmapAllocate");
        function.setResultAttr(0, LLVM::LLVMDialect::getNoAliasAttrName(),
                               builder.getUnitAttr());
      } else if (name == "_mlir_memref_to_llvm_free") {
        rename(function, "vmapFree");
      } else if (function->removeAttr(kLibraryMathAttrName)) {
        declareVectorVariants(function, isas, variants);
      }
      if (function.isExternal())
        continue;

      // LLVM stops at 256 bits unless it is asked for more.
      function.setPassthroughAttr(builder.getArrayAttr(
          {builder.getStrArrayAttr({"prefer-vector-width", "512"})}));
      if (name.starts_with("_mlir_ciface_") &&
          name.consume_back(kDefinitionSuffix))
        rename(function, name);
      else
        function.setLinkage(LLVM::Linkage::Internal);
    }
    if (!variants.empty())
      markUsed(module, variants);

    // Upstream leaves arith's flags on casts, where LLVM's tools reject them.
    module.walk([](Operation *op) {
      if (isa<LLVM::FPExtOp, LLVM::FPTruncOp>(op))
        op->removeDiscardableAttr("fastmath");
    });
  }
};
} // namespace
