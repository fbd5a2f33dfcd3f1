//===- Checker.cpp - The checks on a row of primitives --------------------===//

#include "Checker.h"

#include "Execution/Errors.h"
#include "VmapDialect/Conversion/Passes.h"
#include "common/Compare.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::test;

/// Compiles `variant` after `transform`, and turns diagnostics into an error.
static llvm::Expected<Executable>
compileVariant(Compiler &compiler, const Variant &variant,
               function_ref<LogicalResult()> transform) {
  std::string messages;
  ScopedDiagnosticHandler handler(
      variant.getModule().getContext(), [&](Diagnostic &diagnostic) {
        if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
          messages += "\n    " + diagnostic.str();
      });
  // The compiler would do this too, but without verifying the result.
  PassManager lowering(variant.getModule().getContext());
  lowering.addPass(createToLinalgPass());
  if (succeeded(transform()) && succeeded(lowering.run(variant.getModule())))
    if (FailureOr<Executable> executable =
            Executable::create(compiler, variant.getModule());
        succeeded(executable))
      return std::move(*executable);
  return makeError("does not compile:{0}", messages);
}

llvm::Expected<Checker> Checker::create(const Row &row, Compiler &compiler,
                                        uint64_t seed) {
  llvm::Expected<Executable> example =
      compileVariant(compiler, Variant(row), [] { return success(); });
  if (!example)
    return example.takeError();
  return Checker(row, compiler, seed, std::move(*example));
}

llvm::Expected<Arrays> Checker::run(const Executable &executable,
                                    const Arrays &inputs) {
  return executable.call(func::FuncOp(row.function).getSymName(), inputs);
}

/// Allows `tolerance`, or that of the element type if it is larger.
llvm::Error Checker::compareResults(const Arrays &actual,
                                    const Arrays &expected, double tolerance) {
  for (auto [position, got, want] : llvm::enumerate(actual, expected)) {
    double allowed = std::max(tolerance, getTolerance(want.getElementType()));
    if (llvm::Error error = compare(got, want, allowed))
      return addContext("result " + Twine(position), std::move(error));
  }
  return llvm::Error::success();
}

llvm::Error Checker::checkValues() {
  if (row.cases.empty() && !row.isRandom)
    return makeError("no recorded values; run scripts/record_expected.py");

  llvm::Error errors = llvm::Error::success();
  for (auto [index, recorded] : llvm::enumerate(row.cases)) {
    llvm::Expected<Arrays> outputs = run(example, recorded.inputs);
    llvm::Error error = outputs ? compareResults(*outputs, recorded.outputs,
                                                 row.tolerance.value_or(0))
                                : outputs.takeError();
    errors = llvm::joinErrors(
        std::move(errors),
        addContext(llvm::formatv("case {0} ({1})", index, recorded.source),
                   std::move(error)));
  }
  return errors;
}

/// The row as written, which checkValues holds to the recorded values, gives
/// the expected ones here. That way both see the same rounded inputs.
llvm::Error Checker::checkTypeOn(const Executable &retyped, FunctionType type,
                                 const Arrays &inputs) {
  Arrays converted, restored;
  for (auto [input, inputType] : llvm::zip(inputs, type.getInputs())) {
    converted.push_back(convert(input, getElementTypeOrSelf(inputType)));
    restored.push_back(convert(converted.back(), input.getElementType()));
  }
  Arrays actual, expected;
  if (llvm::Error error = run(retyped, converted).moveInto(actual))
    return error;
  if (llvm::Error error = run(example, restored).moveInto(expected))
    return error;

  // They can agree only as far as the narrower type goes.
  for (auto [got, want] : llvm::zip(actual, expected)) {
    if (got.getBytes().size() > want.getBytes().size() || got.size() == 0)
      got = convert(got, want.getElementType());
    else
      want = convert(want, got.getElementType());
  }
  return compareResults(actual, expected, row.tolerance.value_or(0));
}

