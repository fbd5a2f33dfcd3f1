//===- MemoryTest.cpp - What the runtime keeps between calls --------------===//

#include "RunCall.h"
#include "gmock/gmock.h"

/// More than the pool keeps in any case.
static constexpr size_t kLarge = size_t(200) << 20;

/// Allocates `size` bytes in a call of its own, and sets the first to `mark`.
/// Returns what that was before.
static char exchangeFirstByte(size_t size, char mark) {
  auto call = [&] {
    std::swap(*static_cast<char *>(vmapAllocate(size)), mark);
  };
  EXPECT_EQ(runCall(call), VmapSuccess);
  return mark;
}

TEST(MemoryTest, ReusesALargeBlock) {
  exchangeFirstByte(kLarge, 'a');
  EXPECT_EQ(exchangeFirstByte(kLarge, 'b'), 'a');
}

TEST(MemoryTest, GivesUpLargeBlocksForNewOnes) {
  exchangeFirstByte(kLarge, 'a');
  exchangeFirstByte(2 * kLarge, 'b');
  // The second block is too large for this, and the first is gone.
  EXPECT_NE(exchangeFirstByte(kLarge - 1, 'c'), 'a');
}
