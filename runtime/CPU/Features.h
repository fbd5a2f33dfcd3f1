//===- Features.h - Instructions that a processor may lack ------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_FEATURES_H
#define VMAP_RUNTIME_CPU_FEATURES_H

#include "Runtime.h"

#include <iterator>
#include <string_view>

namespace vmap::runtime {

/// An extension of x86-64, and where CPUID reports it.
struct Feature {
  enum Register { EAX, EBX, ECX, EDX };

  /// As LLVM spells it.
  const char *name;
  uint32_t leaf, subleaf;
  Register answer;
  /// The processor has it if any of these is set.
  uint32_t bits;
  /// The registers that the system must save for it, as bits of XCR0.
  uint32_t state = 0;
};

/// Those that LLVM selects for ordinary code. A processor's other features,
/// such as random numbers, are often hidden by a hypervisor and never needed.
inline constexpr Feature kFeatures[] = {
    {"sse3", 1, 0, Feature::ECX, 1U << 0},
    {"pclmul", 1, 0, Feature::ECX, 1U << 1},
    {"ssse3", 1, 0, Feature::ECX, 1U << 9},
    {"fma", 1, 0, Feature::ECX, 1U << 12},
    {"cx16", 1, 0, Feature::ECX, 1U << 13},
    {"sse4.1", 1, 0, Feature::ECX, 1U << 19},
    {"sse4.2", 1, 0, Feature::ECX, 1U << 20},
    {"movbe", 1, 0, Feature::ECX, 1U << 22},
    {"popcnt", 1, 0, Feature::ECX, 1U << 23},
    {"avx", 1, 0, Feature::ECX, 1U << 28, /*state=*/0x06},
    {"f16c", 1, 0, Feature::ECX, 1U << 29},

    {"bmi", 7, 0, Feature::EBX, 1U << 3},
    {"avx2", 7, 0, Feature::EBX, 1U << 5},
    {"bmi2", 7, 0, Feature::EBX, 1U << 8},
    {"avx512f", 7, 0, Feature::EBX, 1U << 16, /*state=*/0xe6},
    {"avx512dq", 7, 0, Feature::EBX, 1U << 17},
    {"adx", 7, 0, Feature::EBX, 1U << 19},
    {"avx512ifma", 7, 0, Feature::EBX, 1U << 21},
    {"avx512cd", 7, 0, Feature::EBX, 1U << 28},
    {"avx512bw", 7, 0, Feature::EBX, 1U << 30},
    {"avx512vl", 7, 0, Feature::EBX, 1U << 31},
    {"avx512vbmi", 7, 0, Feature::ECX, 1U << 1},
    {"avx512vbmi2", 7, 0, Feature::ECX, 1U << 6},
    {"gfni", 7, 0, Feature::ECX, 1U << 8},
    {"vpclmulqdq", 7, 0, Feature::ECX, 1U << 10},
    {"avx512vnni", 7, 0, Feature::ECX, 1U << 11},
    {"avx512bitalg", 7, 0, Feature::ECX, 1U << 12},
    {"avx512vpopcntdq", 7, 0, Feature::ECX, 1U << 14},
    {"avx512fp16", 7, 0, Feature::EDX, 1U << 23},

    {"raoint", 7, 1, Feature::EAX, 1U << 3},
    {"avxvnni", 7, 1, Feature::EAX, 1U << 4},
    {"avx512bf16", 7, 1, Feature::EAX, 1U << 5},
    {"avxifma", 7, 1, Feature::EAX, 1U << 23},
    {"avxvnniint8", 7, 1, Feature::EDX, 1U << 4},
    {"avxneconvert", 7, 1, Feature::EDX, 1U << 5},
    {"avxvnniint16", 7, 1, Feature::EDX, 1U << 10},
    {"avx10.1", 7, 1, Feature::EDX, 1U << 19},
    // The low byte is the version of AVX10.
    {"avx10.2", 0x24, 0, Feature::EBX, 0xfe},
    // LLVM's names for the parts of APX.
    {"ccmp", 7, 1, Feature::EDX, 1U << 21, /*state=*/1U << 19},
    {"cf", 7, 1, Feature::EDX, 1U << 21, /*state=*/1U << 19},
    {"egpr", 7, 1, Feature::EDX, 1U << 21, /*state=*/1U << 19},
    {"ndd", 7, 1, Feature::EDX, 1U << 21, /*state=*/1U << 19},
    {"nf", 7, 1, Feature::EDX, 1U << 21, /*state=*/1U << 19},
    {"ppx", 7, 1, Feature::EDX, 1U << 21, /*state=*/1U << 19},
    {"push2pop2", 7, 1, Feature::EDX, 1U << 21, /*state=*/1U << 19},
    {"zu", 7, 1, Feature::EDX, 1U << 21, /*state=*/1U << 19},

    {"sahf", 0x80000001, 0, Feature::ECX, 1U << 0},
    {"lzcnt", 0x80000001, 0, Feature::ECX, 1U << 5},
    {"sse4a", 0x80000001, 0, Feature::ECX, 1U << 6},
    {"xop", 0x80000001, 0, Feature::ECX, 1U << 11},
    {"fma4", 0x80000001, 0, Feature::ECX, 1U << 16},
    {"tbm", 0x80000001, 0, Feature::ECX, 1U << 21},
};
static_assert(std::size(kFeatures) <= 64, "a set of features is one word");

/// Returns the set that holds only `name`, or the empty one if it is not among
/// kFeatures.
constexpr uint64_t findFeature(std::string_view name) {
  for (size_t i = 0; i < std::size(kFeatures); ++i)
    if (name == kFeatures[i].name)
      return uint64_t(1) << i;
  return 0;
}

} // namespace vmap::runtime

/// A further value of VmapStatus.
inline constexpr auto kVmapUnsupportedProcessor = VmapStatus(6);

/// Ends the current vmapRun unless this processor has all of `features`.
extern "C" void vmapRequireFeatures(uint64_t features);

#endif // VMAP_RUNTIME_CPU_FEATURES_H
