//===- Executable.cpp - A module compiled into this process ---------------===//

#include "Execution/Executable.h"

#include "Buffers.h"
#include "CPU/Features.h"
#include "CUDA/Cuda.h"
#include "Call.h"
#include "Execution/EntryPoint.h"
#include "Execution/Errors.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/ExecutionUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/TargetParser/Host.h"

#include <dlfcn.h>

using namespace mlir;
using namespace mlir::vmap;
namespace orc = llvm::orc;

Executable::Executable() = default;
Executable::Executable(Executable &&) noexcept = default;
Executable::~Executable() = default;

static llvm::Expected<std::unique_ptr<orc::LLJIT>>
createJIT(std::vector<std::unique_ptr<llvm::MemoryBuffer>> code) {
  // It only links, so it can skip the slow detection of the processor.
  orc::JITTargetMachineBuilder host{
      llvm::Triple(llvm::sys::getProcessTriple())};
  auto jit = orc::LLJITBuilder()
                 .setJITTargetMachineBuilder(host)
                 .setPlatformSetUp(orc::setUpInactivePlatform)
                 .setLinkProcessSymbolsByDefault(false)
                 .create();
  if (!jit)
    return jit;

  orc::SymbolMap runtime;
  for (const VmapSymbol *symbol = vmapGetSymbols(); symbol->name; ++symbol)
    runtime[(*jit)->mangleAndIntern(symbol->name)] = {
        orc::ExecutorAddr::fromPtr(symbol->address),
        llvm::JITSymbolFlags::Exported | llvm::JITSymbolFlags::Callable};
  orc::JITDylib &library = (*jit)->getMainJITDylib();
  // LLVM's default would miss the libraries that came with a `dlopen` of this
  // one, as from Python.
  library.addGenerator(std::make_unique<orc::DynamicLibrarySearchGenerator>(
      llvm::sys::DynamicLibrary(RTLD_DEFAULT), /*GlobalPrefix=*/'\0'));
  if (llvm::Error error = library.define(orc::absoluteSymbols(runtime)))
    return error;
  for (std::unique_ptr<llvm::MemoryBuffer> &object : code)
    if (llvm::Error error = (*jit)->addObjectFile(std::move(object)))
      return error;
  return jit;
}

FailureOr<Executable> Executable::create(Compiler &compiler, ModuleOp module) {
  FailureOr<ObjectFile> object = compiler.compile(module);
  if (failed(object))
    return failure();
  return load(std::move(*object), module.getLoc());
}

FailureOr<Executable> Executable::load(ObjectFile object, Location location) {
  auto report = [location](llvm::Error error) {
    return emitError(location, "cannot load the compiled code: ")
           << llvm::toString(std::move(error));
  };
  Executable executable;
  executable.isCuda = object.isCuda;
  executable.features = object.features;
  if (llvm::Error error =
          createJIT(std::move(object.code)).moveInto(executable.jit))
    return report(std::move(error));
  executable.jit->getExecutionSession().setErrorReporter(
      [report](llvm::Error error) { report(std::move(error)); });

  for (auto [index, signature] : llvm::enumerate(object.signatures)) {
    auto address = executable.jit->lookup(getEntryPointName(index));
    if (!address) {
      // The reporter has had the cause, such as an undefined function.
      llvm::consumeError(address.takeError());
      return failure();
    }
    executable.functions[signature.name] = {signature,
                                            address->toPtr<void(void *)>()};
  }
  return executable;
}

/// The runtime may leave the functions of this class by `longjmp`, so none of
/// them holds an object with a destructor while it calls the runtime.
class Executable::Invocation : VmapCall {
public:
  Invocation(const Executable &executable, const Function &function,
             ArrayRef<ArrayView> inputs)
      : VmapCall(), executable(executable), function(function), inputs(inputs),
        offers(function.signature.results.size()) {
    for (ArrayView input : inputs) {
      addresses.push_back(input.data);
      llvm::append_range(shapes, input.shape);
    }
    arguments = addresses.data();
    extents = shapes.data();
    receive = copyResult;
  }

  /// Lets the code build a result in `array`, which saves a copy.
  void offer(unsigned position, ArrayView array) {
    offers[position] = {array.data, getByteSize(array)};
  }

  /// Fails the call, from inside `place`.
  void *refuse(int cause, const Twine &message) {
    status = cause;
    failure = message.str();
    return nullptr;
  }

  llvm::Error invoke() {
    if (VmapStatus cause = runInScope(prepareAndCall))
      refuse(cause, vmapLastError());
    if (status == VmapSuccess)
      return llvm::Error::success();
    return llvm::make_error<CallError>(status, "@" + function.signature.name +
                                                   " failed: " + failure);
  }

  /// Returns where a result goes, or null to drop it.
  function_ref<void *(unsigned position, ArrayRef<int64_t> shape)> place;
  /// Is asked before each call. Without it there is one.
  function_ref<bool()> goesOn;
  /// Set if the arrays are in device memory.
  std::optional<void *> stream;

private:
  static size_t getByteSize(ArrayView array) {
    return *Array::getByteSize(array.shape, array.elementType);
  }

  bool needsTransfers() const { return executable.isCuda && !stream; }

  VmapStatus runInScope(void (*body)(void *)) {
    return executable.isCuda ? vmapCudaRun(body, this, stream.value_or(nullptr))
                             : vmapRun(body, this);
  }

