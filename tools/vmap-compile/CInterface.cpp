//===- CInterface.cpp - The C function that wraps an entry point ----------===//

#include "CInterface.h"

#include "Buffers.h"
#include "CPU/Features.h"
#include "Execution/EntryPoint.h"
#include "Execution/Errors.h"
#include "MPI/Job.h"
#include "Runtime.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DynamicLibrary.h"

using namespace mlir;
using namespace mlir::vmap;
using llvm::formatv;

std::string mlir::vmap::getDefaultSymbol(StringRef function) {
  std::string symbol = "vmap_";
  for (char c : function)
    symbol += llvm::isAlnum(c) ? c : '_';
  return symbol;
}

llvm::Error mlir::vmap::checkSymbol(StringRef symbol) {
  if (symbol.empty() || llvm::isDigit(symbol.front()) ||
      !llvm::all_of(symbol,
                    [](char c) { return llvm::isAlnum(c) || c == '_'; }))
    return makeError("--symbol={0} is not a C identifier", symbol);
  // This process has every library that compiled code calls.
  if (symbol == "main" ||
      llvm::sys::DynamicLibrary::getPermanentLibrary(nullptr)
          .getAddressOfSymbol(symbol.str().c_str()))
    return makeError("--symbol={0} would replace the system's own {0}", symbol);
  return llvm::Error::success();
}

/// A complex number is two floats. A float that C lacks is its bits.
static std::string getCType(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    type = complex.getElementType();
  if (type.isInteger(1))
    return "bool";
  if (type.isF32() || type.isF64())
    return type.isF32() ? "float" : "double";
  bool isSigned = type.isIntOrIndex() && !type.isUnsignedInteger();
  return formatv("{0}int{1}_t", isSigned ? "" : "u",
                 8 * Array::getElementSize(type));
}

namespace {
/// How an argument or a result appears in C.
struct Buffer {
  Buffer(const Parameter &parameter, bool isResult, size_t position)
      : parameter(parameter), isResult(isResult),
        name(formatv("{0}{1}{2}", isResult ? "result" : "arg", position,
                     parameter.part == Parameter::Offsets ? "_offsets" : "")),
        isByValue(!isResult && parameter.isScalar &&
                  !isa<ComplexType>(parameter.elementType)) {
    for (auto [axis, extent] : llvm::enumerate(parameter.shape)) {
      if (ShapedType::isStatic(extent)) {
        extents.push_back(std::to_string(extent));
      } else if (parameter.batchAxis == static_cast<int64_t>(axis)) {
        extents.emplace_back("batch_size");
      } else if (parameter.part == Parameter::Offsets) {
        extents.emplace_back("batch_size + 1");
      } else if (isResult) {
        extents.push_back(formatv("{0}_shape[{1}]", name, axis));
        isOpen = true;
      } else {
        extents.push_back(formatv("{0}_extent{1}", name, axis));
        ownExtents.push_back(extents.back());
      }
    }
  }

  std::string declare() const {
    std::string type = getCType(parameter.elementType);
    if (isByValue)
      return type + " " + name;
    std::string text = (isResult ? "" : "const ") + type + " *" + name;
    for (const std::string &extent : ownExtents)
      text += ", int64_t " + extent;
    if (isOpen)
      text += formatv(", int64_t {0}_capacity, int64_t {0}_shape[{1}]", name,
                      extents.size());
    return text;
  }

  std::string describe() const {
    return formatv("{0}: {1}[{2}]", name, parameter.elementType,
                   llvm::join(extents, ", "));
  }

  /// Returns the initialiser of its VmapBuffer.
  std::string initialize() const {
    std::string shape = isOpen ? formatv(".isOpen = true, .shape = {0}_shape, "
                                         ".capacity = {0}_capacity",
                                         name)
                                     .str()
                               : ".shape = " + getArray(extents);
    return formatv("{{.name = \"{0}\", .data = (void *){1}{0}, "
                   ".elementSize = {2}, .isBool = {3}, .rank = {4}, {5}}",
                   name, isByValue ? "&" : "",
                   Array::getElementSize(parameter.elementType),
                   parameter.elementType.isInteger(1), extents.size(), shape);
  }

  static std::string getArray(ArrayRef<std::string> values) {
    return values.empty() ? "0"
                          : "(int64_t[]){" + llvm::join(values, ", ") + "}";
  }

  const Parameter &parameter;
  bool isResult;
  std::string name;
  bool isByValue;
  /// Only the call can tell the shape.
  bool isOpen = false;
  /// A C expression for each axis, and those that are parameters of their own.
  std::vector<std::string> extents, ownExtents;
};
} // namespace

static std::vector<Buffer> getBuffers(const Signature &signature) {
  std::vector<Buffer> buffers;
  auto add = [&](ArrayRef<Parameter> parameters, bool isResult) {
    // Offsets are named after their rows.
    size_t count = 0;
    for (const Parameter &parameter : parameters) {
      count += parameter.part != Parameter::Offsets;
      buffers.emplace_back(parameter, isResult, count - 1);
    }
  };
  add(signature.arguments, /*isResult=*/false);
  add(signature.results, /*isResult=*/true);
  return buffers;
}

