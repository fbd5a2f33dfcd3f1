//===- XlaCall.cpp - Compiled functions as XLA's custom calls -------------===//

#include "XlaCall.h"

#include "Pages.h"
#include "xla/ffi/api/ffi.h"

#include <map>
#include <mutex>
#include <vector>

namespace ffi = xla::ffi;
namespace nb = nanobind;
using namespace vmap;

namespace {
struct Directory {
  std::mutex mutex;
  std::map<std::string, std::weak_ptr<void>, std::less<>> functions;
};

/// What an executable holds for each custom call. XLA runs it asynchronously,
/// so it may well outlive Python's references. Each back end numbers its own
/// types.
template <bool IsCuda>
struct Callee {
  static inline ffi::TypeId id;
  std::shared_ptr<void> function;
};
} // namespace

static Directory directory;

void python::publish(const Function &function, const std::string &key) {
  std::lock_guard lock(directory.mutex);
  auto &functions = directory.functions;
  for (auto entry = functions.begin(); entry != functions.end();)
    entry = entry->second.expired() ? functions.erase(entry) : std::next(entry);
  functions[key] = function.handle;
}

template <bool IsCuda>
static ffi::ErrorOr<std::unique_ptr<Callee<IsCuda>>>
instantiate(std::string_view key) {
  std::lock_guard lock(directory.mutex);
  auto entry = directory.functions.find(key);
  auto callee = std::make_unique<Callee<IsCuda>>();
  if (entry != directory.functions.end())
    callee->function = entry->second.lock();
  if (!callee->function)
    return ffi::Unexpected(ffi::Error(
        ffi::ErrorCode::kNotFound,
        "this process has not compiled the function of mlir_vmap that the "
        "executable calls"));
  return callee;
}

static MlirVmapArray view(const ffi::AnyBuffer &buffer) {
  ffi::AnyBuffer::Dimensions shape = buffer.dimensions();
  return {buffer.untyped_data(), static_cast<intptr_t>(shape.size()),
          shape.begin(), nullptr};
}

static ffi::Error call(MlirVmapFunction function, ffi::RemainingArgs arguments,
                       ffi::RemainingRets results, void *stream) {
  std::vector<MlirVmapArray> arrays;
  arrays.reserve(arguments.size() + results.size());
  for (size_t i = 0; i < arguments.size(); ++i)
    arrays.push_back(view(*arguments.get<ffi::AnyBuffer>(i)));
  for (size_t i = 0; i < results.size(); ++i)
    arrays.push_back(view(**results.get<ffi::AnyBuffer>(i)));
  MlirVmapStatus status = mlirVmapFunctionCallInto(
      function, arguments.size(), arrays.data(), results.size(),
      arrays.data() + arguments.size(), stream);
  if (status == MlirVmapSuccess)
    return ffi::Error::Success();
  return {status == MlirVmapOutOfMemory ? ffi::ErrorCode::kResourceExhausted
                                        : ffi::ErrorCode::kFailedPrecondition,
          mlirVmapGetCallError()};
}

template <bool IsCuda>
static ffi::Error execute(Callee<IsCuda> *callee, ffi::RemainingArgs arguments,
                          ffi::RemainingRets results, std::string_view key,
                          void *stream = nullptr) {
  // XLA gets a large result fresh from the system for each call.
  if constexpr (!IsCuda)
    for (size_t i = 0; i < results.size(); ++i) {
      ffi::AnyBuffer result = **results.get<ffi::AnyBuffer>(i);
      vmapPreferHugePages(result.untyped_data(), result.size_bytes());
    }
  return call({callee->function.get()}, arguments, results, stream);
}

template <bool IsCuda>
static nb::tuple getTarget() {
  static const auto instantiation =
      ffi::Ffi::BindInstantiate().Attr<std::string_view>("key").To(
          instantiate<IsCuda>);
  static const auto execution = [] {
    auto binding = ffi::Ffi::Bind()
                       .Ctx<ffi::State<Callee<IsCuda>>>()
                       .RemainingArgs()
                       .RemainingRets()
                       .template Attr<std::string_view>("key");
    auto run = [](auto... parameters) { return execute(parameters...); };
    if constexpr (IsCuda)
      return std::move(binding).template Ctx<ffi::PlatformStream<void *>>().To(
          run);
    else
      return std::move(binding).To(run);
  }();
  static const XLA_FFI_TypeInfo info = ffi::MakeTypeInfo<Callee<IsCuda>>();

  auto wrap = [](XLA_FFI_Handler *handler) {
    return nb::capsule(reinterpret_cast<void *>(handler));
  };
  nb::dict state, handlers;
  state["type_id"] = nb::capsule(&Callee<IsCuda>::id);
  state["type_info"] = nb::capsule(&info);
  handlers["instantiate"] =
      wrap([](XLA_FFI_CallFrame *frame) { return instantiation->Call(frame); });
  handlers["execute"] =
      wrap([](XLA_FFI_CallFrame *frame) { return execution->Call(frame); });
  return nb::make_tuple(state, handlers);
}

nb::tuple python::getXlaTarget(bool isCuda) {
  return isCuda ? getTarget<true>() : getTarget<false>();
}
