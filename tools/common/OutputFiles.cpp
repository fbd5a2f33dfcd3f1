//===- OutputFiles.cpp - Writes several files, or none --------------------===//
//
// LLVM's TempFile does not serve here: it takes a '%' in a folder's name for a
// pattern, and its rename drops the permissions and links of the old file.
//
//===----------------------------------------------------------------------===//

#include "common/OutputFiles.h"

#include "Execution/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <fcntl.h>
#include <linux/limits.h>
#include <linux/magic.h>
#include <list>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <sys/xattr.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::vmap;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static constexpr char kOwnFiles[] = "/proc/self/fd";

static llvm::Error getLastError() {
  return llvm::errorCodeToError(llvm::errnoAsErrorCode());
}

namespace {
/// Where a path leads.
struct Place {
  std::string getPath() const { return folder + "/" + leaf; }

  /// The file need not exist. It is no symbolic link, unless `isOpenFile`.
  std::string folder, leaf;
  /// Whether it is a descriptor of some process, as /dev/stdout is of this one.
  bool isOpenFile = false;
};
} // namespace

static llvm::Expected<Place> resolve(StringRef name) {
  if (name == "-")
    return Place{kOwnFiles, "1", /*isOpenFile=*/true};
  std::string current = name.str();
  // As many links as the kernel follows.
  for (int numLinks = 0; numLinks <= 40; ++numLinks) {
    Place place{
        path::has_parent_path(current) ? path::parent_path(current).str() : ".",
        path::filename(current).str()};
    struct statfs system;
    if (statfs(place.folder.c_str(), &system) != 0)
      return getLastError();
    place.isOpenFile = system.f_type == PROC_SUPER_MAGIC;

    char buffer[PATH_MAX];
    ssize_t length = readlink(current.c_str(), buffer, sizeof(buffer));
    if (place.isOpenFile || length < 0)
      return place;
    std::string link(buffer, length);
    current = path::is_absolute(link) ? link : place.folder + "/" + link;
  }
  return llvm::errorCodeToError(
      std::make_error_code(std::errc::too_many_symbolic_link_levels));
}

bool vmap::isStream(StringRef name) {
  std::optional<Place> place = llvm::expectedToOptional(resolve(name));
  fs::file_status status;
  return (place && place->isOpenFile) ||
         (!fs::status(name, status) && fs::is_other(status));
}

/// Opened anew, a descriptor of this process would lose its position.
static int openStream(const Place &place) {
  if (int own;
      place.isOpenFile && llvm::to_integer(place.leaf, own, 10) &&
      (place.folder == kOwnFiles || fs::equivalent(place.folder, kOwnFiles)))
    return dup(own);
  return open(place.getPath().c_str(),
              O_WRONLY | (place.isOpenFile ? O_APPEND : 0));
}

/// Gives the file `descriptor` the owner and the permissions of another.
static bool copyAccess(const std::string &from, const struct stat &status,
                       int descriptor) {
  const char *name = "system.posix_acl_access";
  std::vector<char> list(XATTR_SIZE_MAX);
  ssize_t size = getxattr(from.c_str(), name, list.data(), list.size());
  // The new file may have inherited a list from its folder.
  if (size < 0)
    (void)fremovexattr(descriptor, name);
  else if (fsetxattr(descriptor, name, list.data(), size, 0) != 0)
    return false;
  return fchown(descriptor, status.st_uid, status.st_gid) == 0 &&
         fchmod(descriptor, status.st_mode & ACCESSPERMS) == 0;
}

namespace {
class ByteCounter : public raw_ostream {
public:
  ByteCounter() : raw_ostream(/*unbuffered=*/true) {}

private:
  void write_impl(const char *, size_t size) override { count += size; }
  uint64_t current_pos() const override { return count; }

  uint64_t count = 0;
};

/// An output on its way. Until `finish`, nothing that existed has changed.
class PendingFile {
public:
  /// In the order in which outputs finish: the more likely to fail, the sooner.
  enum class Method { Stream, Overwrite, Rename };