  static void copyResult(VmapCall *base, int64_t position, const void *data,
                         const int64_t *shape, const int64_t *strides) {
    auto &self = *static_cast<Invocation *>(base);
    const Parameter &result = self.function.signature.results[position];
    ArrayView array{nullptr, {shape, result.shape.size()}, result.elementType};
    if (!self.place || !(array.data = self.place(position, array.shape)))
      return;
    auto *target = static_cast<char *>(array.data);
    size_t size = getByteSize(array);
    if (self.stream) {
      if (data != target)
        vmapCudaCopy(target, data, size);
      return;
    }
    if (self.needsTransfers() && !result.isScalar)
      vmapCudaRead(target, data, size);
    else if (data != target)
      vmapCopyStrided(target, static_cast<const char *>(data),
                      Array::getElementSize(array.elementType),
                      array.shape.size(), shape, strides);
    if (array.elementType.isInteger(1))
      for (char &byte : MutableArrayRef(target, size))
        byte &= 1;
  }

  static void callOnce(void *closure) {
    auto &self = *static_cast<Invocation *>(closure);
    vmapOfferResults(self.offers.data());
    self.function.entryPoint(static_cast<VmapCall *>(&self));
    if (self.needsTransfers())
      vmapCudaWait();
  }

  void copyInputsToDevice() {
    for (auto [address, input, argument] :
         llvm::zip_equal(addresses, inputs, function.signature.arguments)) {
      if (argument.isScalar)
        continue;
      void *copy = vmapCudaAllocate(getByteSize(input));
      vmapCudaCopy(copy, input.data, getByteSize(input));
      vmapCudaWait();
      address = copy;
    }
  }

  static void prepareAndCall(void *closure) {
    auto &self = *static_cast<Invocation *>(closure);
    vmapRequireFeatures(self.executable.features);
    if (self.needsTransfers())
      self.copyInputsToDevice();
    if (!self.goesOn)
      return callOnce(closure);
    // Each call frees what it has allocated, but not the inputs.
    while (self.goesOn())
      if (VmapStatus status = self.runInScope(callOnce))
        vmapFail(status, vmapLastError());
  }

  const Executable &executable;
  const Function &function;
  ArrayRef<ArrayView> inputs;
  SmallVector<const void *> addresses;
  SmallVector<int64_t> shapes;
  SmallVector<VmapOffer> offers;
  int status = VmapSuccess;
  std::string failure;
};

llvm::Expected<const Executable::Function &>
Executable::find(StringRef name, ArrayRef<ArrayView> arguments) const {
  auto found = functions.find(name);
  if (found == functions.end())
    return makeError("there is no public function @{0}", name);
  if (llvm::Error error = found->second.signature.checkArguments(arguments))
    return error;
  return found->second;
}

llvm::Expected<Arrays> Executable::call(StringRef name,
                                        ArrayRef<ArrayView> arguments) const {
  llvm::Expected<const Function &> function = find(name, arguments);
  if (!function)
    return function.takeError();
  const Signature &signature = function->signature;
  Invocation invocation(*this, *function, arguments);

  // If there is no memory for an offer, the call will tell why.
  std::vector<std::optional<Array>> offered(signature.results.size());
  for (auto [position, array] : llvm::enumerate(offered)) {
    auto shape = signature.inferResultShape(position, arguments);
    if (shape && !isCuda)
      array = llvm::expectedToOptional(
          Array::create(*shape, signature.results[position].elementType));
    if (array)
      invocation.offer(position, array->getView());
  }

  Arrays results;
  auto place = [&](unsigned position, ArrayRef<int64_t> shape) {
    std::optional<Array> &offer = offered[position];
    llvm::Expected<Array> array =
        offer && offer->getShape() == shape
            ? llvm::Expected<Array>(std::move(*offer))
            : Array::create(shape, signature.results[position].elementType);
    if (!array)
      return invocation.refuse(VmapOutOfMemory,
                               llvm::toString(array.takeError()));
    return results.emplace_back(std::move(*array)).getView().data;
  };
  invocation.place = place;
  if (llvm::Error error = invocation.invoke())
    return error;
  return results;
}

llvm::Error Executable::callInto(StringRef name, ArrayRef<ArrayView> arguments,
                                 ArrayRef<ArrayView> results,
                                 void *stream) const {
  llvm::Expected<const Function &> function = find(name, arguments);
  if (!function)
    return function.takeError();
  if (llvm::Error error = function->signature.checkResults(results))
    return error;

  Invocation invocation(*this, *function, arguments);
  if (isCuda)
    invocation.stream = stream;
  for (auto [position, result] : llvm::enumerate(results))
    invocation.offer(position, result);
  auto place = [&](unsigned position, ArrayRef<int64_t> shape) {
    ArrayView result = results[position];
    // An empty batch cannot tell every extent.
    if (shape == result.shape ||
        (llvm::is_contained(shape, 0) && llvm::is_contained(result.shape, 0)))
      return result.data;
    return invocation.refuse(VmapInvalidArgument,
                             "result " + Twine(position) + " is " +
                                 formatShape(shape, result.elementType) +
                                 ", but was given " +
                                 formatShape(result.shape, result.elementType));
  };
  invocation.place = place;
  return invocation.invoke();
}

llvm::Error Executable::repeat(StringRef name, ArrayRef<Array> arguments,
                               function_ref<bool()> goesOn) const {
  SmallVector<ArrayView> views = getViews(arguments);
  llvm::Expected<const Function &> function = find(name, views);
  if (!function)
    return function.takeError();
  Invocation invocation(*this, *function, views);
  invocation.goesOn = goesOn;
  return invocation.invoke();
}
