//===- TransposeTest.cpp - The transposing kernel against plain loops -----===//

#include "RunCall.h"
#include "gmock/gmock.h"

#include <numeric>
#include <vector>

/// Transposes two matrices, whose rows have `gap` elements between them.
template <typename T>
static void check(int64_t rows, int64_t columns, int64_t gap) {
  int64_t sourceRow = columns + gap, targetRow = rows + gap;
  std::vector<T> source(2 * rows * sourceRow), actual(2 * columns * targetRow);
  std::iota(source.begin(), source.end(), 1);
  std::vector<T> expected = actual;
  for (int64_t matrix = 0; matrix < 2; ++matrix)
    for (int64_t i = 0; i < rows; ++i)
      for (int64_t j = 0; j < columns; ++j)
        expected[(matrix * columns + j) * targetRow + i] =
            source[(matrix * rows + i) * sourceRow + j];

  VmapLoop loops[] = {{rows, sourceRow, 0, 1},
                      {columns, 1, 0, targetRow},
                      {2, rows * sourceRow, 0, columns * targetRow}};
  auto call = [&] {
    vmapTranspose(loops, 3, source.data(), actual.data(), sizeof(T));
  };
  ASSERT_EQ(runCall(call), VmapSuccess);
  EXPECT_TRUE(actual == expected) << rows << " x " << columns << " + " << gap;
}

TEST(TransposeTest, MovesEachElementAndNoOther) {
  const int64_t extents[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 21, 257};
  for (int64_t rows : extents) {
    for (int64_t columns : extents) {
      for (int64_t gap : {0, 1}) {
        check<uint32_t>(rows, columns, gap);
        check<uint64_t>(rows, columns, gap);
      }
    }
  }
}
