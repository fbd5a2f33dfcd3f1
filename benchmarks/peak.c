// As many multiply-adds as a core can do, all in registers.

#ifdef __AVX512F__
enum { kBytes = 64 };
#elif defined(__AVX__)
enum { kBytes = 32 };
#else
enum { kBytes = 16 };
#endif
enum { kSums = 12 };

typedef float Vector __attribute__((vector_size(kBytes)));

// Returns how many it did.
long multiplyAndAdd(long rounds) {
  // The compiler can neither predict these nor leave them out.
  volatile Vector unknown = {0};
  Vector sums[kSums], factor = unknown;
  for (int i = 0; i < kSums; ++i)
    sums[i] = unknown;
  for (long round = 0; round < rounds; ++round)
    for (int i = 0; i < kSums; ++i)
      sums[i] = sums[i] * factor + factor;
  for (int i = 0; i < kSums; ++i)
    unknown = sums[i];
  return rounds * kSums * (kBytes / (long)sizeof(float));
}
