//===- Attributes.cpp - Attributes of the vmap dialect --------------------===//

#include "VmapDialect/IR/Schedule.h"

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

BatchAxis AxesAttr::getAxis(size_t position) const {
  return getEntries()[std::min(position, getEntries().size() - 1)];
}

Attribute AxesAttr::parse(AsmParser &parser, Type) {
  SmallVector<BatchAxis> entries;
  bool repeatsLast = false;
  auto parseEntry = [&]() -> ParseResult {
    SMLoc loc = parser.getCurrentLocation();
    if (repeatsLast)
      return parser.emitError(loc, "'...' must come last");

    // The lexer takes the dots of `none...` for part of the word.
    repeatsLast = succeeded(parser.parseOptionalKeyword("none..."));
    if (repeatsLast || succeeded(parser.parseOptionalKeyword("none"))) {
      entries.emplace_back();
    } else {
      int64_t axis;
      OptionalParseResult parsed = parser.parseOptionalInteger(axis);
      if (!parsed.has_value())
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
  llvm::interleaveComma(getEntries(), printer, [&](BatchAxis axis) {
    if (axis)
      printer << *axis;
    else
      printer << "none";
  });
  // Without the space, `0...` would start with a float.
  if (getRepeatsLast())
    printer << (getEntries().back() ? " ..." : "...");
  printer << '>';
}
