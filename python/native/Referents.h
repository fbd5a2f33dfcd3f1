//===- Referents.h - What some objects refer to -----------------*- C++ -*-===//

#ifndef VMAP_PYTHON_NATIVE_REFERENTS_H
#define VMAP_PYTHON_NATIVE_REFERENTS_H

#include <nanobind/nanobind.h>

namespace vmap::python {

/// Returns the items of each of `collections`, the value of each (dict, key) in
/// `entries`, and that of each (object, name) in `attributes`.
nanobind::list listReferents(const nanobind::list &collections,
                             const nanobind::list &entries,
                             const nanobind::list &attributes);

/// Returns whether that would give the very objects of `referents` again.
bool hasReferents(const nanobind::list &collections,
                  const nanobind::list &entries,
                  const nanobind::list &attributes,
                  const nanobind::list &referents);

} // namespace vmap::python

#endif // VMAP_PYTHON_NATIVE_REFERENTS_H
