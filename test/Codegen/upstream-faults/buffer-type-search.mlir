// Upstream takes twice as long to bufferize for each loop around another, or branch after another.

// RUN: %python %S/Inputs/deep.py for 40 > %t.for.mlir
// RUN: not timeout 1 vmap-opt %t.for.mlir -o /dev/null \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops' 2>&1 | count 0

// RUN: timeout 120 vmap-run %t.for.mlir --optimize=false | FileCheck %s
// RUN: %python %S/Inputs/deep.py while 40 | timeout 120 vmap-run - --optimize=false | FileCheck %s
// RUN: %python %S/Inputs/deep.py if 40 | timeout 120 vmap-run - --optimize=false | FileCheck %s
// RUN: %python %S/Inputs/deep.py select 40 | timeout 120 vmap-run - --optimize=false | FileCheck %s
// CHECK: result 0: 2xi32 [7, 2]
