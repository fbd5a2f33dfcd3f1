//===- Bytecode.cpp - The dialect's version in bytecode -------------------===//

#include "IR/Bytecode.h"

using namespace mlir;
using namespace mlir::vmap;

/// Raise this when an op or attribute is stored differently, and migrate older
/// files in upgradeFromVersion. test/IR/Inputs keeps a file of each version.
static constexpr uint64_t kFormatVersion = 1;

namespace {
struct FormatVersion : DialectVersion {
  explicit FormatVersion(uint64_t number) : number(number) {}
  uint64_t number;
};
} // namespace

void VmapBytecodeInterface::writeVersion(DialectBytecodeWriter &writer) const {
  writer.writeVarInt(kFormatVersion);
}

std::unique_ptr<DialectVersion>
VmapBytecodeInterface::readVersion(DialectBytecodeReader &reader) const {
  uint64_t number = 0;
  if (failed(reader.readVarInt(number)))
    return nullptr;
  if (number <= kFormatVersion)
    return std::make_unique<FormatVersion>(number);
  reader.emitError()
      << "the file has version " << number
      << " of the vmap dialect, but this release reads up to version "
      << kFormatVersion;
  return nullptr;
}
