//===- RunCall.h - A lambda as the body of vmapRun --------------*- C++ -*-===//

#ifndef VMAP_TEST_UNIT_RUNCALL_H
#define VMAP_TEST_UNIT_RUNCALL_H

#include "Runtime.h"

template <typename Call>
VmapStatus runCall(Call call) {
  return vmapRun([](void *closure) { (*static_cast<Call *>(closure))(); },
                 &call);
}

#endif // VMAP_TEST_UNIT_RUNCALL_H
