//===- Function.cpp - Compiling and calling, for C ------------------------===//

#include "VmapDialect/CAPI/Function.h"

#include "Buffers.h"
#include "CPU/Features.h"
#include "Execution/Errors.h"
#include "Execution/Executable.h"
#include "Execution/Program.h"
#include "MPI/Job.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Utils.h"
#include "llvm/Support/StringSaver.h"

using namespace mlir;
using namespace mlir::vmap;

static_assert(+MlirVmapAssertionFailed == +VmapAssertionFailed &&
              +MlirVmapOutOfMemory == +VmapOutOfMemory &&
              +MlirVmapInvalidArgument == +VmapInvalidArgument &&
              +MlirVmapDeviceError == +VmapDeviceError &&
              +MlirVmapMpiError == +VmapMpiError &&
              +MlirVmapUnsupportedProcessor == +kVmapUnsupportedProcessor);

namespace {
/// What an MlirVmapFunction points to.
struct Function {
  /// It has only the types of the signature. The context that compiles ends
  /// sooner, since it holds every constant that any pass has made.
  MLIRContext context{MLIRContext::Threading::DISABLED};
  Signature signature;
  std::optional<Executable> executable;

  /// The signature in C's terms, and what that points to.
  SmallVector<MlirVmapType> arguments, results;
  llvm::BumpPtrAllocator storage;
};
} // namespace

static Function *unwrap(MlirVmapFunction function) {
  return static_cast<Function *>(function.ptr);
}

//===----------------------------------------------------------------------===//
// Compiling
//===----------------------------------------------------------------------===//

MlirVmapOptions mlirVmapOptionsGetDefault() {
  MlirVmapOptions options = {};
  options.axisSize = MLIR_VMAP_DYNAMIC;
  options.optimize = true;
  return options;
}

static ProgramOptions getProgramOptions(const MlirVmapOptions &options) {
  MarkPassOptions marks;
  bool isBatched = false;
  auto takeText = [&](const char *text) {
    isBatched |= text != nullptr;
    return StringRef(text).str();
  };
  auto takeNumber = [&](int64_t number, int64_t absent) {
    return takeText(number == absent ? nullptr
                                     : std::to_string(number).c_str());
  };
  marks.inAxes = takeText(options.inAxes);
  marks.outAxes = takeText(options.outAxes);
  marks.axisName = takeText(options.axisName);
  marks.axisSize = takeNumber(options.axisSize, MLIR_VMAP_DYNAMIC);
  marks.chunkSize = takeNumber(options.chunkSize, 0);
  marks.memoryLimit = takeNumber(options.memoryLimit, 0);
  return {StringRef(options.func).str(),
          isBatched ? std::optional(marks) : std::nullopt, options.strict,
          options.explain};
}

static CompilerOptions getCompilerOptions(const MlirVmapOptions &options) {
  CompilerOptions compiler;
  compiler.optimize = options.optimize;
  compiler.loops = options.loops;
  compiler.fpContract = options.fpContract;
  compiler.explain = options.explain;
  compiler.cpu = StringRef(options.cpu);
  compiler.prefer = StringRef(options.prefer);
  compiler.cuda = options.cuda;
  if (options.chip)
    compiler.chip = options.chip;
  compiler.tf32 = options.tf32;
  compiler.emulate = options.emulate;
  compiler.mpi = options.mpi;
  return compiler;
}

static MlirDiagnosticSeverity wrap(DiagnosticSeverity severity) {
  switch (severity) {
  case DiagnosticSeverity::Error:
    return MlirDiagnosticError;
  case DiagnosticSeverity::Warning:
    return MlirDiagnosticWarning;
  case DiagnosticSeverity::Note:
    return MlirDiagnosticNote;
  case DiagnosticSeverity::Remark:
    return MlirDiagnosticRemark;
  }
  llvm_unreachable("every severity has a case");
}

static void send(Diagnostic &diagnostic, MlirVmapDiagnosticHandler handler,
                 void *userData) {
  if (!handler)
    return;
  auto sendAt = [&](FileLineColLoc place, MlirDiagnosticSeverity severity,
                    const std::string &message) {
    std::string file = place ? place.getFilename().str() : "";
    MlirVmapDiagnostic plain = {severity, file.c_str(),
                                place ? place.getLine() : 0,
                                place ? place.getColumn() : 0, message.c_str()};
    handler(&plain, userData);
  };
  LocationAttr location = diagnostic.getLocation();
  sendAt(location.findInstanceOf<FileLineColLoc>(),
         wrap(diagnostic.getSeverity()), diagnostic.str());
  if (auto call = location.findInstanceOf<CallSiteLoc>()) {
    SmallVector<FileLineColLoc> stack;
    call.walk([&](Location frame) {
      if (auto place = dyn_cast<FileLineColLoc>(frame))
        stack.push_back(place);
      return WalkResult::advance();
    });
    for (FileLineColLoc caller : llvm::drop_begin(stack, !stack.empty()))
      sendAt(caller, MlirDiagnosticNote, "called from");
  }
  for (Diagnostic &note : diagnostic.getNotes())
    send(note, handler, userData);
}

