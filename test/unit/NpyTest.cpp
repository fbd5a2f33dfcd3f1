//===- NpyTest.cpp - Tests of the .npy reader and writer ------------------===//

#include "common/Npy.h"

#include "mlir/IR/Builders.h"
#include "gmock/gmock.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace std::string_literals;
using testing::HasSubstr;

/// Returns a file of version `major`.0.
static std::string makeFile(const std::string &header, const std::string &data,
                            char major = 1) {
  std::string length(major == 1 ? 2 : 4, '\0');
  length[0] = static_cast<char>(header.size() % 256);
  length[1] = static_cast<char>(header.size() / 256);
  return "\x93NUMPY"s + major + '\0' + length + header + data;
}

static std::string makeHeader(const std::string &descr,
                              const std::string &shape,
                              const std::string &fortranOrder = "False") {
  return "{'descr': '" + descr + "', 'fortran_order': " + fortranOrder +
         ", 'shape': " + shape + ", }\n";
}

/// Returns the type and the elements of the array, or else the error.
static std::string parse(StringRef contents, Type type) {
  llvm::Expected<Array> array = parseNpy(contents, type);
  if (!array)
    return "error: " + llvm::toString(array.takeError());
  std::string text = array->formatType();
  for (int64_t i : llvm::seq(array->size()))
    text += " " + array->formatElement(i);
  return text;
}

namespace {
struct NpyTest : testing::Test {
  MLIRContext context{MLIRContext::Threading::DISABLED};
  Builder builder{&context};
  Type i8 = builder.getI8Type(), f32 = builder.getF32Type();

  std::string parseBytes(const std::string &header, const std::string &data) {
    return parse(makeFile(header, data), i8);
  }
};
} // namespace

TEST_F(NpyTest, ReadsEveryVersion) {
  for (char major : {1, 2, 3})
    EXPECT_EQ(parse(makeFile(makeHeader("|i1", "(2,)"), "\1\xFE", major), i8),
              "2xi8 1 -2");
  EXPECT_THAT(
      parse(makeFile(makeHeader("|i1", "(1,)"), "\1", 4), i8),
      HasSubstr("version 4.0 of the .npy format; 1.0, 2.0 and 3.0 are known"));
}

TEST_F(NpyTest, ReadsFortranOrder) {
  EXPECT_EQ(parseBytes(makeHeader("|i1", "(2, 3)", "True"), "\1\4\2\5\3\6"),
            "2x3xi8 1 2 3 4 5 6");
  EXPECT_EQ(parseBytes(makeHeader("|i1", "(2, 1, 2, 2)", "True"),
                       "\1\5\3\7\2\6\4\10"),
            "2x1x2x2xi8 1 2 3 4 5 6 7 8");
}

TEST_F(NpyTest, ReadsEitherByteOrder) {
  EXPECT_EQ(parse(makeFile(makeHeader("<f4", "()"), "\0\0\xC0\x3F"s), f32),
            "f32 1.5");
  EXPECT_EQ(parse(makeFile(makeHeader(">f4", "()"), "\x3F\xC0\0\0"s), f32),
            "f32 1.5");
  EXPECT_EQ(parse(makeFile(makeHeader(">c8", "()"), "\x3F\xC0\0\0\xC0\0\0\0"s),
                  ComplexType::get(f32)),
            "complex<f32> 1.5-2j");
}

TEST_F(NpyTest, ReadsBF16AsRawBytes) {
  for (const char *descr : {"<V2", "|V2"})
    EXPECT_EQ(parse(makeFile(makeHeader(descr, "()"), "\xC0\x3F"),
                    builder.getBF16Type()),
              "bf16 1.5");
}

TEST_F(NpyTest, TakesAnyByteButZeroAsTrue) {
  EXPECT_EQ(parse(makeFile(makeHeader("|b1", "(3,)"), "\0\1\2"s),
                  builder.getI1Type()),
            "3xi1 0 1 1");
}

