//===- vmap-test-ops.cpp - Lists the registered ops of a dialect ----------===//

#include "mlir/IR/MLIRContext.h"
#include "mlir/InitAllDialects.h"
#include "llvm/Support/CommandLine.h"

static llvm::cl::opt<std::string> dialect(llvm::cl::Positional,
                                          llvm::cl::Required,
                                          llvm::cl::desc("<dialect>"));

int main(int argc, char **argv) {
  llvm::cl::ParseCommandLineOptions(argc, argv);
  mlir::MLIRContext context;
  mlir::registerAllDialects(context);
  if (!context.getOrLoadDialect(dialect))
    return 1;
  for (mlir::RegisteredOperationName name : context.getRegisteredOperations())
    if (name.getDialectNamespace() == dialect)
      llvm::outs() << name << "\n";
}