static std::string getPrototype(ArrayRef<Buffer> buffers, StringRef symbol,
                                const ObjectFile &object) {
  std::vector<std::string> parameters;
  if (object.isCuda)
    parameters.emplace_back("void *stream");
  if (object.isMpi)
    parameters.emplace_back("struct ompi_communicator_t *communicator");
  if (llvm::any_of(buffers, [](const Buffer &buffer) {
        return llvm::any_of(buffer.extents, [](StringRef extent) {
          return extent.starts_with("batch_size");
        });
      }))
    parameters.emplace_back("int64_t batch_size");
  for (const Buffer &buffer : buffers)
    parameters.push_back(buffer.declare());
  if (parameters.empty())
    return formatv("int {0}(void)", symbol);
  return formatv("int {0}(\n    {1})", symbol,
                 llvm::join(parameters, ",\n    "));
}

std::string mlir::vmap::getHeader(const ObjectFile &object, StringRef symbol) {
  const Signature &signature = object.signatures.front();
  bool isCuda = object.isCuda;
  std::vector<Buffer> buffers = getBuffers(signature);
  std::string shapes;
  for (const Buffer &buffer : buffers)
    shapes += "\n *   " + buffer.describe();
  if (llvm::any_of(buffers, [](const Buffer &buffer) { return buffer.isOpen; }))
    shapes += R"(
 *
 * A result with a capacity has room for that many elements. The call sets its
 * shape, even when it returns VMAP_RESULT_TOO_LARGE.)";

  if (llvm::any_of(buffers, [](const Buffer &buffer) {
        return buffer.parameter.part == Parameter::Offsets;
      }))
    shapes += R"(
 *
 * An array with offsets is ragged: example i has its rows from offset i up to
 * offset i + 1. Offsets rise from 0 to the number of rows.)";

  if (object.isMpi)
    shapes += R"(
 *
 * All ranks of `communicator`, an MPI_Comm of Open MPI, make the call together.
 * Each passes and gets only its own examples, which follow those of the rank
 * before it. If the call fails on one rank, it fails on all with that cause.)";

  if (isCuda)
    shapes += R"(
 *
 * The arrays are in device memory, except a complex scalar argument. The work
 * goes to the CUDA stream `stream`, and may still be under way on return.)";

  return formatv(R"(/* Generated by vmap-compile. */

#ifndef VMAP_HEADER_{0}
#define VMAP_HEADER_{0}

#include <stdbool.h>
#include <stdint.h>

#define VMAP_SUCCESS {3}
#define VMAP_ASSERTION_FAILED {4}
#define VMAP_OUT_OF_MEMORY {5}
#define VMAP_INVALID_ARGUMENT {6}
#define VMAP_RESULT_TOO_LARGE {7}
#define VMAP_DEVICE_ERROR {8}
#define VMAP_UNSUPPORTED_PROCESSOR {9}
#define VMAP_MPI_ERROR {10}
{11}
#ifdef __cplusplus
extern "C" {{
#endif

/* Returns one of the statuses above. Any number of threads may call it at once.
 * The arrays are dense and row-major, and belong to the caller. A result may
 * not overlap another array.
 *{1}
 */
{2};

/* Returns why this thread's last call failed. Valid until its next call. */
const char *{0}_error(void);

#ifdef __cplusplus
}
#endif

#endif
)",
                 symbol, shapes, getPrototype(buffers, symbol, object),
                 +VmapSuccess, +VmapAssertionFailed, +VmapOutOfMemory,
                 +VmapInvalidArgument, +VmapResultTooLarge, +VmapDeviceError,
                 +kVmapUnsupportedProcessor, +VmapMpiError,
                 object.isMpi ? "\nstruct ompi_communicator_t;\n" : "");
}

std::string mlir::vmap::getDefinitions(const ObjectFile &object,
                                       StringRef symbol) {
  const Signature &signature = object.signatures.front();
  bool isCuda = object.isCuda;
  std::vector<Buffer> buffers = getBuffers(signature);
  std::string initializers;
  std::vector<std::string> extents;
  for (const Buffer &buffer : buffers) {
    initializers += buffer.initialize() + ",\n";
    if (!buffer.isResult)
      llvm::append_range(extents, buffer.extents);
  }

  // Nothing before the entry point may need more than the oldest processor has.
  // The last buffer only keeps the array from being empty.
  return formatv(
      R"(
#include <Buffers.h>

void {0}(void *);
void vmapRequireFeatures(uint64_t);
void vmapMpiBegin(void *);
int vmapMpiEnd(int, const char *);
const char *vmapMpiGetError(void);

static void vmapEnter(void *call) {{
  vmapRequireFeatures({8}u);
  {0}(call);
}

{1} {{
  struct VmapBuffer buffers[] = {{{2} {{0}};
  {9}
  int status = vmapCallWithBuffers(vmapEnter, buffers, {3}, {4}, {5}, {7});
  return {10};
}

const char *{6}_error(void) {{ return {11}(); }
)",
      getEntryPointName(0), getPrototype(buffers, symbol, object), initializers,
      signature.arguments.size(), signature.results.size(),
      Buffer::getArray(extents), symbol, isCuda ? "true, stream" : "false, 0",
      object.features, object.isMpi ? "vmapMpiBegin(communicator);" : "",
      object.isMpi ? "vmapMpiEnd(status, vmapGetCallError())" : "status",
      object.isMpi ? "vmapMpiGetError" : "vmapGetCallError");
}
