//===- Function.cpp - A compiled function, on DLPack arrays ---------------===//

#include "Function.h"

#include "Exchange.h"

#include <algorithm>
#include <nanobind/ndarray.h>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nb = nanobind;
using namespace vmap::python;

using Borrowed = nb::ndarray<nb::ro, nb::c_contig>;

namespace {
/// Python's arrays as the C API takes them, for as long as this lives.
struct Views {
  Views(const nb::list &objects, const MlirVmapType *types, intptr_t count,
        bool isCuda, const char *noun);

  std::vector<Borrowed> owners;
  std::vector<MlirVmapArray> arrays;
};

/// Results that Python has not yet taken.
struct Results : std::vector<MlirVmapArray> {
  using vector::vector;
  ~Results() {
    for (MlirVmapArray &array : *this)
      mlirVmapArrayRelease(&array);
  }
};
} // namespace

static bool startsWith(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

/// Returns what keeps compiled code from using `tensor`, or null.
static const char *findFault(const nb::dlpack::dltensor &tensor,
                             const MlirVmapType &type, bool isCuda) {
  if ((tensor.dtype.bits + 7) / 8 != type.elementSize)
    return "has elements of the wrong size";
  int32_t device = tensor.device.device_type;
  bool isOnDevice = device == nb::device::cuda::value ||
                    device == nb::device::cuda_managed::value;
  if (isCuda && !isOnDevice)
    return "is not on a CUDA device, as the others are";
  if (!isCuda && device != nb::device::cpu::value &&
      device != nb::device::cuda_host::value)
    return "is not in the host's memory";
  if (std::count(tensor.shape, tensor.shape + tensor.ndim, 0) > 0)
    return nullptr;
  if (!tensor.data)
    return "has no memory of its own";
  size_t alignment =
      type.elementSize / (startsWith(type.elementType, "complex") ? 2 : 1);
  if ((reinterpret_cast<uintptr_t>(tensor.data) + tensor.byte_offset) %
      alignment)
    return "is not aligned to its elements";
  return nullptr;
}

[[noreturn]] static void refuse(const char *noun, intptr_t position,
                                const char *fault) {
  throw nb::value_error(
      (noun + (" " + std::to_string(position)) + " " + fault).c_str());
}

static MlirVmapArray view(const nb::dlpack::dltensor &tensor,
                          const MlirVmapType &type, bool isCuda,
                          const char *noun, intptr_t position) {
  if (const char *fault = findFault(tensor, type, isCuda))
    refuse(noun, position, fault);
  return {static_cast<char *>(tensor.data) + tensor.byte_offset, tensor.ndim,
          tensor.shape, nullptr};
}

static void checkCount(const nb::list &objects, intptr_t count) {
  if (static_cast<intptr_t>(objects.size()) != count)
    throw nb::type_error("the number of arrays is wrong");
}

Views::Views(const nb::list &objects, const MlirVmapType *types, intptr_t count,
             bool isCuda, const char *noun) {
  checkCount(objects, count);
  owners.resize(count);
  arrays.reserve(count);
  for (intptr_t position = 0; position < count; ++position) {
    Borrowed &array = owners[position];
    const MlirVmapType &type = types[position];
    nb::try_cast(objects[position], array, /*convert=*/false);
    // The host reads a scalar argument, whatever the target.
    bool isByValue = type.isScalar && std::string_view(noun) == "argument";
    if (!array.is_valid())
      refuse(noun, position, "is not a contiguous array that DLPack can pass");
    nb::dlpack::dltensor tensor;
    tensor.data = const_cast<void *>(array.data());
    tensor.device.device_type = array.device_type();
    tensor.ndim = static_cast<int32_t>(array.ndim());
    tensor.dtype = array.dtype();
    tensor.shape = const_cast<int64_t *>(array.shape_ptr());
    arrays.push_back(view(tensor, type, isCuda && !isByValue, noun, position));
  }
}

static void raiseUnlessSuccess(MlirVmapStatus status) {
  switch (status) {
  case MlirVmapSuccess:
    return;
  case MlirVmapInvalidArgument:
    throw nb::value_error(mlirVmapGetCallError());
  case MlirVmapOutOfMemory:
    PyErr_SetString(PyExc_MemoryError, mlirVmapGetCallError());
    throw nb::python_error();
  default:
    throw CallError(mlirVmapGetCallError());
  }
}

static nb::dlpack::dtype getNumPyType(const MlirVmapType &type) {
  using Code = nb::dlpack::dtype_code;
  std::string_view name = type.elementType;
  Code code = Code::UInt;
  if (name == "i1")
    code = Code::Bool;
  else if (name == "f16" || name == "f32" || name == "f64")
    code = Code::Float;
  else if (startsWith(name, "complex"))
    code = Code::Complex;
  else if (startsWith(name, "i") || startsWith(name, "si"))
    code = Code::Int;
  return {static_cast<uint8_t>(code),
          static_cast<uint8_t>(8 * type.elementSize), /*lanes=*/1};
}

/// Makes NumPy the owner of `array`.
static nb::object giveAway(MlirVmapArray &array, const MlirVmapType &type) {
  nb::capsule owner(array.owner, [](void *allocation) noexcept {
    MlirVmapArray owned = {nullptr, 0, nullptr, allocation};
    mlirVmapArrayRelease(&owned);
  });
  array.owner = nullptr;
  std::vector<size_t> shape(array.shape, array.shape + array.rank);
  return nb::ndarray<nb::numpy>(array.data, shape.size(), shape.data(), owner,
                                /*strides=*/nullptr, getNumPyType(type),
                                nb::device::cpu::value)
      .cast();
}

/// Makes the library of `exchange` the owner of `array`.
static nb::object giveAway(MlirVmapArray &array, const MlirVmapType &type,
                           const Exchange &exchange) {
  auto *managed = new ManagedTensor;
  managed->context = std::exchange(array.owner, nullptr);
  managed->deleter = [](ManagedTensor *self) {
    MlirVmapArray owned = {nullptr, 0, nullptr, self->context};
    mlirVmapArrayRelease(&owned);
    delete self;
  };
  managed->tensor.data = array.data;
  managed->tensor.device.device_type = nb::device::cpu::value;
  managed->tensor.ndim = array.rank;
  managed->tensor.dtype = getNumPyType(type);
  managed->tensor.shape = const_cast<int64_t *>(array.shape);
  PyObject *tensor = nullptr;
  if (exchange.importManaged(managed, &tensor) != 0)
    throw nb::python_error();
  return nb::steal(tensor);
}

template <typename... Library>
static nb::list callOnHost(const Function &function,
                           const std::vector<MlirVmapArray> &arguments,
                           const Library &...library) {
  const MlirVmapSignature &signature = function.signature;
  Results results(signature.numResults);
  MlirVmapStatus status;
  {
    nb::gil_scoped_release release;
    status = mlirVmapFunctionCall({function.handle.get()}, arguments.size(),
                                  arguments.data(), signature.numResults,
                                  results.data());
  }
  raiseUnlessSuccess(status);
  nb::list arrays;
  for (intptr_t position = 0; position < signature.numResults; ++position)
    arrays.append(
        giveAway(results[position], signature.results[position], library...));
  return arrays;
}

nb::list Function::call(const nb::list &arguments) const {
  Views inputs(arguments, signature.arguments, signature.numArguments,
               /*isCuda=*/false, "argument");
  return callOnHost(*this, inputs.arrays);
}

nb::list Function::callThrough(const nb::capsule &capsule,
                               const nb::list &arguments) const {
  const auto &exchange =
      *static_cast<Exchange *>(capsule.data("dlpack_exchange_api"));
  checkCount(arguments, signature.numArguments);
  std::vector<MlirVmapArray> arrays;
  arrays.reserve(arguments.size());
  for (nb::handle argument : arguments) {
    nb::dlpack::dltensor tensor;
    if (exchange.view(argument.ptr(), &tensor) != 0)
      throw nb::python_error();
    auto position = static_cast<intptr_t>(arrays.size());
    arrays.push_back(view(tensor, signature.arguments[position],
                          /*isCuda=*/false, "argument", position));
  }
  return callOnHost(*this, arrays, exchange);
}

void Function::callInto(const nb::list &arguments, const nb::list &results,
                        uintptr_t stream) const {
  Views inputs(arguments, signature.arguments, signature.numArguments,
               /*isCuda=*/true, "argument");
  Views outputs(results, signature.results, signature.numResults,
                /*isCuda=*/true, "result");
  MlirVmapStatus status;
  {
    nb::gil_scoped_release release;
    status = mlirVmapFunctionCallInto(
        {handle.get()}, signature.numArguments, inputs.arrays.data(),
        signature.numResults, outputs.arrays.data(),
        reinterpret_cast<void *>(stream)); // NOLINT(performance-no-int-to-ptr)
  }
  raiseUnlessSuccess(status);
}

void vmap::python::beginRanks(uintptr_t communicator) {
  nb::gil_scoped_release release;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  mlirVmapRanksBegin(reinterpret_cast<void *>(communicator));
}

void vmap::python::endRanks(nb::handle failure) {
  auto is = [&](PyObject *type) {
    return PyErr_GivenExceptionMatches(failure.ptr(), type);
  };
  MlirVmapStatus status = MlirVmapAssertionFailed;
  if (failure.is_none())
    status = MlirVmapSuccess;
  else if (is(PyExc_TypeError) || is(PyExc_ValueError))
    status = MlirVmapInvalidArgument;
  else if (is(PyExc_MemoryError))
    status = MlirVmapOutOfMemory;
  std::string message = nb::str(failure).c_str();
  {
    nb::gil_scoped_release release;
    status = mlirVmapRanksEnd(status, message.c_str());
  }
  raiseUnlessSuccess(status);
}
