//===- Executable.cpp - A module compiled into this process ---------------===//

#include "Execution/Executable.h"

#include "Call.h"
#include "Execution/EntryPoint.h"
#include "Execution/Errors.h"
#include "Runtime.h"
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
/// A call that copies its results into Arrays.
struct ArrayCall : VmapCall {
  static void copyResult(VmapCall *base, int64_t position, const void *data,
                         const int64_t *shape, const int64_t *strides) {
    auto &call = *static_cast<ArrayCall *>(base);
    if (!call.results)
      return;
    const Parameter &result = call.signature->results[position];
    size_t rank = result.shape.size();
    llvm::Expected<Array> array =
        Array::create({shape, rank}, result.elementType);
    if (!array) {
      call.failure = llvm::toString(array.takeError());
      return;
    }
    array->copyFrom(static_cast<const char *>(data), {strides, rank});
    if (result.elementType.isInteger(1))
      for (char &byte : array->getBytes())
        byte &= 1;
    call.results->push_back(std::move(*array));
  }

  const Signature *signature;
  Arrays *results;
  std::string failure;
};
} // namespace

llvm::Error Executable::invoke(StringRef name, ArrayRef<Array> arguments,
                               Arrays *results) const {
  auto found = functions.find(name);
  if (found == functions.end())
    return makeError("there is no public function @{0}", name);
  const Function &function = found->second;
  if (llvm::Error error = function.signature.checkArguments(arguments))
    return error;

  SmallVector<const void *> data;
  SmallVector<int64_t> extents;
  for (const Array &argument : arguments) {
    data.push_back(argument.getBytes().data());
    llvm::append_range(extents, argument.getShape());
  }
  ArrayCall call{{data.data(), extents.data(), ArrayCall::copyResult},
                 &function.signature,
                 results,
                 {}};
  if (vmapRun(function.entryPoint, static_cast<VmapCall *>(&call)) !=
      VmapSuccess)
    call.failure = vmapLastError();
  else if (call.failure.empty())
    return llvm::Error::success();
  return makeError("@{0} failed: {1}", name, call.failure);
}

llvm::Expected<Arrays> Executable::call(StringRef name,
                                        ArrayRef<Array> arguments) const {
  Arrays results;
  if (llvm::Error error = invoke(name, arguments, &results))
    return error;
  return results;
}

llvm::Error Executable::callAndDiscard(StringRef name,
                                       ArrayRef<Array> arguments) const {
  return invoke(name, arguments, nullptr);
}
