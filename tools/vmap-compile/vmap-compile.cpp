//===- vmap-compile.cpp - Compiles a function for C programs to call ------===//

#include "CInterface.h"
#include "Execution/Errors.h"
#include "Link.h"
#include "common/OutputFiles.h"
#include "common/ProgramFlags.h"
#include "common/Tool.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/ManagedStatic.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::vmap;
namespace cl = llvm::cl;
namespace path = llvm::sys::path;

namespace {
struct OutputFlags {
  cl::OptionCategory category{"What to write"};
  cl::opt<std::string> libraryPath{
      "o", cl::Required, cl::cat(category), cl::value_desc("libf.so"),
      cl::desc(
          "A shared library, or with .o an object and with .a an archive")};
  cl::opt<std::string> headerPath{
      "header", cl::cat(category), cl::value_desc("f.h"),
      cl::desc("The C header (default: the library's path, with .h)")};
  cl::opt<std::string> symbolName{
      "symbol", cl::cat(category), cl::value_desc("name"),
      cl::desc("The C function (default: vmap_ and the MLIR name)")};
  cl::opt<std::string> cCompiler{
      "cc", cl::cat(category), cl::value_desc("program"),
      cl::desc("The C compiler that links the library (default: cc)")};
};
} // namespace

static llvm::ManagedStatic<ProgramFlags> flags;
static llvm::ManagedStatic<OutputFlags> output;

static std::string getResourceFolder(const char *argv0) {
  std::string tool = llvm::sys::fs::getMainExecutable(argv0, &flags);
  return (path::parent_path(path::parent_path(tool)) + "/lib/vmap").str();
}

static Format getFormat() {
  return llvm::StringSwitch<Format>(path::extension(output->libraryPath))
      .Case(".o", Format::Object)
      .Case(".a", Format::Archive)
      .Default(Format::SharedLibrary);
}

/// A stream has no place beside it, so there is then no header unless asked.
static std::optional<std::string> getHeaderPath() {
  if (!output->headerPath.empty())
    return output->headerPath.getValue();
  if (isStream(output->libraryPath))
    return std::nullopt;
  SmallString<128> besideLibrary(output->libraryPath);
  path::replace_extension(besideLibrary, "h");
  return std::string(besideLibrary);
}

static llvm::Error checkFlags() {
  StringRef extension = path::extension(output->libraryPath);
  if (llvm::is_contained({".bc", ".ll", ".ptx", ".s"}, extension))
    return makeError("there is no output of the kind {0}; -o names a shared "
                     "library, an object (.o) or an archive (.a)",
                     extension);
  if (llvm::Error error = checkOutput(output->libraryPath, flags->path))
    return error;
  if (std::optional<std::string> header = getHeaderPath())
    if (llvm::Error error = checkOutput(*header, flags->path))
      return error;
  return output->symbolName.empty() ? llvm::Error::success()
                                    : checkSymbol(output->symbolName);
}

static llvm::Error writeLibrary(const ObjectFile &object,
                                const Toolchain &toolchain) {
  std::string symbol = output->symbolName.empty()
                           ? getDefaultSymbol(object.signatures.front().name)
                           : output->symbolName;
  std::string header = getHeader(object, symbol);
  llvm::Expected<std::string> library =
      link(toolchain, getFormat(), symbol, object.code,
           header + getDefinitions(object, symbol));
  if (!library)
    return library.takeError();

  std::vector<OutputFile> files = {
      {output->libraryPath, [&](raw_ostream &os) { os << *library; },
       /*isExecutable=*/getFormat() == Format::SharedLibrary}};
  if (std::optional<std::string> path = getHeaderPath())
    files.push_back({*path, [&](raw_ostream &os) { os << header; }});
  return writeFiles(files);
}

int vmapCompileMain(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  initializeTool();
  registerPassManagerCLOptions();
  cl::HideUnrelatedOptions({&flags->category, &output->category});
  cl::ParseCommandLineOptions(
      argc, argv, "Batches a function, and writes a library and a C header\n");

  ProgramFile program;
  if (failed(report(checkFlags())) || failed(program.load(*flags)))
    return 1;
  FailureOr<ObjectFile> object = program.compile(flags->getCompilerOptions());
  return failed(object) ||
         failed(report(writeLibrary(
             *object, {output->cCompiler, getResourceFolder(argv[0])})));
}