static int64_t getBatchAxis(const Parameter &parameter) {
  if (parameter.part == Parameter::Whole)
    return parameter.batchAxis.value_or(MLIR_VMAP_AXIS_NONE);
  return parameter.part == Parameter::Rows ? MLIR_VMAP_AXIS_RAGGED
                                           : MLIR_VMAP_AXIS_OFFSETS;
}

static MlirVmapType describe(const Parameter &parameter,
                             llvm::BumpPtrAllocator &storage) {
  SmallVector<int64_t> shape = parameter.shape;
  llvm::replace(shape, ShapedType::kDynamic, int64_t{MLIR_VMAP_DYNAMIC});
  const char *elementType = llvm::StringSaver(storage)
                                .save(formatShape({}, parameter.elementType))
                                .data();
  return {elementType,
          static_cast<intptr_t>(Array::getElementSize(parameter.elementType)),
          static_cast<intptr_t>(shape.size()),
          ArrayRef(shape).copy(storage).data(),
          getBatchAxis(parameter),
          parameter.isScalar};
}

/// Reads the function, and calls `use` on its module.
static LogicalResult withModule(MlirStringRef text,
                                const MlirVmapOptions &options,
                                MlirVmapDiagnosticHandler handler,
                                void *userData,
                                function_ref<LogicalResult(ModuleOp)> use) {
  MLIRContext context(getCompilerRegistry(), MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  ScopedDiagnosticHandler listener(&context, [&](Diagnostic &diagnostic) {
    send(diagnostic, handler, userData);
  });
  StringRef source = ::unwrap(text);
  Location nowhere = UnknownLoc::get(&context);
  if (options.cuda ? options.cpu || options.prefer
                   : options.chip || options.tf32)
    return emitError(nowhere, "cpu and prefer are options of the CPU, and chip "
                              "and tf32 of cuda");

  // Text needs a null after it, and the weights in bytecode their alignment.
  auto copy = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      source.size(), options.sourceName ? options.sourceName : "<source>",
      llvm::Align(4096));
  if (!copy)
    return emitError(nowhere, "not enough memory for a copy of the source");
  llvm::copy(source, copy->getBufferStart());

  FailureOr<Program> program =
      Program::load(*copy, getProgramOptions(options), &context);
  return failed(program) ? failure() : use(program->getModule());
}

static LogicalResult load(Function &function, ObjectFile object) {
  auto adopt = [&](Parameter &parameter) {
    MlirVmapType type = describe(parameter, function.storage);
    parameter.elementType = parseType(type.elementType, &function.context);
    return type;
  };
  Signature &signature = object.signatures.front();
  function.arguments = llvm::map_to_vector(signature.arguments, adopt);
  function.results = llvm::map_to_vector(signature.results, adopt);
  function.signature = signature;

  FailureOr<Executable> executable =
      Executable::load(std::move(object), UnknownLoc::get(&function.context));
  if (succeeded(executable))
    function.executable.emplace(std::move(*executable));
  return executable;
}

MlirVmapFunction mlirVmapFunctionCompile(MlirStringRef source,
                                         const MlirVmapOptions *options,
                                         MlirVmapDiagnosticHandler handler,
                                         void *userData) {
  auto function = std::make_unique<Function>();
  ScopedDiagnosticHandler listener(
      &function->context,
      [&](Diagnostic &diagnostic) { send(diagnostic, handler, userData); });
  MlirVmapOptions chosen = options ? *options : mlirVmapOptionsGetDefault();
  auto compile = [&](ModuleOp module) {
    FailureOr<ObjectFile> object =
        Compiler(module.getContext(), getCompilerOptions(chosen))
            .compile(module);
    return failed(object) ? failure() : load(*function, std::move(*object));
  };
  if (failed(withModule(source, chosen, handler, userData, compile)))
    return {nullptr};
  return {function.release()};
}

MlirLogicalResult mlirVmapPrintBatched(MlirStringRef source,
                                       const MlirVmapOptions *options,
                                       MlirStringCallback print,
                                       MlirVmapDiagnosticHandler handler,
                                       void *userData) {
  auto batchAndPrint = [&](ModuleOp module) {
    auto passes = PassManager::on<ModuleOp>(module.getContext());
    passes.addPass(createVmapPass());
    if (failed(passes.run(module)))
      return failure();
    mlir::detail::CallbackOstream os(print, userData);
    module.print(os);
    return success();
  };
  return wrap(withModule(source,
                         options ? *options : mlirVmapOptionsGetDefault(),
                         handler, userData, batchAndPrint));
}