llvm::Error Checker::checkType(Type type) {
  Variant variant(row);
  FunctionType retypedType;
  llvm::Expected<Executable> retyped = compileVariant(compiler, variant, [&] {
    LogicalResult result = variant.retype(type);
    retypedType = variant.getFunction().getFunctionType();
    return result;
  });
  if (!retyped)
    return retyped.takeError();

  for (auto [index, recorded] : llvm::enumerate(row.cases))
    if (llvm::Error error = checkTypeOn(*retyped, retypedType, recorded.inputs))
      return addContext("case " + Twine(index), std::move(error));
  if (!row.cases.empty())
    return llvm::Error::success();

  Random random(seed);
  Arrays drawn;
  for (unsigned position : llvm::seq(row.arguments.size()))
    drawn.push_back(row.draw(position, random));
  return checkTypeOn(*retyped, retypedType, drawn);
}

llvm::Error Checker::checkTypes() {
  llvm::Error errors = llvm::Error::success();
  for (Type type : row.otherTypes) {
    std::string name = llvm::formatv("in {0}", type);
    llvm::PrettyStackTraceString trace(name.c_str());
    errors =
        llvm::joinErrors(std::move(errors), addContext(name, checkType(type)));
  }
  return errors;
}

llvm::Error Checker::checkRoute(const Config &config, Route route,
                                ArrayRef<Case> batches) {
  // The flags with which vmap-opt does the same.
  std::string flags;
  PassManager passes(row.function->getContext());
  auto add = [&](std::unique_ptr<Pass> pass, const Twine &flag) {
    passes.addPass(std::move(pass));
    flags += ((flags.empty() ? "--" : " --") + flag).str();
  };
  if (route == Route::Lowering)
    add(createToLinalgPass(), "vmap-to-linalg");
  for (const Level &level : config.levels) {
    MarkPassOptions options = level.getMarkOptions();
    add(createMarkPass(options),
        llvm::formatv("vmap-mark='func={0} in-axes={1} out-axes={2}{3}{4}'",
                      func::FuncOp(row.function).getSymName(), options.inAxes,
                      options.outAxes, level.isStatic ? " axis-size=" : "",
                      options.axisSize));
  }
  if (route == Route::Loop)
    add(createToLoopsPass(), "vmap-to-loops");
  else if (route == Route::Rule && !row.loops)
    add(createVmapPass({/*strict=*/true}), "vmap=strict");
  else
    add(createVmapPass(), "vmap");
  if (config.hasDynamicExtents)
    flags += ", with dynamic extents";
  llvm::PrettyStackTraceString trace(flags.c_str());

  Variant variant(row);
  llvm::Expected<Executable> batched = compileVariant(compiler, variant, [&] {
    return success((!config.hasDynamicExtents ||
                    succeeded(variant.makeExtentsDynamic(row))) &&
                   succeeded(passes.run(variant.getModule())));
  });
  if (!batched)
    return addContext(flags, batched.takeError());

  for (auto [size, batch] : llvm::zip(config.levels.back().sizes, batches)) {
    llvm::Expected<Arrays> outputs = run(*batched, batch.inputs);
    if (llvm::Error error = outputs ? compareResults(*outputs, batch.outputs, 0)
                                    : outputs.takeError())
      return addContext(flags + ", batch size " + Twine(size),
                        std::move(error));
  }
  return llvm::Error::success();
}

/// The routes agree if each gives the stacked runs of the row itself.
llvm::Error Checker::checkBatching(unsigned extraConfigs) {
  Random random(seed);
  llvm::Error errors = llvm::Error::success();
  for (const Config &config : chooseConfigs(row, extraConfigs, random)) {
    std::vector<Case> batches;
    for (int64_t size : config.levels.back().sizes) {
      llvm::Expected<Case> batch = stackExamples(
          row, config.levels, size, random,
          [&](const Arrays &inputs) { return run(example, inputs); });
      if (!batch)
        return llvm::joinErrors(
            std::move(errors),
            addContext("on drawn inputs", batch.takeError()));
      batches.push_back(std::move(*batch));
    }
    for (Route route : {Route::Rule, Route::Lowering, Route::Loop})
      if (route == Route::Rule || config.takesAllRoutes)
        errors = llvm::joinErrors(std::move(errors),
                                  checkRoute(config, route, batches));
  }
  return errors;
}
