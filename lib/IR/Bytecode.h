//===- Bytecode.h - The dialect's version in bytecode -----------*- C++ -*-===//

#ifndef VMAP_LIB_IR_BYTECODE_H
#define VMAP_LIB_IR_BYTECODE_H

#include "mlir/Bytecode/BytecodeImplementation.h"

namespace mlir::vmap {

struct VmapBytecodeInterface : BytecodeDialectInterface {
  explicit VmapBytecodeInterface(Dialect *dialect)
      : BytecodeDialectInterface(dialect) {}

  void writeVersion(DialectBytecodeWriter &writer) const override;
  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const override;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_BYTECODE_H
