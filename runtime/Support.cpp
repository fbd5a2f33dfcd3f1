//===- Support.cpp - Calls that upstream lowerings emit -------------------===//

#include "Support.h"

#include <cinttypes>
#include <cmath>
#include <cstdio>

static float fromBits(uint32_t bits) { return __builtin_bit_cast(float, bits); }
static uint32_t toBits(float value) {
  return __builtin_bit_cast(uint32_t, value);
}

void printI64(int64_t value) { std::printf("%" PRId64, value); }
void printU64(uint64_t value) { std::printf("%" PRIu64, value); }
void printF32(float value) { printF64(value); }
void printF64(double value) { std::printf("%g", value); }
void printBF16(uint16_t bits) { printF32(fromBits(uint32_t(bits) << 16)); }
void printString(const char *text) { std::fputs(text, stdout); }
void printOpen() { printString("( "); }
void printClose() { printString(" )"); }
void printComma() { printString(", "); }
void printNewline() {
  printString("\n");
  std::fflush(stdout);
}

void printF16(uint16_t bits) {
  uint32_t sign = uint32_t(bits & 0x8000) << 16;
  uint32_t magnitude = uint32_t(bits & 0x7fff) << 13;
  bool isFinite = (bits & 0x7c00) != 0x7c00;
  // The factor is the difference between the two exponent biases.
  printF32(isFinite ? fromBits(sign | magnitude) * 0x1p112F
                    : fromBits(sign | magnitude | 0x7f800000));
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
float __truncsfbf2(float value) {
  uint32_t bits = toBits(value);
  if (std::isnan(value))
    return fromBits(bits >> 16 | 0x40);
  uint32_t tieToEven = bits >> 16 & 1;
  return fromBits((bits + 0x7fff + tieToEven) >> 16);
}

float __truncdfbf2(double value) {
  // Rounding to odd first keeps the second rounding from seeing a false tie.
  auto nearest = static_cast<float>(value);
  uint32_t bits = toBits(nearest);
  if (std::fabs(nearest) > std::fabs(value))
    --bits;
  if (nearest != value)
    bits |= 1;
  return __truncsfbf2(fromBits(bits));
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
