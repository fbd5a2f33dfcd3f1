//===- Executable.cpp - A module compiled into this process ---------------===//

#include "Execution/Executable.h"

#include "CUDA/Cuda.h"
#include "Call.h"
#include "Execution/EntryPoint.h"
#include "Execution/Errors.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;
using namespace mlir::vmap;
namespace orc = llvm::orc;

Executable::Executable() = default;
Executable::Executable(Executable &&) noexcept = default;
Executable::~Executable() = default;

static llvm::Expected<std::unique_ptr<orc::LLJIT>>
createJIT(std::unique_ptr<llvm::MemoryBuffer> code) {
  // It only links, so it can skip the slow detection of the processor.
  orc::JITTargetMachineBuilder host{
      llvm::Triple(llvm::sys::getProcessTriple())};
  auto jit = orc::LLJITBuilder()
                 .setJITTargetMachineBuilder(host)
                 .setPlatformSetUp(orc::setUpInactivePlatform)
                 .create();
  if (!jit)
    return jit;

  orc::SymbolMap runtime;
  for (const VmapSymbol *symbol = vmapGetSymbols(); symbol->name; ++symbol)
    runtime[(*jit)->mangleAndIntern(symbol->name)] = {
        orc::ExecutorAddr::fromPtr(symbol->address),
        llvm::JITSymbolFlags::Exported | llvm::JITSymbolFlags::Callable};
  orc::JITDylib &library = (*jit)->getMainJITDylib();
  library.addToLinkOrder(*(*jit)->getProcessSymbolsJITDylib());
  if (llvm::Error error = library.define(orc::absoluteSymbols(runtime)))
    return error;
  if (llvm::Error error = (*jit)->addObjectFile(std::move(code)))
    return error;
  return jit;
}

FailureOr<Executable> Executable::create(Compiler &compiler, ModuleOp module) {
  FailureOr<ObjectFile> object = compiler.compile(module);
  if (failed(object))
    return failure();

  auto report = [location = module.getLoc()](llvm::Error error) {
    return emitError(location, "cannot load the compiled code: ")
           << llvm::toString(std::move(error));
  };
  Executable executable;
  executable.isCuda = object->isCuda;
  if (llvm::Error error =
          createJIT(std::move(object->code)).moveInto(executable.jit))
    return report(std::move(error));
  executable.jit->getExecutionSession().setErrorReporter(
      [report](llvm::Error error) { report(std::move(error)); });

  for (auto [index, signature] : llvm::enumerate(object->signatures)) {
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

namespace {
/// A call on Arrays. The runtime may leave its functions by `longjmp`, so none
/// of them holds an object with a destructor while it calls the runtime.
struct ArrayCall : VmapCall {
  /// Returns null if that fails.
  Array *addResult(const Parameter &result, const int64_t *shape) {
    llvm::Expected<Array> array =
        Array::create({shape, result.shape.size()}, result.elementType);
    if (array)
      return &results->emplace_back(std::move(*array));
    failure = llvm::toString(array.takeError());
    return nullptr;
  }

  static void copyResult(VmapCall *base, int64_t position, const void *data,
                         const int64_t *shape, const int64_t *strides) {
    auto &call = *static_cast<ArrayCall *>(base);
    const Parameter &result = call.signature->results[position];
    Array *array = call.results ? call.addResult(result, shape) : nullptr;
    if (!array)
      return;
    if (call.isCuda && !result.isScalar)
      vmapCudaRead(array->getBytes().data(), data, array->getBytes().size());
    else
      array->copyFrom(static_cast<const char *>(data),
                      {strides, result.shape.size()});
    if (result.elementType.isInteger(1))
      for (char &byte : array->getBytes())
        byte &= 1;
  }

  VmapStatus run(void (*body)(void *)) {
    return isCuda ? vmapCudaRun(body, this, /*stream=*/nullptr)
                  : vmapRun(body, this);
  }

  static void callOnce(void *closure) {
    auto &call = *static_cast<ArrayCall *>(closure);
    call.entryPoint(static_cast<VmapCall *>(&call));
    if (call.isCuda)
      vmapCudaWait();
  }

  static void callRepeatedly(void *closure) {
    auto &call = *static_cast<ArrayCall *>(closure);
    for (size_t i : llvm::seq(call.inputs.size())) {
      ArrayRef<char> bytes = call.inputs[i].getBytes();
      call.data[i] = bytes.data();
      if (!call.isCuda || call.signature->arguments[i].isScalar)
        continue;
      void *copy = vmapCudaAllocate(bytes.size());
      vmapCudaCopy(copy, bytes.data(), bytes.size());
      vmapCudaWait();
      call.data[i] = copy;
    }
    while (call.goesOn())
      if (VmapStatus status = call.run(callOnce))
        vmapFail(status, vmapLastError());
  }

  const Signature *signature;
  void (*entryPoint)(void *);
  bool isCuda;
  ArrayRef<Array> inputs;
  const void **data;
  /// Null if they are not wanted.
  Arrays *results;
  function_ref<bool()> goesOn;
  std::string failure;
};
} // namespace

llvm::Error Executable::invoke(StringRef name, ArrayRef<Array> arguments,
                               Arrays *results,
                               function_ref<bool()> goesOn) const {
  auto found = functions.find(name);
  if (found == functions.end())
    return makeError("there is no public function @{0}", name);
  const Function &function = found->second;
  if (llvm::Error error = function.signature.checkArguments(arguments))
    return error;

  SmallVector<const void *> data(arguments.size());
  SmallVector<int64_t> extents;
  for (const Array &argument : arguments)
    llvm::append_range(extents, argument.getShape());
  ArrayCall call{{data.data(), extents.data(), ArrayCall::copyResult},
                 &function.signature,
                 function.entryPoint,
                 isCuda,
                 arguments,
                 data.data(),
                 results,
                 goesOn,
                 {}};
  if (call.run(ArrayCall::callRepeatedly) != VmapSuccess)
    call.failure = vmapLastError();
  else if (call.failure.empty())
    return llvm::Error::success();
  return makeError("@{0} failed: {1}", name, call.failure);
}

llvm::Expected<Arrays> Executable::call(StringRef name,
                                        ArrayRef<Array> arguments) const {
  Arrays results;
  bool isFirst = true;
  if (llvm::Error error = invoke(name, arguments, &results,
                                 [&] { return std::exchange(isFirst, false); }))
    return error;
  return results;
}

llvm::Error Executable::repeat(StringRef name, ArrayRef<Array> arguments,
                               function_ref<bool()> goesOn) const {
  return invoke(name, arguments, nullptr, goesOn);
}
