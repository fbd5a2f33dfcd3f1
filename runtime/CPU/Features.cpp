//===- Features.cpp - Instructions that a processor may lack --------------===//
//
// __builtin_cpu_supports would know only the features of the day when the
// libgcc that a program is linked with was written.
//
//===----------------------------------------------------------------------===//

#include "CPU/Features.h"

#include <atomic>
#include <cstring>

#ifdef __x86_64__
#include <cpuid.h>
#endif

using namespace vmap::runtime;

static bool isPresent([[maybe_unused]] const Feature &feature) {
#ifdef __x86_64__
  unsigned eax, ebx, ecx, edx;
  if (!__get_cpuid_count(feature.leaf, feature.subleaf, &eax, &ebx, &ecx, &edx))
    return false;
  const unsigned answers[] = {eax, ebx, ecx, edx};
  if (!(answers[feature.answer] & feature.bits))
    return false;
  if (!feature.state)
    return true;

  __cpuid(1, eax, ebx, ecx, edx);
  if (!(ecx & bit_OSXSAVE))
    return false;
  asm volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  return (eax & feature.state) == feature.state;
#else
  return false;
#endif
}

void vmapRequireFeatures(uint64_t features) {
  // In a virtual machine, each CPUID takes microseconds.
  static std::atomic<uint64_t> known = 0;
  if (!(features & ~known))
    return;

  static thread_local char message[640];
  char *end = stpcpy(message, "the code was compiled for another processor; "
                              "this one lacks");
  const char *separator = " ";
  for (size_t i = 0; i < std::size(kFeatures); ++i) {
    uint64_t bit = uint64_t(1) << i;
    if (!(features & bit))
      continue;
    if (isPresent(kFeatures[i])) {
      known |= bit;
      continue;
    }
    end = stpcpy(stpcpy(end, separator), kFeatures[i].name);
    separator = ", ";
  }
  if (features & ~known)
    vmapFail(kVmapUnsupportedProcessor, message);
}
