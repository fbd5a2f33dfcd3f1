//===- vmap-compile.cpp - Compiles a function to a shared library ---------===//

#include "CInterface.h"
#include "Execution/Errors.h"
#include "Execution/OutputFiles.h"
#include "Execution/Program.h"
#include "Link.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::vmap;
namespace cl = llvm::cl;
namespace path = llvm::sys::path;

static ProgramOptions programOptions;
static cl::OptionCategory category("What to write");
static cl::opt<std::string> libraryPath("o", cl::Required, cl::cat(category),
                                        cl::value_desc("libf.so"),
                                        cl::desc("The shared library"));
static cl::opt<std::string>
    headerPath("header", cl::cat(category), cl::value_desc("f.h"),
               cl::desc("The C header (default: the library's path, with .h)"));
static cl::opt<std::string>
    symbolName("symbol", cl::cat(category), cl::value_desc("name"),
               cl::desc("The C function (default: vmap_ and the MLIR name)"));
static cl::opt<std::string>
    cCompiler("cc", cl::cat(category), cl::value_desc("program"),
              cl::desc("The C compiler that links the library (default: cc)"));

static std::string getResourceFolder(const char *argv0) {
  std::string tool = llvm::sys::fs::getMainExecutable(argv0, &programOptions);
  return (path::parent_path(path::parent_path(tool)) + "/lib/vmap").str();
}

static llvm::Error writeLibrary(const ObjectFile &object,
                                const Toolchain &toolchain) {
  const Signature &signature = object.signatures.front();
  std::string symbol =
      symbolName.empty() ? getDefaultSymbol(signature.name) : symbolName;
  if (llvm::Error error = checkSymbol(symbol))
    return error;
  std::string header = getHeader(signature, symbol, object.isCuda);
  llvm::Expected<std::string> library =
      linkLibrary(toolchain, object.code->getBuffer(),
                  header + getDefinitions(signature, symbol, object.isCuda));
  if (!library)
    return library.takeError();

  SmallString<128> besideLibrary(libraryPath);
  path::replace_extension(besideLibrary, "h");
  return writeFiles(
      {{libraryPath, [&](raw_ostream &os) { os << *library; },
        /*isExecutable=*/true},
       {headerPath.empty() ? std::string(besideLibrary) : headerPath,
        [&](raw_ostream &os) { os << header; }}});
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  registerPassManagerCLOptions();
  cl::HideUnrelatedOptions({&programOptions.category, &category});
  cl::ParseCommandLineOptions(
      argc, argv, "Batches a function, and writes a library and a C header\n");

  std::unique_ptr<Program> program = Program::load(programOptions);
  if (!program)
    return 1;
  FailureOr<ObjectFile> object =
      Compiler(program->getContext(), programOptions.getCompilerOptions())
          .compile(program->getModule());
  return failed(object) ||
         failed(report(
             writeLibrary(*object, {cCompiler, getResourceFolder(argv[0])})));
}
