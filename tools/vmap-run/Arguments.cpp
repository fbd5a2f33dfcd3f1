//===- Arguments.cpp - One rank's share of the arguments ------------------===//

#include "Arguments.h"

#include "Execution/Errors.h"
#include "common/Npy.h"
#include "common/Random.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace mlir::vmap;

namespace {
/// Builds an argument: all of it, or `span` on the axis of its examples.
using ReadFn = function_ref<llvm::Expected<Array>(size_t position,
                                                  std::optional<Span> span)>;
} // namespace

/// Returns the rows that `offsets` cover, and lets them count from the first.
/// They are those of `examples`, in a batch of `total` with `numRows`.
static llvm::Expected<Span> rebase(Array &offsets, Span examples, int64_t total,
                                   int64_t numRows) {
  int64_t first = offsets.getInteger(0), previous = 0;
  for (int64_t at : llvm::seq(examples.count + 1)) {
    int64_t offset = offsets.getInteger(at), index = examples.first + at;
    auto refuse = [&](const Twine &fault) {
      return makeError("{0}: offset {1} is {2}", fault.str(), index, offset);
    };
    if (index == 0 && offset != 0)
      return refuse("do not start at 0");
    if (offset < previous)
      return refuse("decrease after " + Twine(previous));
    if (offset > numRows)
      return refuse("overrun the " + countOf(numRows, "row"));
    if (index == total && offset < numRows)
      return refuse("end before the last of " + countOf(numRows, "row"));
    offsets.setInteger(at, offset - first);
    previous = offset;
  }
  return Span{first, previous - first};
}

/// Of `wholes`, only the shapes count. Each is read once, and in order but for
/// offsets.
static llvm::Expected<Arrays> takeShare(const Signature &signature,
                                        ArrayRef<ArrayView> wholes,
                                        ArrayRef<std::string> paths,
                                        const Ranks &ranks, ReadFn read) {
  if (llvm::Error error = signature.checkArguments(wholes))
    return error;
  int64_t total = signature.countExamples(wholes).value_or(0);
  Span examples = ranks.getShare(total);

  Arrays arrays;
  for (auto [position, argument] : llvm::enumerate(signature.arguments)) {
    if (argument.part == Parameter::Offsets)
      continue;
    std::optional<Span> span;
    std::optional<Array> offsets;
    if (argument.batchAxis)
      span = examples;
    if (argument.part == Parameter::Rows) {
      if (llvm::Error error =
              read(position + 1, Span{examples.first, examples.count + 1})
                  .moveInto(offsets))
        return error;
      if (llvm::Error error =
              rebase(*offsets, examples, total, wholes[position].shape.front())
                  .moveInto(span))
        return makeError("the offsets in '{0}', argument {1} of @{2}, {3}",
                         paths[position + 1], position + 1, signature.name,
                         llvm::toString(std::move(error)));
    }
    llvm::Expected<Array> array = read(position, span);
    if (!array)
      return array.takeError();
    arrays.push_back(std::move(*array));
    if (offsets)
      arrays.push_back(std::move(*offsets));
  }
  return arrays;
}

//===----------------------------------------------------------------------===//
// Files
//===----------------------------------------------------------------------===//

static llvm::Error checkFile(const Signature &signature, unsigned position,
                             StringRef path, ArrayView array) {
  llvm::Error error = signature.checkArgument(position, array);
  if (!error)
    return error;
  const Parameter &argument = signature.arguments[position];
  bool isBatch = !argument.batchAxis && argument.part == Parameter::Whole &&
                 array.shape.size() == argument.shape.size() + 1;
  return makeError(
      "cannot use '{0}': {1}{2}", path, llvm::toString(std::move(error)),
      isBatch ? "; to run a batch, add --in-axes with an axis for it" : "");
}

