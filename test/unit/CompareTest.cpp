//===- CompareTest.cpp - Tests of what --check and the harness call equal -===//

#include "common/Compare.h"

#include "mlir/IR/Builders.h"
#include "gmock/gmock.h"

#include <cmath>

using namespace mlir;
using namespace mlir::vmap;
using testing::HasSubstr;

static Array makeArray(ArrayRef<double> values, Type type) {
  Array array = llvm::cantFail(Array::create(values.size(), type));
  for (auto [position, value] : llvm::enumerate(values))
    array.set(position, value);
  return array;
}

namespace {
struct CompareTest : testing::Test {
  MLIRContext context{MLIRContext::Threading::DISABLED};
  Builder builder{&context};

  /// Returns the empty string if there is no difference.
  std::string differ(ArrayRef<double> actual, ArrayRef<double> expected) {
    Type type = builder.getF32Type();
    return llvm::toString(
        compare(makeArray(actual, type), makeArray(expected, type), 1e-4));
  }
};
} // namespace

TEST_F(CompareTest, AllowsRounding) {
  EXPECT_EQ(differ({1.00001, 1e-7, -0.0, 2}, {1, 0, 0, 2}), "");
}

TEST_F(CompareTest, NamesTheFirstDifference) {
  EXPECT_EQ(differ({1, 2.5, 4}, {1, 2, 3}),
            "element [1] is 2.5, expected 2 (2 of 3 differ)");
  EXPECT_THAT(differ({1, 2}, {1}), HasSubstr("it is 2xf32, expected 1xf32"));
}

TEST_F(CompareTest, AHugeValueHidesNoOther) {
  EXPECT_NE(differ({1e30, 2}, {1e30, 1}), "");
}

TEST_F(CompareTest, NonFiniteValuesMustMatch) {
  EXPECT_EQ(differ({-NAN, INFINITY}, {NAN, INFINITY}), "");
  EXPECT_NE(differ({NAN}, {1}), "");
  EXPECT_NE(differ({1}, {NAN}), "");
  EXPECT_NE(differ({-INFINITY}, {INFINITY}), "");
  EXPECT_NE(differ({1e38}, {INFINITY}), "");
}

TEST_F(CompareTest, IntegersAreExactBeyondDoubles) {
  Array actual = makeArray({0x1p60}, builder.getI64Type());
  Array expected = makeArray({0x1p60}, builder.getI64Type());
  actual.setInteger(0, actual.getInteger(0) + 1);
  EXPECT_THAT(llvm::toString(compare(actual, expected, 0.5)),
              HasSubstr("1 of 1 differ"));
}