  explicit PendingFile(const OutputFile &file) : file(file) {}
  PendingFile(const PendingFile &) = delete;
  ~PendingFile() { discardTemporary(); }

  /// Does all that can be undone.
  llvm::Error prepare();
  llvm::Error finish();

  const OutputFile &file;
  Method method = Method::Rename;
  Place place;

private:
  llvm::Error createTemporary(unsigned mode);
  void discardTemporary();
  llvm::Error prepareToOverwrite();
  llvm::Error writeContents(raw_ostream &os);
  llvm::Error writeAndClose();

  std::string temporary;
  int descriptor = -1;
  off_t size = 0;
};
} // namespace

/// Returns the name of a new file in `folder`, which `descriptor` then writes.
static llvm::Expected<std::string> createUnique(StringRef folder, unsigned mode,
                                                int &descriptor) {
  SmallString<32> leaf;
  fs::createUniquePath(".vmap-%%%%%%%%%%%%", leaf, /*MakeAbsolute=*/false);
  std::string name = (folder + "/" + leaf).str();
  descriptor = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL, mode);
  if (descriptor < 0)
    return getLastError();
  llvm::sys::RemoveFileOnSignal(name);
  return name;
}

llvm::Error PendingFile::createTemporary(unsigned mode) {
  if (file.draft.empty())
    return createUnique(place.folder, mode, descriptor).moveInto(temporary);
  // Where it lies elsewhere, it cannot be renamed.
  if (!fs::equivalent(path::parent_path(file.draft), place.folder))
    return llvm::errorCodeToError(
        std::make_error_code(std::errc::permission_denied));
  descriptor = open(file.draft.c_str(), O_WRONLY);
  return descriptor < 0 ? getLastError() : llvm::Error::success();
}

llvm::Error PendingFile::writeContents(raw_ostream &os) {
  if (file.draft.empty()) {
    file.write(os);
    return llvm::Error::success();
  }
  if (method == Method::Rename)
    return llvm::Error::success();
  auto draft = llvm::MemoryBuffer::getFile(file.draft, /*IsText=*/false,
                                           /*RequiresNullTerminator=*/false);
  if (draft)
    os << (*draft)->getBuffer();
  return llvm::errorCodeToError(draft.getError());
}

void PendingFile::discardTemporary() {
  if (descriptor >= 0)
    close(std::exchange(descriptor, -1));
  if (!temporary.empty())
    unlink(std::exchange(temporary, "").c_str());
}

llvm::Error PendingFile::writeAndClose() {
  llvm::raw_fd_ostream os(descriptor, /*shouldClose=*/false);
  if (llvm::Error error = writeContents(os))
    return error;
  os.flush();
  std::error_code code = os.error();
  os.clear_error();
  if (code)
    return llvm::errorCodeToError(code);
  if ((method == Method::Overwrite && ftruncate(descriptor, size) != 0) ||
      close(std::exchange(descriptor, -1)) != 0)
    return getLastError();
  return llvm::Error::success();
}

llvm::Error PendingFile::prepareToOverwrite() {
  discardTemporary();
  method = Method::Overwrite;
  descriptor = open(place.getPath().c_str(), O_WRONLY);
  if (descriptor < 0)
    return getLastError();
  ByteCounter counter;
  if (llvm::Error error = writeContents(counter))
    return error;
  size = counter.tell();
  // Find out now if there is no room.
  if (rlimit limit;
      getrlimit(RLIMIT_FSIZE, &limit) == 0 && counter.tell() > limit.rlim_cur)
    return llvm::errorCodeToError(
        std::make_error_code(std::errc::file_too_large));
  if (size > 0 && fallocate(descriptor, FALLOC_FL_KEEP_SIZE, 0, size) != 0 &&
      errno != EOPNOTSUPP)
    return getLastError();
  return llvm::Error::success();
}

