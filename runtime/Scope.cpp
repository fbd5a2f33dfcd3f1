//===- Scope.cpp - Calls and their failures -------------------------------===//

#include "Scope.h"

using namespace vmap::runtime;

static thread_local Outcome lastFailure;

/// Apart from its caller, whose variables `longjmp` would leave indeterminate.
[[gnu::noinline]] static bool tryCall(Scope &scope, void (*body)(void *),
                                      void *closure) {
  if (setjmp(scope.onFailure))
    return false;
  body(closure);
  return true;
}

Outcome vmap::runtime::runInScope(void (*body)(void *), void *closure,
                                  const ParallelLoop *loop) {
  Scope scope;
  scope.parent = currentScope;
  scope.loop = loop;
  currentScope = &scope;
  bool succeeded = tryCall(scope, body, closure);
  freeAllBlocks();
  currentScope = scope.parent;
  return succeeded ? Outcome() : lastFailure;
}

VmapStatus vmapRun(void (*body)(void *), void *closure) {
  return runInScope(body, closure, /*loop=*/nullptr).status;
}

void vmapOfferResults(const VmapOffer *offers) {
  currentScope->offers = offers;
}

void *vmap::runtime::findOfferedBuffer(int64_t position, size_t size) {
  const VmapOffer *offers = currentScope->offers;
  return offers && offers[position].size >= size ? offers[position].memory
                                                 : nullptr;
}

const char *vmapLastError() { return lastFailure.message; }

void vmapFail(VmapStatus status, const char *message) {
  lastFailure = {status, message};
  std::longjmp(currentScope->onFailure, 1);
}
