//===- Npy.cpp - NumPy's .npy format --------------------------------------===//
//
// A file is a magic string, two bytes of version, the length of the header, the
// header, and the elements. The header is a Python dict:
//
//   {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }
//
//===----------------------------------------------------------------------===//

#include "common/Npy.h"

#include "Execution/Errors.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"

using namespace mlir;
using namespace mlir::vmap;

static constexpr StringLiteral magic = "\x93NUMPY";
static constexpr bool hostIsLittleEndian =
    llvm::endianness::native == llvm::endianness::little;

/// NumPy's own limit.
static constexpr size_t maxRank = 64;

namespace {
struct Header {
  StringRef descr;
  bool fortranOrder = false;
  SmallVector<int64_t> shape;
};

/// Parses the little of Python that a header needs.
class HeaderParser {
public:
  explicit HeaderParser(StringRef text) : rest(text) {}

  llvm::Expected<Header> parse() {
    std::optional<StringRef> descr;
    std::optional<bool> fortranOrder;
    std::optional<SmallVector<int64_t>> shape;
    bool hasFields = false;
    bool parsed = parseList("{", "}", [&] {
      std::optional<StringRef> key = parseString();
      if (!key || !consume(":"))
        return false;
      if (key == "descr") {
        hasFields = consume("[");
        descr = parseString();
        return descr.has_value();
      }
      if (key == "fortran_order") {
        fortranOrder = consume("True");
        return *fortranOrder || consume("False");
      }
      return key == "shape" && parseShape(shape.emplace());
    });
    if (hasFields)
      return makeError("it holds a structured array, not numbers");
    if (!parsed || !descr || !fortranOrder || !shape || !rest.trim().empty())
      return makeError("its .npy header is malformed");
    if (shape->size() > maxRank)
      return makeError("its .npy header claims {0} axes; the limit is {1}",
                       shape->size(), maxRank);
    return Header{*descr, *fortranOrder, std::move(*shape)};
  }

private:
  bool consume(StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }

  /// Parses elements between commas, with an optional comma after the last.
  bool parseList(StringRef open, StringRef close,
                 function_ref<bool()> parseElement) {
    if (!consume(open))
      return false;
    while (!consume(close)) {
      if (!parseElement())
        return false;
      if (!consume(","))
        return consume(close);
    }
    return true;
  }

  std::optional<StringRef> parseString() {
    for (StringRef quote : {"'", "\""}) {
      if (!consume(quote) || !rest.contains(quote))
        continue;
      StringRef string;
      std::tie(string, rest) = rest.split(quote);
      return string;
    }
    return std::nullopt;
  }

  bool parseShape(SmallVectorImpl<int64_t> &shape) {
    return parseList("(", ")", [&] {
      rest = rest.ltrim();
      if (rest.consumeInteger(10, shape.emplace_back()))
        return false;
      // Python 2 wrote long integers with a suffix.
      rest.consume_front("L");
      return shape.back() >= 0;
    });
  }

  StringRef rest;
};
} // namespace

/// Returns the dtype of `type` without its byte order, as in "f4".
static std::string getDtype(Type type) {
  char kind = 'V';
  if (type.isInteger(1))
    kind = 'b';
  else if (type.isIntOrIndex())
    kind = type.isUnsignedInteger() ? 'u' : 'i';
  else if (isa<Float16Type, Float32Type, Float64Type>(type))
    kind = 'f';
  else if (isa<ComplexType>(type))
    kind = 'c';
  return kind + std::to_string(Array::getElementSize(type));
}

/// A signless integer takes the bits of a signed or an unsigned one.
static bool canHold(Type type, StringRef dtype) {
  std::string own = getDtype(type);
  return dtype == own || (type.isSignlessIntOrIndex() && own.front() == 'i' &&
                          dtype == "u" + own.substr(1));
}

/// Returns what NumPy's users call `dtype`, as in "float32".
static std::string getDtypeName(StringRef dtype) {
  if (dtype == "b1")
    return "bool";
  StringRef kind = llvm::StringSwitch<StringRef>(dtype.take_front())
                       .Case("i", "int")
                       .Case("u", "uint")
                       .Case("f", "float")
                       .Case("c", "complex")
                       .Default("");
  uint8_t bytes;
  if (!kind.empty() && !dtype.drop_front().getAsInteger(10, bytes))
    return (kind + Twine(8 * bytes)).str();
  std::string escaped = "dtype '";
  llvm::raw_string_ostream os(escaped);
  llvm::printEscapedString(dtype.take_front(16), os);
  return escaped + "'";
}

