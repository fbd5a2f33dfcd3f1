//===- Axis.cpp - Several loops as one ------------------------------------===//

#include "CPU/Axis.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

using namespace vmap::runtime;

void Axis::insert(VmapLoop loop, Operand operand) {
  int i = numLoops++;
  for (; i > 0 && std::abs(loops[i - 1].*operand) > std::abs(loop.*operand);
       --i)
    loops[i] = loops[i - 1];
  loops[i] = loop;
  extent *= loop.extent;
}

void Axis::getOffsets(Operand operand, int64_t first, int64_t count,
                      int64_t *offsets) const {
  if (isContiguous(operand))
    return std::iota(offsets, offsets + count, first);
  int64_t offset = getOffset(operand, first), counters[kMaxLoops];
  for (int i = 0; i < numLoops; ++i) {
    counters[i] = first % loops[i].extent;
    first /= loops[i].extent;
  }
  for (int64_t stride = loops[0].*operand; count > 0;) {
    int64_t length = std::min(count, loops[0].extent - counters[0]);
    for (int64_t i = 0; i < length; ++i, offset += stride)
      *offsets++ = offset;
    count -= length;
    counters[0] += length;
    for (int i = 0; i + 1 < numLoops && counters[i] == loops[i].extent; ++i) {
      offset += loops[i + 1].*operand - counters[i] * (loops[i].*operand);
      counters[i] = 0;
      ++counters[i + 1];
    }
  }
}

bool Axis::isContiguous(Operand operand) const {
  int64_t expected = 1;
  for (int i = 0; i < numLoops; expected *= loops[i++].extent)
    if (loops[i].*operand != expected)
      return false;
  return true;
}
