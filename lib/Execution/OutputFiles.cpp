//===- OutputFiles.cpp - Writes several files, or none --------------------===//

#include "Execution/OutputFiles.h"

#include "Execution/Errors.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::vmap;
namespace fs = llvm::sys::fs;

static llvm::Error cannotWrite(const OutputFile &file, llvm::Error error) {
  return addContext("cannot write '" + file.path + "'", std::move(error));
}

static llvm::Error writeTo(llvm::raw_fd_ostream &os, const OutputFile &file) {
  file.write(os);
  os.flush();
  std::error_code code = os.error();
  os.clear_error();
  return cannotWrite(file, llvm::errorCodeToError(code));
}

/// Follows symbolic links, so that a rename replaces the file and not the link,
/// and so that two paths to one file are equal.
static std::string resolve(StringRef path) {
  SmallString<128> absolute = path, real;
  if (!fs::real_path(path, real))
    return std::string(real);
  (void)fs::make_absolute(absolute);
  if (fs::real_path(llvm::sys::path::parent_path(absolute), real))
    return path.str();
  llvm::sys::path::append(real, llvm::sys::path::filename(path));
  return std::string(real);
}

namespace {
struct StagedFile {
  const OutputFile &file;
  std::string target;
  fs::TempFile temporary;
};
} // namespace

llvm::Error vmap::writeFiles(ArrayRef<OutputFile> files) {
  std::vector<StagedFile> staged;
  SmallVector<const OutputFile *> inPlace;
  llvm::scope_exit discard([&] {
    for (StagedFile &each : staged)
      llvm::consumeError(each.temporary.discard());
  });

  llvm::StringSet<> targets;
  for (const OutputFile &file : files) {
    if (file.path.empty())
      return cannotWrite(file, makeError("the name is empty"));
    if (fs::is_directory(file.path))
      return cannotWrite(file, makeError("it is a directory"));
    if (file.path == "-" ||
        (fs::exists(file.path) && !fs::is_regular_file(file.path))) {
      inPlace.push_back(&file);
      continue;
    }
    std::string target = resolve(file.path);
    if (!targets.insert(target).second)
      return cannotWrite(file, makeError("two outputs would go there"));

    // Not TempFile's own pattern in the target: a path may hold a '%'.
    SmallString<128> model = llvm::sys::path::parent_path(target);
    llvm::sys::path::append(model, ".vmap-%%%%%%%%");
    auto temporary = fs::TempFile::create(
        model, file.isExecutable ? fs::all_all : fs::all_read | fs::all_write);
    if (!temporary)
      return cannotWrite(file, temporary.takeError());
    staged.push_back({file, target, std::move(*temporary)});
    llvm::raw_fd_ostream os(staged.back().temporary.FD, /*shouldClose=*/false);
    if (llvm::Error error = writeTo(os, file))
      return error;
  }

  for (const OutputFile *file : inPlace) {
    std::error_code code;
    llvm::raw_fd_ostream os(file->path, code);
    if (llvm::Error error =
            code ? cannotWrite(*file, llvm::errorCodeToError(code))
                 : writeTo(os, *file))
      return error;
  }
  for (StagedFile &each : staged)
    if (llvm::Error error = each.temporary.keep(each.target))
      return cannotWrite(each.file, std::move(error));
  return llvm::Error::success();
}