/// Takes everything up to the elements off the front of `contents`.
static llvm::Expected<Header> consumeHeader(StringRef &contents) {
  if (contents.empty())
    return makeError("it is empty");
  if (contents.starts_with("\x1F\x8B"))
    return makeError("it is compressed with gzip; unpack it first");
  if (contents.starts_with("PK"))
    return makeError("it is a zip archive, such as .npz; save the one array "
                     "with numpy.save");
  if (!contents.consume_front(magic))
    return makeError("it is not a .npy file");

  auto truncated = [] { return makeError("it ends inside its .npy header"); };
  if (contents.size() < 2)
    return truncated();
  unsigned major = contents.bytes_begin()[0], minor = contents.bytes_begin()[1];
  if (major < 1 || major > 3 || minor != 0)
    return makeError("it has version {0}.{1} of the .npy format; 1.0, 2.0 and "
                     "3.0 are known",
                     major, minor);
  contents = contents.drop_front(2);

  size_t lengthSize = major == 1 ? 2 : 4;
  if (contents.size() < lengthSize)
    return truncated();
  size_t length = major == 1 ? llvm::support::endian::read16le(contents.data())
                             : llvm::support::endian::read32le(contents.data());
  contents = contents.drop_front(lengthSize);
  if (contents.size() < length)
    return truncated();
  StringRef text = contents.take_front(length);
  contents = contents.drop_front(length);
  return HeaderParser(text).parse();
}

static SmallVector<int64_t> getStrides(const Header &header) {
  size_t rank = header.shape.size();
  SmallVector<int64_t> strides(rank);
  int64_t stride = 1;
  for (size_t i : llvm::seq(rank)) {
    size_t axis = header.fortranOrder ? i : rank - 1 - i;
    strides[axis] = stride;
    stride *= header.shape[axis];
  }
  return strides;
}

static void swapByteOrder(Array &array) {
  size_t word = Array::getElementSize(array.getElementType());
  if (isa<ComplexType>(array.getElementType()))
    word /= 2;
  MutableArrayRef<char> bytes = array.getBytes();
  for (char *first = bytes.begin(); first != bytes.end(); first += word)
    std::reverse(first, first + word);
}

llvm::Expected<NpyFile> NpyFile::open(StringRef contents, Type elementType) {
  llvm::Expected<Header> header = consumeHeader(contents);
  if (!header)
    return header.takeError();

  StringRef dtype = header->descr.ltrim("<>|=");
  if (!canHold(elementType, dtype))
    return makeError("it holds {0}, but {1} needs {2}", getDtypeName(dtype),
                     elementType, getDtypeName(getDtype(elementType)));

  std::optional<int64_t> bytes = Array::getByteSize(header->shape, elementType);
  if (!bytes)
    return makeError("its .npy header claims an impossibly large array, {0}",
                     formatShape(header->shape, elementType));
  if (static_cast<size_t>(*bytes) != contents.size())
    return makeError("its .npy header claims {0}, which takes {1}, but it has "
                     "{2} of data",
                     formatShape(header->shape, elementType),
                     countOf(*bytes, "byte"), countOf(contents.size(), "byte"));

  NpyFile file;
  file.elements = contents.begin();
  file.shape = header->shape;
  file.strides = getStrides(*header);
  file.elementType = elementType;
  file.isSwapped = header->descr.starts_with(hostIsLittleEndian ? ">" : "<");
  return file;
}

llvm::Expected<Array> NpyFile::readFrom(int64_t start,
                                        ArrayRef<int64_t> sizes) const {
  llvm::Expected<Array> array = Array::create(sizes, elementType);
  if (!array || array->size() == 0)
    return array;
  array->copyFrom(elements + start * Array::getElementSize(elementType),
                  strides);
  if (isSwapped)
    swapByteOrder(*array);
  // NumPy takes any byte but zero as true; compiled code looks at one bit.
  if (elementType.isInteger(1))
    for (char &byte : array->getBytes())
      byte = byte != 0;
  return array;
}

llvm::Expected<Array> NpyFile::read(int64_t axis, int64_t first,
                                    int64_t count) const {
  SmallVector<int64_t> sizes = shape;
  sizes[axis] = count;
  return readFrom(first * strides[axis], sizes);
}

llvm::Expected<Array> vmap::parseNpy(StringRef contents, Type elementType) {
  llvm::Expected<NpyFile> file = NpyFile::open(contents, elementType);
  if (!file)
    return file.takeError();
  return file->read();
}

std::string vmap::getNpyHeader(ArrayRef<int64_t> shape, Type elementType) {
  std::string dtype = getDtype(elementType);
  bool hasByteOrder = dtype[0] != 'V' && Array::getElementSize(elementType) > 1;
  char order = hostIsLittleEndian ? '<' : '>';

  std::string header = "{'descr': '";
  llvm::raw_string_ostream text(header);
  text << (hasByteOrder ? order : '|') << dtype
       << "', 'fortran_order': False, 'shape': (";
  llvm::interleaveComma(shape, text);
  text << (shape.size() == 1 ? ",), }" : "), }");

  // The elements start on a multiple of 64 bytes, after a newline.
  size_t used = magic.size() + 4 + header.size() + 1;
  text.indent(llvm::alignTo(used, 64) - used) << '\n';

  std::string whole;
  llvm::raw_string_ostream os(whole);
  os << magic << '\x01' << '\x00';
  llvm::support::endian::write<uint16_t>(os, header.size(),
                                         llvm::endianness::little);
  return whole + header;
}

void vmap::writeNpy(const Array &array, raw_ostream &os) {
  os << getNpyHeader(array.getShape(), array.getElementType());
  os.write(array.getBytes().data(), array.getBytes().size());
}