TEST_F(NpyTest, TakesEitherSignOnlyForASignlessInteger) {
  std::string file = makeFile(makeHeader("|u1", "()"), "\xFE");
  EXPECT_EQ(parse(file, i8), "i8 -2");
  EXPECT_EQ(parse(makeFile(makeHeader(">u8", "()"), "\0\0\0\0\0\0\0\7"s),
                  builder.getIndexType()),
            "index 7");
  for (Type type : {builder.getIntegerType(8, /*isSigned=*/true),
                    builder.getI1Type(), builder.getI16Type()})
    EXPECT_THAT(parse(file, type), HasSubstr("it holds uint8, but"));
  EXPECT_THAT(parse(makeFile(makeHeader("|i1", "()"), "\xFE"),
                    builder.getIntegerType(8, /*isSigned=*/false)),
              HasSubstr("it holds int8, but ui8 needs uint8"));
}

TEST_F(NpyTest, ReadsOtherWritersHeaders) {
  EXPECT_EQ(
      parseBytes(R"({"shape":(1L,2L),"fortran_order":False,"descr":"<i1"})",
                 "\1\2"),
      "1x2xi8 1 2");
  EXPECT_EQ(parseBytes(makeHeader("|i1", "(0, 3)"), ""), "0x3xi8");
}

TEST_F(NpyTest, RefusesEveryTruncation) {
  for (char major : {1, 2}) {
    std::string file = makeFile(makeHeader("|i1", "(2,)"), "\1\2", major);
    for (size_t size : llvm::seq(file.size()))
      EXPECT_THAT(parse(file.substr(0, size), i8),
                  testing::StartsWith("error"));
  }
}

TEST_F(NpyTest, RefusesHeadersThatLie) {
  EXPECT_THAT(parseBytes(makeHeader("|i1", "(1,)"), "\1\2"),
              HasSubstr("its .npy header claims 1xi8, which takes 1 byte, but "
                        "it has 2 bytes of data"));
  EXPECT_THAT(parseBytes(makeHeader("|i1", "(1000000000000,)"), "\1"),
              HasSubstr("takes 1000000000000 bytes, but it has 1 byte"));
  // The product wraps around to 0.
  EXPECT_THAT(parseBytes(makeHeader("|i1", "(4294967296, 4294967296)"), ""),
              HasSubstr("claims an impossibly large array"));
  EXPECT_THAT(parse("\x93NUMPY\2\0\xFF\xFF\xFF\xFF{"s, i8),
              HasSubstr("ends inside its .npy header"));

  std::string ones;
  for (int i = 0; i < 65; ++i)
    ones += "1,";
  EXPECT_THAT(parseBytes(makeHeader("|i1", "(" + ones + ")"), "\1"),
              HasSubstr("its .npy header claims 65 axes; the limit is 64"));
}

TEST_F(NpyTest, RefusesMalformedHeaders) {
  for (const std::string &header :
       {""s, "{}"s, "{'descr': '|i1', 'shape': (1,)}"s, "{'descr': '|i1"s,
        makeHeader("|i1", "(-1,)"), makeHeader("|i1", "(1.0,)"),
        makeHeader("|i1", "(99999999999999999999,)"),
        makeHeader("|i1", "(1,)", "1"), makeHeader("|i1", "(1,)") + "x"})
    EXPECT_THAT(parseBytes(header, "\1"),
                HasSubstr("its .npy header is malformed"))
        << header;
}

TEST_F(NpyTest, NamesWhatElseAFileHolds) {
  EXPECT_THAT(parse(makeFile(makeHeader("<f8", "(0,)"), ""), f32),
              HasSubstr("holds float64, but f32 needs float32"));
  EXPECT_THAT(parseBytes(makeHeader("|O", "(0,)"), ""), HasSubstr("dtype 'O'"));
  EXPECT_THAT(parseBytes("{'descr': [('a', '<f4')]}", ""),
              HasSubstr("it holds a structured array, not numbers"));
  EXPECT_THAT(parse("PK\3\4", i8),
              HasSubstr("it is a zip archive, such as .npz"));
  EXPECT_THAT(parse("1,2,3\n", i8), HasSubstr("not a .npy file"));
}

TEST_F(NpyTest, WritesAnAlignedHeader) {
  Array array = llvm::cantFail(Array::create({2}, i8));
  array.setInteger(1, 7);
  std::string file;
  llvm::raw_string_ostream os(file);
  writeNpy(array, os);

  std::string header =
      "{'descr': '|i1', 'fortran_order': False, 'shape': (2,), }";
  header.resize(128 - 10 - 1, ' ');
  EXPECT_EQ(file, makeFile(header + "\n", "\0\7"s));
}
