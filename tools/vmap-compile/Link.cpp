//===- Link.cpp - Makes a library or an object ----------------------------===//

#include "Link.h"

#include "Execution/Errors.h"
#include "common/OutputFiles.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ObjCopy/ConfigManager.h"
#include "llvm/ObjCopy/ObjCopy.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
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

static SmallVector<StringRef> getLinkFlags(Format format) {
  // Sections must leave their groups, or the final link would keep one copy of
  // each for all objects, whose symbols are local to one.
  if (format != Format::SharedLibrary)
    return {"-r", "-nostdlib", "-Wl,--force-group-allocation"};
  return {"-shared", "-Wl,--as-needed", "-lm",
          // A function that is only declared is an error now, not at the first
          // call.
          "-Wl,-z,defs",
          // Each unloading would leak the memory that the runtime keeps.
          "-Wl,-z,nodelete"};
}

/// Gives an object its own copy of the runtime, as a shared library has, so
/// that a program can hold any number of them.
static llvm::Expected<std::string>
localizeHidden(llvm::MemoryBufferRef object) {
  auto binary = llvm::object::createBinary(object);
  if (!binary)
    return binary.takeError();
  llvm::objcopy::ConfigManager config;
  config.ELF.LocalizeHidden = true;
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  if (llvm::Error error = executeObjcopyOnBinary(config, **binary, os))
    return error;
  return bytes;
}

static llvm::Expected<std::string> makeArchive(llvm::MemoryBufferRef object) {
  auto archive = llvm::writeArchiveToBuffer(
      llvm::NewArchiveMember(object), llvm::SymtabWritingMode::NormalSymtab,
      llvm::object::Archive::K_GNU, /*Deterministic=*/true, /*Thin=*/false);
  if (!archive)
    return archive.takeError();
  return (*archive)->getBuffer().str();
}

llvm::Expected<std::string>
vmap::link(const Toolchain &toolchain, Format format, StringRef name,
           ArrayRef<std::unique_ptr<llvm::MemoryBuffer>> objects,
           StringRef source) {
  llvm::Expected<std::string> compiler = findCompiler(toolchain.compiler);
  if (!compiler)
    return compiler;
  std::string runtime = toolchain.resources + "/libVmapRuntime.a";
  if (!sys::fs::exists(runtime))
    return makeError("the runtime is missing: there is no '{0}'", runtime);

  // LLVM's own function would replace each '%' in TMPDIR.
  SmallString<128> base;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, base);
  std::string folder = (base + "/vmap-compile-XXXXXX").str();
  if (!mkdtemp(folder.data()))
    return makeError("cannot create a temporary folder in '{0}': {1}", base,
                     sys::StrError());
  llvm::scope_exit remove([&] { (void)sys::fs::remove_directories(folder); });
  std::string linkedPath = folder + "/linked";
  std::vector<OutputFile> inputs = {
      {folder + "/interface.c", [&](raw_ostream &os) { os << source; }}};
  for (auto [index, object] : llvm::enumerate(objects))
    inputs.push_back(
        {folder + "/model" + std::to_string(index) + ".o",
         [bytes = object->getBuffer()](raw_ostream &os) { os << bytes; }});
  if (llvm::Error error = writeFiles(inputs))
    return error;

  // The source only lists the buffers. To optimise it would take quadratic
  // time.
  SmallVector<StringRef> command = {*compiler, "-fPIC", "-O0", "-I",
                                    toolchain.resources};
  for (const OutputFile &input : inputs)
    command.push_back(input.path);
  command.append({runtime, "-o", linkedPath});
  llvm::append_range(command, getLinkFlags(format));
  if (sys::ExecuteAndWait(*compiler, command) != 0)
    return makeError("'{0}' could not link the library", *compiler);

  auto linked = llvm::MemoryBuffer::getFile(linkedPath);
  if (!linked)
    return makeError("'{0}' wrote no library", *compiler);
  if (format == Format::SharedLibrary)
    return (*linked)->getBuffer().str();
  llvm::Expected<std::string> local = localizeHidden(**linked);
  if (!local || format == Format::Object)
    return local;
  return makeArchive({*local, (name + ".o").str()});
}
