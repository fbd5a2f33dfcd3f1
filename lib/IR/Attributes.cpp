//===- Attributes.cpp - Attributes of the vmap dialect --------------------===//

#include "VmapDialect/IR/Schedule.h"

#include "IR/RaggedAxes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_ATTRDEF_CLASSES
#include "VmapDialect/IR/Attributes.cpp.inc"

void VmapDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "VmapDialect/IR/Attributes.cpp.inc"
      >();
}

LogicalResult AxesAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                               ArrayRef<BatchAxis> entries, bool repeatsLast) {
  if (repeatsLast && entries.empty())
    return emitError() << "'...' needs an axis to repeat";
  return success();
}

bool AxesAttr::covers(size_t count) const {
  size_t size = getEntries().size();
  return size == count || size == 1 || (getRepeatsLast() && size <= count + 1);
}

static BatchAxis getEntry(AxesAttr axes, size_t position) {
  return axes.getEntries()[std::min(position, axes.getEntries().size() - 1)];
}

BatchAxis AxesAttr::getAxis(size_t position) const {
  BatchAxis entry = getEntry(*this, position);
  return entry == kRaggedAxis ? 0 : entry;
}

bool vmap::isRagged(AxesAttr axes, size_t position) {
  return hasRaggedAxis(axes) && getEntry(axes, position) == kRaggedAxis;
}

size_t vmap::getBatchedPosition(AxesAttr axes, size_t position) {
  if (!hasRaggedAxis(axes))
    return position;
  return position + llvm::count_if(llvm::seq(position), [&](size_t earlier) {
           return getEntry(axes, earlier) == kRaggedAxis;
         });
}

Attribute AxesAttr::parse(AsmParser &parser, Type) {
  SmallVector<BatchAxis> entries;
  bool repeatsLast = false;
  auto parseEntry = [&]() -> ParseResult {
    SMLoc loc = parser.getCurrentLocation();
    if (repeatsLast)
      return parser.emitError(loc, "'...' must come last");

    // The lexer takes the dots of `none...` for part of the word.
    auto parseWord = [&](StringRef word) {
      repeatsLast = succeeded(parser.parseOptionalKeyword(word.str() + "..."));
      return repeatsLast || succeeded(parser.parseOptionalKeyword(word));
    };
    if (parseWord("none")) {
      entries.emplace_back();
    } else if (parseWord("ragged")) {
      entries.emplace_back(kRaggedAxis);
    } else {
      int64_t axis;
      OptionalParseResult parsed = parser.parseOptionalInteger(axis);
      if (!parsed.has_value() || (succeeded(*parsed) && axis == kRaggedAxis))
        return parser.emitError(loc, "expected an axis or 'none' (to repeat a "
                                     "number, put a space before '...')");
      if (failed(*parsed))
        return failure();
      entries.emplace_back(axis);
    }
    repeatsLast |= succeeded(parser.parseOptionalEllipsis());
    return success();
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater,
                                     parseEntry))
    return {};
  return get(parser.getContext(), entries, repeatsLast);
}

void AxesAttr::print(AsmPrinter &printer) const {
  printer << '<';
  auto isNumber = [](BatchAxis axis) { return axis && axis != kRaggedAxis; };
  llvm::interleaveComma(getEntries(), printer, [&](BatchAxis axis) {
    if (isNumber(axis))
      printer << *axis;
    else
      printer << (axis ? "ragged" : "none");
  });
  // Without the space, `0...` would start with a float.
  if (getRepeatsLast())
    printer << (isNumber(getEntries().back()) ? " ..." : "...");
  printer << '>';
}
