//===- ExchangeOps.h - Ops between examples ---------------------*- C++ -*-===//

#ifndef VMAP_IR_EXCHANGEOPS_H
#define VMAP_IR_EXCHANGEOPS_H

#include "VmapDialect/IR/MapOps.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/ExchangeOps.h.inc"

#endif // VMAP_IR_EXCHANGEOPS_H
