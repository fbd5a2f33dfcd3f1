//===- AxesOptionTest.cpp - Tests of the lists that --in-axes takes -------===//

#include "VmapDialect/IR/Dialect.h"
#include "VmapDialect/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/FormatVariadic.h"
#include "gmock/gmock.h"

using namespace mlir;
using namespace mlir::vmap;
using testing::HasSubstr;

namespace {
struct AxesOptionTest : testing::Test {
  MLIRContext context{MLIRContext::Threading::DISABLED};

  /// Returns the attribute that marking leaves, or else the error.
  std::string mark(StringRef inAxes) {
    context.loadDialect<func::FuncDialect>();
    auto module = parseSourceString<ModuleOp>(
        "func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) { return }",
        &context);
    std::string error;
    ScopedDiagnosticHandler handler(
        &context, [&](Diagnostic &diagnostic) { error = diagnostic.str(); });
    MarkPassOptions options;
    options.inAxes = inAxes;
    PassManager passes(&context);
    passes.addPass(createMarkPass(options));
    if (failed(passes.run(*module)))
      return error;
    return llvm::formatv("{0}",
                         module->lookupSymbol("f")->getAttr("vmap.in_axes"));
  }
};
} // namespace

TEST_F(AxesOptionTest, TakesTheSpellingsOfMLIRAndPython) {
  for (StringRef text : {"-1,none", "{-1, None}", "(-1, None)", "[-1,NONE,]"})
    EXPECT_EQ(mark(text), "#vmap.axes<-1, none>") << text.str();
  EXPECT_EQ(mark(""), "#vmap.axes<0>");
  EXPECT_THAT(mark("0,none..."), HasSubstr("0, none..."));
}

TEST_F(AxesOptionTest, NamesTheEntryThatIsNoAxis) {
  for (std::string entry : {"x", "", "1.5", "0 1", "99999999999999999999"})
    EXPECT_THAT(mark(entry + ",0"), HasSubstr("'" + entry + "'"));
}
