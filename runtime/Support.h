//===- Support.h - Calls that upstream lowerings emit -----------*- C++ -*-===//
//
// MLIR and LLVM choose these names. MLIR's own definitions are in libraries
// that a compiled model must not need.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_SUPPORT_H
#define VMAP_RUNTIME_SUPPORT_H

#include <cstdint>

extern "C" {

// vector.print
void printI64(int64_t value);
void printU64(uint64_t value);
void printF16(uint16_t bits);
void printBF16(uint16_t bits);
void printF32(float value);
void printF64(double value);
void printString(const char *text);
void printOpen();
void printClose();
void printComma();
void printNewline();

// Rounding to bf16, which libgcc has only since version 13. The result is in
// the low half of a floating-point register.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
float __truncsfbf2(float value);
float __truncdfbf2(double value);
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

} // extern "C"

#endif // VMAP_RUNTIME_SUPPORT_H
