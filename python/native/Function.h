//===- Function.h - A compiled function, on DLPack arrays -------*- C++ -*-===//

#ifndef VMAP_PYTHON_NATIVE_FUNCTION_H
#define VMAP_PYTHON_NATIVE_FUNCTION_H

#include "VmapDialect/CAPI/Function.h"

#include <memory>
#include <nanobind/nanobind.h>
#include <stdexcept>

namespace vmap::python {

/// A call that began and failed, for another cause than a lack of memory.
struct CallError : std::runtime_error {
  using runtime_error::runtime_error;
};

/// The package has checked the dtypes, and made the arrays contiguous where it
/// can. The calls release the GIL.
class Function {
public:
  explicit Function(MlirVmapFunction function)
      : handle(function.ptr, [](void *ptr) { mlirVmapFunctionDestroy({ptr}); }),
        signature(mlirVmapFunctionGetSignature(function)) {}

  /// Returns NumPy arrays. A float that NumPy lacks is given as its bits.
  nanobind::list call(const nanobind::list &arguments) const;

  /// The same in less time, for the tensors of a library that has `exchange`.
  /// The package has made them contiguous.
  nanobind::list callThrough(const nanobind::capsule &exchange,
                             const nanobind::list &arguments) const;

  /// For arrays on a CUDA device.
  void callInto(const nanobind::list &arguments, const nanobind::list &results,
                uintptr_t stream) const;

  /// The pointer of an MlirVmapFunction. XLA's executables share it, and may
  /// drop it on any thread.
  std::shared_ptr<void> handle;
  MlirVmapSignature signature;
};

/// These go around a call on all ranks of an MPI_Comm. `failure` is what this
/// rank has raised, or None, and `endRanks` raises for the first that has.
void beginRanks(uintptr_t communicator);
void endRanks(nanobind::handle failure);

} // namespace vmap::python

#endif // VMAP_PYTHON_NATIVE_FUNCTION_H
