//===- VectorLimit.h - Narrower vectors on request --------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_VECTORLIMIT_H
#define VMAP_RUNTIME_VECTORLIMIT_H

#include <cstdint>
#include <cstdlib>

/// VMAP_VECTOR_BITS=256 makes the compiler and the runtime leave AVX-512 alone,
/// and 128 AVX2 too. That is how one machine tests the code of others.
inline int64_t vmapGetVectorBitsLimit() {
  const char *text = std::getenv("VMAP_VECTOR_BITS");
  int64_t bits = text ? std::strtol(text, nullptr, 10) : 0;
  return bits == 128 || bits == 256 ? bits : 512;
}

#endif // VMAP_RUNTIME_VECTORLIMIT_H
