//===- Exchange.h - DLPack with no Python in between ------------*- C++ -*-===//
//
// The start of what a library offers in `__dlpack_c_exchange_api__`, as
// dlpack.h of version 1 lays it out.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_PYTHON_NATIVE_EXCHANGE_H
#define VMAP_PYTHON_NATIVE_EXCHANGE_H

#include <nanobind/ndarray.h>

namespace vmap::python {

/// DLManagedTensorVersioned
struct ManagedTensor {
  uint32_t majorVersion = 1, minorVersion = 0;
  void *context = nullptr;
  void (*deleter)(ManagedTensor *) = nullptr;
  uint64_t flags = 0;
  nanobind::dlpack::dltensor tensor;
};

/// DLPackExchangeAPI. A function returns 0, or sets Python's error.
struct Exchange {
  uint32_t majorVersion, minorVersion;
  const Exchange *older;
  void *allocate, *exportManaged;
  /// Takes over the tensor.
  int (*importManaged)(ManagedTensor *, PyObject **);
  /// The tensor points into the object.
  int (*view)(PyObject *, nanobind::dlpack::dltensor *);
};

} // namespace vmap::python

#endif // VMAP_PYTHON_NATIVE_EXCHANGE_H
