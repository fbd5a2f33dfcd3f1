//===- Referents.cpp - What some objects refer to -------------------------===//
//
// Each call of a function of PyTorch's looks whether its modules have changed.
// In Python, that would take longer than all the rest of a small call.
//
//===----------------------------------------------------------------------===//

#include "Referents.h"

namespace nb = nanobind;

/// `collection` itself comes last, so that no item passes for the next one's.
template <typename Visit>
static void visitItems(nb::handle collection, Visit &visit) {
  if (PyDict_CheckExact(collection.ptr())) {
    PyObject *key, *value;
    for (Py_ssize_t at = 0; PyDict_Next(collection.ptr(), &at, &key, &value);) {
      visit(key);
      visit(value);
    }
  } else if (nb::len(collection) > 0) {
    bool isMapping = nb::isinstance<nb::dict>(collection) ||
                     collection.type().is(&PyDictProxy_Type);
    for (nb::handle item : collection)
      visit(item);
    if (isMapping)
      for (nb::handle value : collection.attr("values")())
        visit(value);
  }
  visit(collection);
}

/// What is missing counts as the pair that names it.
template <typename Visit>
static void visitReferents(const nb::list &collections, const nb::list &entries,
                           const nb::list &attributes, Visit visit) {
  for (nb::handle collection : collections)
    visitItems(collection, visit);
  for (nb::handle entry : entries) {
    auto pair = nb::borrow<nb::tuple>(entry);
    PyObject *value = PyDict_GetItem(pair[0].ptr(), pair[1].ptr());
    visit(value ? value : entry);
  }
  for (nb::handle attribute : attributes) {
    auto pair = nb::borrow<nb::tuple>(attribute);
    visit(nb::getattr(pair[0], pair[1], attribute));
  }
}

nb::list vmap::python::listReferents(const nb::list &collections,
                                     const nb::list &entries,
                                     const nb::list &attributes) {
  nb::list referents;
  visitReferents(collections, entries, attributes,
                 [&](nb::handle referent) { referents.append(referent); });
  return referents;
}

bool vmap::python::hasReferents(const nb::list &collections,
                                const nb::list &entries,
                                const nb::list &attributes,
                                const nb::list &referents) {
  size_t count = 0, expected = referents.size();
  bool areSame = true;
  visitReferents(collections, entries, attributes, [&](nb::handle referent) {
    areSame = areSame && count < expected &&
              referent.is(PyList_GetItem(referents.ptr(), count));
    ++count;
  });
  return areSame && count == expected;
}