void mlirVmapFunctionDestroy(MlirVmapFunction function) {
  delete unwrap(function);
}

MlirVmapSignature mlirVmapFunctionGetSignature(MlirVmapFunction function) {
  const Function &self = *unwrap(function);
  return {self.signature.name.c_str(),
          static_cast<intptr_t>(self.arguments.size()), self.arguments.data(),
          static_cast<intptr_t>(self.results.size()), self.results.data()};
}

//===----------------------------------------------------------------------===//
// Calling
//===----------------------------------------------------------------------===//

static thread_local std::string callError;

const char *mlirVmapGetCallError() { return callError.c_str(); }

static MlirVmapStatus finishCall(llvm::Error error) {
  MlirVmapStatus status = MlirVmapSuccess;
  callError.clear();
  llvm::handleAllErrors(std::move(error), [&](const llvm::ErrorInfoBase &info) {
    status = info.isA<CallError>()
                 ? MlirVmapStatus(static_cast<const CallError &>(info).status)
                 : MlirVmapInvalidArgument;
    callError = info.message();
  });
  return status;
}

static llvm::Error checkCount(intptr_t count, const MlirVmapArray *arrays,
                              ArrayRef<Parameter> parameters, StringRef noun) {
  if (count != static_cast<intptr_t>(parameters.size()))
    return makeError("the function has {0}, but was given {1}",
                     countOf(parameters.size(), noun), count);
  if (count > 0 && !arrays)
    return makeError("the list of {0}s is null", noun);
  return llvm::Error::success();
}

static llvm::Error view(intptr_t count, const MlirVmapArray *arrays,
                        ArrayRef<Parameter> parameters, StringRef noun,
                        SmallVectorImpl<ArrayView> &views) {
  if (llvm::Error error = checkCount(count, arrays, parameters, noun))
    return error;
  for (auto [position, parameter] : llvm::enumerate(parameters)) {
    const MlirVmapArray &array = arrays[position];
    if (array.rank < 0 || (array.rank > 0 && !array.shape))
      return makeError("{0} {1} has no shape", noun, position);
    views.push_back({array.data, ArrayRef<int64_t>(array.shape, array.rank),
                     parameter.elementType});
  }
  return llvm::Error::success();
}

MlirVmapStatus mlirVmapFunctionCall(MlirVmapFunction function,
                                    intptr_t numArguments,
                                    const MlirVmapArray *arguments,
                                    intptr_t numResults,
                                    MlirVmapArray *results) {
  const Function &self = *unwrap(function);
  const Signature &signature = self.signature;
  if (results)
    std::fill_n(results, numResults, MlirVmapArray());
  SmallVector<ArrayView> inputs;
  if (llvm::Error error =
          checkCount(numResults, results, signature.results, "result"))
    return finishCall(std::move(error));
  if (llvm::Error error = view(numArguments, arguments, signature.arguments,
                               "argument", inputs))
    return finishCall(std::move(error));

  llvm::Expected<Arrays> arrays = self.executable->call(signature.name, inputs);
  if (!arrays)
    return finishCall(arrays.takeError());
  for (auto [position, array] : llvm::enumerate(*arrays)) {
    auto *owner = new Array(std::move(array));
    ArrayView result = owner->getView();
    results[position] = {result.data,
                         static_cast<intptr_t>(result.shape.size()),
                         result.shape.data(), owner};
  }
  return finishCall(llvm::Error::success());
}

MlirVmapStatus
mlirVmapFunctionCallInto(MlirVmapFunction function, intptr_t numArguments,
                         const MlirVmapArray *arguments, intptr_t numResults,
                         const MlirVmapArray *results, void *stream) {
  const Function &self = *unwrap(function);
  const Signature &signature = self.signature;
  SmallVector<ArrayView> inputs, outputs;
  if (llvm::Error error = view(numArguments, arguments, signature.arguments,
                               "argument", inputs))
    return finishCall(std::move(error));
  if (llvm::Error error =
          view(numResults, results, signature.results, "result", outputs))
    return finishCall(std::move(error));
  return finishCall(
      self.executable->callInto(signature.name, inputs, outputs, stream));
}

void mlirVmapRanksBegin(void *communicator) { vmapMpiBegin(communicator); }

MlirVmapStatus mlirVmapRanksEnd(MlirVmapStatus status, const char *message) {
  int agreed = vmapMpiEnd(status, message);
  callError = vmapMpiGetError();
  return MlirVmapStatus(agreed);
}

void mlirVmapArrayRelease(MlirVmapArray *array) {
  delete static_cast<Array *>(array->owner);
  *array = {};
}

void mlirVmapSetThreads(int64_t numThreads) { vmapSetThreads(numThreads); }
