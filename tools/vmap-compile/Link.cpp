//===- Link.cpp - Makes a shared library ----------------------------------===//

#include "Link.h"

#include "Execution/Errors.h"
#include "Execution/OutputFiles.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace mlir;
using namespace mlir::vmap;
namespace sys = llvm::sys;

/// Returns the first of the usual C compilers that is installed, unless one
/// was asked for.
static llvm::Expected<std::string> findCompiler(StringRef requested) {
  SmallVector<StringRef> names = {"cc", "clang", "clang-22"};
  if (!requested.empty())
    names = {requested};
  for (StringRef name : names)
    if (auto path = sys::findProgramByName(name);
        path && sys::fs::can_execute(*path))
      return *path;
  return makeError("cannot find the C compiler '{0}', which links the library; "
                   "name one with --cc",
                   names.front());
}

llvm::Expected<std::string> vmap::linkLibrary(const Toolchain &toolchain,
                                              StringRef object,
                                              StringRef source) {
  llvm::Expected<std::string> compiler = findCompiler(toolchain.compiler);
  if (!compiler)
    return compiler;
  std::string runtime = toolchain.resources + "/libVmapRuntime.a";
  if (!sys::fs::exists(runtime))
    return makeError("the runtime is missing: there is no '{0}'", runtime);

  SmallString<128> folder;
  if (std::error_code code =
          sys::fs::createUniqueDirectory("vmap-compile", folder))
    return makeError("cannot create a temporary folder: {0}", code.message());
  llvm::scope_exit remove([&] { (void)sys::fs::remove_directories(folder); });
  std::string objectPath = (folder + "/model.o").str();
  std::string sourcePath = (folder + "/interface.c").str();
  std::string libraryPath = (folder + "/library.so").str();
  if (llvm::Error error =
          writeFiles({{objectPath, [&](raw_ostream &os) { os << object; }},
                      {sourcePath, [&](raw_ostream &os) { os << source; }}}))
    return error;

  SmallVector<StringRef> command = {
      *compiler, "-shared", "-fPIC", "-O1", "-I", toolchain.resources,
      sourcePath, objectPath, runtime, "-o", libraryPath, "-Wl,--as-needed",
      "-lgomp", "-lm",
      // A function that is only declared is an error now, not at the first
      // call.
      "-Wl,-z,defs",
      // OpenMP's threads outlive a call, and would not survive an unloading.
      "-Wl,-z,nodelete"};
  if (sys::ExecuteAndWait(*compiler, command) != 0)
    return makeError("'{0}' could not link the library", *compiler);

  auto library = llvm::MemoryBuffer::getFile(libraryPath);
  if (!library)
    return makeError("'{0}' wrote no library", *compiler);
  return (*library)->getBuffer().str();
}
