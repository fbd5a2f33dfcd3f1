//===- Results.cpp - Files of all ranks' results --------------------------===//
//
// The first rank makes a draft of each file, in which all write their rows.
// Only when all have done so does it move the drafts to their places.
//
//===----------------------------------------------------------------------===//

#include "Results.h"

#include "Execution/Errors.h"
#include "common/Npy.h"
#include "common/OutputFiles.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"

using namespace mlir;
using namespace mlir::vmap;
namespace fs = llvm::sys::fs;

namespace {
/// What one rank has of a result that is not shared.
struct Part {
  size_t position;
  ArrayRef<char> bytes;
  Type elementType;
  /// Those of the whole.
  SmallVector<int64_t> shape;
  int64_t axis;
  Span span;
  bool fitsOthers = true;
};
} // namespace

/// Returns this rank's place among runs of each one's `count`, and their sum.
static std::pair<Span, int64_t> lineUp(const Ranks &ranks, int64_t count) {
  std::vector<int64_t> counts = ranks.gather(count);
  int64_t first = llvm::sum_of(ArrayRef(counts).take_front(ranks.getRank()));
  return {{first, count}, llvm::sum_of(counts)};
}

static Part findPart(size_t position, const Parameter &result, Array &array,
                     const Ranks &ranks) {
  Part part = {position,
               array.getBytes(),
               array.getElementType(),
               llvm::to_vector(array.getShape()),
               result.batchAxis.value_or(0),
               {}};
  int64_t count = part.shape[part.axis];
  if (result.part == Parameter::Offsets) {
    int64_t firstRow = lineUp(ranks, array.getInteger(count - 1)).first.first;
    for (int64_t at : llvm::seq(count))
      array.setInteger(at, firstRow + array.getInteger(at));
    // A rank starts where the one before it has ended.
    if (ranks.getRank() > 0) {
      part.bytes = part.bytes.drop_front(sizeof(int64_t));
      --count;
    }
  }
  std::tie(part.span, part.shape[part.axis]) = lineUp(ranks, count);

  // A rank with no example may not know the other extents.
  for (auto [axis, extent] : llvm::enumerate(part.shape)) {
    int64_t greatest = *llvm::max_element(ranks.gather(extent));
    part.fitsOthers &= extent == greatest || count == 0;
    extent = greatest;
  }
  return part;
}

static llvm::Error writePart(const Part &part, StringRef draft, bool isFirst) {
  if (!part.fitsOthers)
    return makeError("the size of its examples differs between ranks");
  int descriptor;
  if (std::error_code code =
          fs::openFileForWrite(draft, descriptor, fs::CD_OpenExisting))
    return addContext(draft, llvm::errorCodeToError(code));
  llvm::raw_fd_ostream os(descriptor, /*shouldClose=*/true);
  std::string header = getNpyHeader(part.shape, part.elementType);
  if (isFirst)
    os << header;

  ArrayRef<int64_t> shape = part.shape;
  int64_t rowSize = llvm::product_of(shape.drop_front(part.axis + 1)) *
                    Array::getElementSize(part.elementType);
  ArrayRef<char> rest = part.bytes;
  for (int64_t row = part.span.first; !rest.empty() && !os.has_error();
       row += shape[part.axis]) {
    os.seek(header.size() + row * rowSize);
    os.write(rest.data(), part.span.count * rowSize);
    rest = rest.drop_front(part.span.count * rowSize);
  }
  // A file system over the network takes the data, or refuses it, only now.
  os.close();
  std::error_code code = os.error();
  os.clear_error();
  return llvm::errorCodeToError(code);
}

LogicalResult mlir::vmap::writeResults(const Signature &signature,
                                       Arrays &results,
                                       ArrayRef<std::string> paths,
                                       const Ranks &ranks) {
  std::vector<OutputFile> files;
  std::vector<Part> parts;
  for (auto [position, path] : llvm::enumerate(paths)) {
    const Parameter &result = signature.results[position];
    Array &array = results[position];
    files.push_back({path, [&array](raw_ostream &os) { writeNpy(array, os); }});
    if (ranks.isJob() && (result.batchAxis || result.part != Parameter::Whole))
      parts.push_back(findPart(position, result, array, ranks));
  }

  bool isFirst = ranks.getRank() == 0;
  llvm::scope_exit removeDrafts([&] {
    for (const OutputFile &file : files)
      if (!file.draft.empty())
        (void)fs::remove(file.draft);
  });
  for (const Part &part : parts) {
    OutputFile &file = files[part.position];
    if (failed(ranks.run([&] {
          return isFirst ? createDraft(file.path).moveInto(file.draft)
                         : llvm::Error::success();
        })))
      return failure();
    ranks.broadcast(file.draft);
    // The first rank may be killed before it can remove it.
    llvm::sys::RemoveFileOnSignal(file.draft);
    if (failed(ranks.run([&] {
          return addContext("cannot write '" + file.path + "'",
                            writePart(part, file.draft, isFirst));
        })))
      return failure();
  }
  return ranks.run(
      [&] { return isFirst ? writeFiles(files) : llvm::Error::success(); });
}
