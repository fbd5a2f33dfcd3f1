//===- Source.cpp - Reads a file of MLIR ----------------------------------===//

#include "Execution/Source.h"

#include "Execution/Errors.h"
#include "llvm/Support/ConvertUTF.h"

using namespace mlir;
using namespace mlir::vmap;

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
vmap::readSource(StringRef path) {
  auto file = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return makeError("cannot read '{0}': {1}", path, file.getError().message());

  StringRef text = (*file)->getBuffer();
  auto refuse = [&](StringRef cause) {
    return makeError("cannot read '{0}': it {1}", path, cause);
  };
  if (text.starts_with("\xEF\xBB\xBF"))
    return refuse("starts with a byte-order mark, which MLIR does not accept; "
                  "save it as UTF-8 without one");
  if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()}) ||
      text.take_front(2).contains('\0'))
    return refuse("looks like UTF-16 or UTF-32, which MLIR does not accept; "
                  "save it as UTF-8");
  if (text.starts_with("\x1F\x8B"))
    return refuse("is compressed with gzip; unpack it first");
  return std::move(*file);
}