llvm::Expected<Arrays> mlir::vmap::readArguments(const Signature &signature,
                                                 ArrayRef<std::string> paths,
                                                 const Ranks &ranks) {
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> buffers;
  std::vector<NpyFile> files;
  auto explain = [&](size_t position, llvm::Error error) {
    return addContext(llvm::formatv("cannot use '{0}' as argument {1} of @{2}",
                                    paths[position], position, signature.name),
                      std::move(error));
  };
  for (auto [position, path] : llvm::enumerate(paths)) {
    // A large file is mapped, so the rows of other ranks are never read.
    auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(
        path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!buffer)
      return makeError("cannot read '{0}': {1}", path,
                       buffer.getError().message());
    llvm::Expected<NpyFile> file = NpyFile::open(
        (*buffer)->getBuffer(), signature.arguments[position].elementType);
    if (!file)
      return explain(position, file.takeError());
    if (llvm::Error error =
            checkFile(signature, position, path, file->describe()))
      return error;
    buffers.push_back(std::move(*buffer));
    files.push_back(std::move(*file));
  }

  auto read = [&](size_t position,
                  std::optional<Span> span) -> llvm::Expected<Array> {
    int64_t axis = signature.arguments[position].batchAxis.value_or(0);
    llvm::Expected<Array> array =
        span ? files[position].read(axis, span->first, span->count)
             : files[position].read();
    buffers[position].reset();
    if (!array)
      return explain(position, array.takeError());
    return array;
  };
  return takeShare(
      signature,
      llvm::map_to_vector(files, [](NpyFile &file) { return file.describe(); }),
      paths, ranks, read);
}

//===----------------------------------------------------------------------===//
// Random data
//===----------------------------------------------------------------------===//

/// Draws an array of `shape`, but keeps only `span` on `axis`.
static llvm::Expected<Array> drawPart(Random &random, ArrayRef<int64_t> shape,
                                      Type type, int64_t axis, Span span) {
  SmallVector<int64_t> ownShape(shape);
  ownShape[axis] = span.count;
  llvm::Expected<Array> array = Array::create(ownShape, type);
  if (!array || llvm::is_contained(shape, 0))
    return array;
  int64_t rowSize = llvm::product_of(shape.drop_front(axis + 1));
  int64_t ownSize = span.count * rowSize;
  Interval interval = Interval::getDefault(type);
  for (int64_t block : llvm::seq(llvm::product_of(shape.take_front(axis)))) {
    random.skip(type, span.first * rowSize);
    random.fill(*array, interval, block * ownSize, ownSize);
    random.skip(type, (shape[axis] - span.first - span.count) * rowSize);
  }
  return array;
}

llvm::Expected<Arrays> mlir::vmap::drawArguments(const Signature &signature,
                                                 uint64_t seed, int64_t extent,
                                                 const Ranks &ranks) {
  // All ragged arguments get the same lengths, so that they fit each other.
  int64_t total = signature.staticBatchSize.value_or(extent);
  auto forEachOffset = [&](function_ref<void(int64_t, int64_t)> visit) {
    Random lengths(seed);
    for (int64_t index = 0, offset = 0; index <= total; ++index) {
      visit(index, offset);
      offset += lengths.drawInteger(0, 2 * extent);
    }
  };

  std::vector<SmallVector<int64_t>> shapes;
  for (const Parameter &argument : signature.arguments) {
    SmallVector<int64_t> &shape = shapes.emplace_back(argument.shape);
    llvm::replace(shape, ShapedType::kDynamic, extent);
    argument.setBatchSize(shape, total);
    if (argument.part == Parameter::Rows)
      forEachOffset([&](int64_t, int64_t offset) { shape.front() = offset; });
  }
  SmallVector<ArrayView> wholes;
  for (auto [argument, shape] : llvm::zip_equal(signature.arguments, shapes))
    wholes.push_back({shape.data(), shape, argument.elementType});

  Random random(seed);
  auto draw = [&](size_t position,
                  std::optional<Span> span) -> llvm::Expected<Array> {
    const Parameter &argument = signature.arguments[position];
    Type type = argument.elementType;
    if (span && argument.part != Parameter::Offsets)
      return drawPart(random, shapes[position], type,
                      argument.batchAxis.value_or(0), *span);
    llvm::Expected<Array> array = span ? Array::create(span->count, type)
                                       : Array::create(shapes[position], type);
    if (array && span)
      forEachOffset([&](int64_t index, int64_t offset) {
        if (index >= span->first && index - span->first < span->count)
          array->setInteger(index - span->first, offset);
      });
    else if (array)
      random.fill(*array, Interval::getDefault(type));
    return array;
  };
  return takeShare(signature, wholes, std::vector<std::string>(wholes.size()),
                   ranks, draw);
}
