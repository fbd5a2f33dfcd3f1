//===- Module.cpp - The extension mlir_vmap._native -----------------------===//
//
// mlir_vmap/_native.pyi describes it.
//
//===----------------------------------------------------------------------===//

#include "Function.h"
#include "Referents.h"
#include "XlaCall.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace nb = nanobind;
using namespace vmap::python;

/// The strings of the result are those of `given`.
static MlirVmapOptions readOptions(const nb::dict &given) {
  MlirVmapOptions options = mlirVmapOptionsGetDefault();
  auto read = [&](const char *name, auto &field) {
    if (given.contains(name) && !nb::try_cast(given[name], field))
      throw nb::type_error(
          ("the option " + std::string(name) + " has the wrong type").c_str());
  };
  auto readText = [&](const char *name, const char *&field) {
    nb::str text;
    read(name, text);
    if (text.is_valid())
      field = text.c_str();
  };
  readText("source_name", options.sourceName);
  readText("func", options.func);
  readText("in_axes", options.inAxes);
  readText("out_axes", options.outAxes);
  readText("axis_name", options.axisName);
  read("axis_size", options.axisSize);
  read("chunk_size", options.chunkSize);
  read("memory_limit", options.memoryLimit);
  read("strict", options.strict);
  read("explain", options.explain);
  read("loops", options.loops);
  read("optimize", options.optimize);
  read("fp_contract", options.fpContract);
  readText("cpu", options.cpu);
  readText("prefer", options.prefer);
  read("cuda", options.cuda);
  readText("chip", options.chip);
  read("tf32", options.tf32);
  read("emulate", options.emulate);
  read("mpi", options.mpi);
  return options;
}

namespace {
/// Gathers what the compiler says while the GIL is released.
struct Listener {
  struct Diagnostic {
    MlirDiagnosticSeverity severity;
    std::string file;
    unsigned line;
    std::string message;
  };

  static void report(const MlirVmapDiagnostic *diagnostic, void *self) {
    static_cast<Listener *>(self)->diagnostics.push_back(
        {diagnostic->severity, diagnostic->file, diagnostic->line,
         diagnostic->message});
  }

  static void print(MlirStringRef piece, void *self) {
    static_cast<Listener *>(self)->printed.append(piece.data, piece.length);
  }

  nb::list getDiagnostics() const {
    static constexpr const char *severities[] = {"error", "warning", "note",
                                                 "remark"};
    // A message may quote a source that is not UTF-8.
    auto decode = [](const std::string &text) {
      return nb::steal(
          PyUnicode_DecodeUTF8(text.data(), text.size(), "replace"));
    };
    nb::list list;
    for (const Diagnostic &each : diagnostics)
      list.append(nb::make_tuple(severities[each.severity], decode(each.file),
                                 each.line, decode(each.message)));
    return list;
  }

  std::vector<Diagnostic> diagnostics;
  std::string printed;
};
} // namespace

static nb::tuple compile(const nb::bytes &source, const nb::dict &given) {
  MlirVmapOptions options = readOptions(given);
  MlirStringRef text = {source.c_str(), source.size()};
  Listener listener;
  std::optional<Function> function;
  {
    nb::gil_scoped_release release;
    MlirVmapFunction compiled =
        mlirVmapFunctionCompile(text, &options, Listener::report, &listener);
    if (!mlirVmapFunctionIsNull(compiled))
      function.emplace(compiled);
  }
  return nb::make_tuple(std::move(function), listener.getDiagnostics());
}

static nb::tuple printBatched(const nb::bytes &source, const nb::dict &given) {
  MlirVmapOptions options = readOptions(given);
  MlirStringRef text = {source.c_str(), source.size()};
  Listener listener;
  std::optional<std::string> printed;
  {
    nb::gil_scoped_release release;
    if (mlirLogicalResultIsSuccess(mlirVmapPrintBatched(
            text, &options, Listener::print, Listener::report, &listener)))
      printed = std::move(listener.printed);
  }
  return nb::make_tuple(printed, listener.getDiagnostics());
}

static nb::object describeAxis(int64_t axis) {
  switch (axis) {
  case MLIR_VMAP_AXIS_NONE:
    return nb::none();
  case MLIR_VMAP_AXIS_RAGGED:
    return nb::str("ragged");
  case MLIR_VMAP_AXIS_OFFSETS:
    return nb::str("offsets");
  default:
    return nb::int_(axis);
  }
}

static nb::list describe(const MlirVmapType *types, intptr_t count) {
  nb::list list;
  for (const MlirVmapType *type = types; type < types + count; ++type) {
    list.append(nb::make_tuple(
        type->elementType, std::vector(type->shape, type->shape + type->rank),
        describeAxis(type->batchAxis), type->isScalar));
  }
  return list;
}

NB_MODULE(_native, m) {
  // A function that a daemon thread or a traceback still holds is no leak.
  nb::set_leak_warnings(false);
  nb::exception<CallError> callError(m, "CallError", PyExc_RuntimeError);

  nb::class_<Function>(m, "Function")
      .def("get_arguments",
           [](const Function &self) {
             return describe(self.signature.arguments,
                             self.signature.numArguments);
           })
      .def("get_results",
           [](const Function &self) {
             return describe(self.signature.results, self.signature.numResults);
           })
      .def("call", &Function::call)
      .def("call_through", &Function::callThrough)
      .def("call_into", &Function::callInto)
      .def("publish", publish);

  m.def("compile", compile);
  m.def("print_batched", printBatched);
  m.def("set_threads", mlirVmapSetThreads);
  m.def("begin_ranks", beginRanks);
  m.def("end_ranks", endRanks, nb::arg().none());
  m.def("get_xla_target", getXlaTarget);
  m.def("list_referents", listReferents);
  m.def("has_referents", hasReferents);
}
