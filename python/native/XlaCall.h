//===- XlaCall.h - Compiled functions as XLA's custom calls -----*- C++ -*-===//

#ifndef VMAP_PYTHON_NATIVE_XLACALL_H
#define VMAP_PYTHON_NATIVE_XLACALL_H

#include "Function.h"

#include <string>

namespace vmap::python {

/// Lets a custom call whose attribute `key` is this one find `function`, for as
/// long as something else keeps it alive. The key stands for the source, so an
/// executable from JAX's cache on disk means the same in another process.
void publish(const Function &function, const std::string &key);

/// Returns the capsules for jax.ffi.register_ffi_type and register_ffi_target.
nanobind::tuple getXlaTarget(bool isCuda);

} // namespace vmap::python

#endif // VMAP_PYTHON_NATIVE_XLACALL_H
