//===- Source.cpp - Reads a file of MLIR ----------------------------------===//

#include "common/Source.h"

#include "Execution/Errors.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/WithColor.h"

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
  // Bytecode names its producer first, and jax.export wraps it in a FlatBuffer.
  if (size_t start = text.find("ML\xEFR");
      text.contains('\0') && start != StringRef::npos &&
      text.substr(start, 32).contains("StableHLO_v"))
    return refuse("is a serialised VHLO artifact; print its StableHLO as text, "
                  "as jax.export's mlir_module() does");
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

void vmap::suggestConversion(StringRef source) {
  if (isBytecode({source, ""})) {
    if (source.contains("stablehlo"))
      llvm::WithColor::note() << "StableHLO is read only as text\n";
    return;
  }
  llvm::Regex foreign("(= \"?|!)(mhlo|onnx|tfl?)\\.");
  llvm::Regex old("^ *func @|= (constant|linalg\\.init_tensor) [^@]|"
                  "tensor\\.expand_shape [^o]*]] :",
                  llvm::Regex::Newline);
  // Outside comments and strings.
  llvm::Regex pasted("^[^/\"]*(\x1B\\[|\xC2\xA0)", llvm::Regex::Newline);
  // Weights can make a file huge, and its first ops are enough to tell.
  source = source.take_front(1 << 18);
  SmallVector<StringRef> match;
  if (foreign.match(source, &match))
    llvm::WithColor::note()
        << "the " << match[2] << " dialect has to be lowered to linalg first; "
        << "docs/importing.md has recipes\n";
  else if (pasted.match(source, &match))
    llvm::WithColor::note()
        << "the text has "
        << (match[1].front() == '\x1B' ? "a terminal's colour codes"
                                       : "no-break spaces")
        << ", which MLIR does not accept\n";
  else if (old.match(source))
    llvm::WithColor::note()
        << "this looks like the syntax of an MLIR before 22; export it again "
           "as docs/importing.md describes\n";
}