llvm::Error PendingFile::prepare() {
  if (file.path.empty())
    return makeError("the name is empty");
  if (llvm::Error error = resolve(file.path).moveInto(place))
    return error;
  if (isStream(file.path)) {
    method = Method::Stream;
    return llvm::Error::success();
  }

  // By the name as given, since the kernel may refuse to follow a link.
  struct stat old;
  if (stat(file.path.c_str(), &old) != 0) {
    if (errno != ENOENT)
      return getLastError();
    if (llvm::Error error = createTemporary(file.isExecutable ? 0777 : 0666))
      return error;
    return writeAndClose();
  }

  if (S_ISDIR(old.st_mode))
    return makeError("it is a directory");
  // A rename would not ask whether the file is protected.
  if (access(place.getPath().c_str(), W_OK) != 0)
    return getLastError();
  bool canReplace = (old.st_nlink == 1 || file.isExecutable) &&
                    !llvm::errorToBool(createTemporary(0600)) &&
                    copyAccess(place.getPath(), old, descriptor);
  return canReplace ? writeAndClose() : prepareToOverwrite();
}

llvm::Error PendingFile::finish() {
  if (method == Method::Rename) {
    const std::string &source = file.draft.empty() ? temporary : file.draft;
    if (rename(source.c_str(), place.getPath().c_str()) == 0) {
      temporary.clear();
      return llvm::Error::success();
    }
    // The file is a mount point, as one that is shared with a container is.
    if (llvm::Error error =
            errno == EBUSY ? prepareToOverwrite() : getLastError())
      return error;
  } else if (method == Method::Stream) {
    descriptor = openStream(place);
    if (descriptor < 0)
      return getLastError();
  }
  return writeAndClose();
}

static llvm::Error cannotWrite(StringRef name, llvm::Error error) {
  return addContext("cannot write '" + name + "'", std::move(error));
}

/// Several outputs may follow each other in one stream.
static bool collide(const PendingFile &first, const PendingFile &second) {
  if (first.method == PendingFile::Method::Stream &&
      second.method == PendingFile::Method::Stream)
    return false;
  return fs::equivalent(first.place.getPath(), second.place.getPath()) ||
         (first.place.leaf == second.place.leaf &&
          fs::equivalent(first.place.folder, second.place.folder));
}

llvm::Error vmap::writeFiles(ArrayRef<OutputFile> files) {
  std::list<PendingFile> pending;
  for (const OutputFile &file : files) {
    PendingFile &last = pending.emplace_back(file);
    if (llvm::Error error = last.prepare())
      return cannotWrite(file.path, std::move(error));
    if (llvm::any_of(llvm::drop_end(pending), [&](const PendingFile &earlier) {
          return collide(earlier, last);
        }))
      return cannotWrite(file.path, makeError("two outputs would go there"));
  }

  pending.sort([](const PendingFile &first, const PendingFile &second) {
    return first.method < second.method;
  });
  for (PendingFile &each : pending)
    if (llvm::Error error = each.finish())
      return cannotWrite(each.file.path, std::move(error));
  return llvm::Error::success();
}

llvm::Expected<std::string> vmap::createDraft(StringRef output) {
  llvm::Expected<Place> place = resolve(output);
  if (!place)
    return cannotWrite(output, place.takeError());
  // All processes have to reach it, so the system's folder is of no use.
  bool liesBeside =
      !isStream(output) && access(place->folder.c_str(), W_OK) == 0;
  SmallString<128> folder(liesBeside ? place->folder : ".");
  (void)fs::make_absolute(folder);
  // Only the draft of a new file keeps its permissions.
  int descriptor;
  llvm::Expected<std::string> name =
      createUnique(folder, fs::exists(output) ? 0600 : 0666, descriptor);
  if (!name)
    return cannotWrite(output, name.takeError());
  close(descriptor);
  return name;
}

llvm::Error vmap::checkOutput(StringRef output, StringRef source) {
  if (llvm::Error error = resolve(output).takeError())
    return cannotWrite(output, std::move(error));
  if (source == "-")
    source = "/dev/stdin";
  if (!fs::is_regular_file(source) ||
      !fs::equivalent(output == "-" ? "/dev/stdout" : output, source))
    return llvm::Error::success();
  return cannotWrite(output, makeError("it is the program that is being read"));
}
