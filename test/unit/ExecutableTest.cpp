//===- ExecutableTest.cpp - Tests of calls, and of the processor's check --===//

#include "Execution/Executable.h"

#include "CPU/Features.h"
#include "mlir/Parser/Parser.h"
#include "llvm/TargetParser/Host.h"
#include "gmock/gmock.h"

using namespace mlir;
using namespace mlir::vmap;

TEST(ExecutableTest, RefusesWhatTheModuleLacks) {
  MLIRContext context(getCompilerRegistry(), MLIRContext::Threading::DISABLED);
  auto module = parseSourceString<ModuleOp>(
      "func.func @f(%x: i8) -> i8 { return %x : i8 }", &context);
  Compiler compiler(&context, {/*optimize=*/false});
  FailureOr<Executable> executable = Executable::create(compiler, *module);
  ASSERT_TRUE(succeeded(executable));

  EXPECT_EQ(llvm::toString(executable->call("g", Arrays()).takeError()),
            "there is no public function @g");
  EXPECT_EQ(llvm::toString(executable->call("f", Arrays()).takeError()),
            "@f takes 1 argument, but was given 0");
  int8_t x = 0;
  ArrayView argument{&x, {}, IntegerType::get(&context, 8)};
  EXPECT_EQ(llvm::toString(executable->callInto("f", argument, {}, nullptr)),
            "@f has 1 result, but was given room for 0");
}

TEST(FeaturesTest, AgreeWithLLVM) {
  llvm::StringMap<bool> host = llvm::sys::getHostCPUFeatures();
  for (const auto &feature : ::vmap::runtime::kFeatures) {
    ASSERT_TRUE(host.contains(feature.name)) << feature.name;
    // Only the entry of avx512f asks whether the system saves the registers.
    StringRef name = feature.name;
    uint64_t required = ::vmap::runtime::findFeature(name);
    if (name.starts_with("avx512"))
      required |= ::vmap::runtime::findFeature("avx512f");
    VmapStatus status = vmapRun(
        [](void *set) { vmapRequireFeatures(*static_cast<uint64_t *>(set)); },
        &required);
    EXPECT_EQ(status == VmapSuccess, host.lookup(name)) << feature.name;
  }
}
