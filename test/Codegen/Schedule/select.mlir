// One case for each choice.

// DEFINE: %{select} = --vmap-codegen-split --vmap-codegen-select
// RUN: vmap-opt %s --vmap-codegen-set-target=cpu=x86-64-v4 %{select} | FileCheck %s --check-prefixes=CHECK,WIDE
// RUN: vmap-opt %s --vmap-codegen-set-target=cpu=x86-64-v3 %{select} | FileCheck %s --check-prefixes=CHECK,NARROW
// RUN: vmap-opt %s --vmap-codegen-set-target=chip=sm_90 %{select} | FileCheck %s --check-prefix=GPU

// Nothing changes but the attribute, and a second run changes nothing.
// RUN: vmap-opt %s --vmap-codegen-split > %t.split
// RUN: vmap-opt %s %{select} > %t.selected
// RUN: sed -E 's/(, )?vmap.schedule = [^}]*//; s/ attributes \{\}//' %t.selected | diff %t.split -
// RUN: vmap-opt %t.selected --vmap-codegen-select | diff %t.selected -

// The results are right with each width of vector, and with a remainder of every kind.
// RUN: %run_each %s --dynamic-extent=203
// RUN: env VMAP_VECTOR_BITS=256 %run_each %s --dynamic-extent=203
// RUN: env VMAP_VECTOR_BITS=128 %run_each %s --dynamic-extent=3

// RUN: vmap-opt %s --vmap-codegen-split --vmap-codegen-select=prefer=chunks | FileCheck %s --check-prefix=PREFER
// RUN: not vmap-opt %s --vmap-codegen-select=prefer=magic 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: there is no strategy 'magic' to prefer

// CHECK-LABEL: @small_loop
// WIDE: #vmap.schedule<lanes, size = 2016, width = 32, {{.*}} patience =
// NARROW: #vmap.schedule<lanes, size = 2016, width = 32,
// GPU-LABEL: @small_loop
// GPU: #vmap.schedule<threads, size = 1,
// PREFER-LABEL: @small_loop
// PREFER: #vmap.schedule<chunks,
func.func @small_loop(%x: tensor<2xf32>) -> tensor<2xf32> attributes {vmap.in_axes = #vmap.axes<0>} {
  %c0 = arith.constant 0 : index
  %limit = arith.constant 5.0 : f32
  %step = arith.constant dense<0.25> : tensor<2xf32>
  %y = scf.while (%v = %x) : (tensor<2xf32>) -> tensor<2xf32> {
    %first = tensor.extract %v[%c0] : tensor<2xf32>
    %goes_on = arith.cmpf olt, %first, %limit : f32
    scf.condition(%goes_on) %v : tensor<2xf32>
  } do {
  ^bb0(%v: tensor<2xf32>):
    %wave = math.sin %v : tensor<2xf32>
    %rise = math.absf %wave : tensor<2xf32>
    %more = arith.addf %rise, %step : tensor<2xf32>
    %next = arith.addf %v, %more : tensor<2xf32>
    scf.yield %next : tensor<2xf32>
  }
  return %y : tensor<2xf32>
}

// A loop over the elements of a long row keeps it in scratch memory.
// CHECK-LABEL: @scan
// CHECK: #vmap.schedule<lanes, {{.*}}large = 65536, {{.*}}staged_inputs = [0], staged_results = [0], few = {{[0-9]+}}>
func.func @scan(%x: tensor<100xf32>) -> tensor<100xf32> attributes {vmap.in_axes = #vmap.axes<0>} {
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %y = scf.for %i = %c1 to %c100 step %c1 iter_args(%v = %x) -> tensor<100xf32> {
    %before = arith.subi %i, %c1 : index
    %a = tensor.extract %v[%before] : tensor<100xf32>
    %b = tensor.extract %x[%i] : tensor<100xf32>
    %most = arith.maximumf %a, %b : f32
    %next = tensor.insert %most into %v[%i] : tensor<100xf32>
    scf.yield %next : tensor<100xf32>
  }
  return %y : tensor<100xf32>
}

// A chunk fits the cache, and the map keeps its primitives.
// CHECK-LABEL: @rows
// WIDE: #vmap.schedule<chunks, size = 1092, grain = 40>
// NARROW: #vmap.schedule<chunks, size = 273, grain = 40>
// CHECK: vmap.softmax
// GPU-LABEL: @rows
// GPU: #vmap.schedule<threads,
func.func @rows(%x: tensor<40xf32>) -> tensor<40xf32> attributes {vmap.axis_size = 4096} {
  %y = vmap.softmax %x : (tensor<40xf32>) -> tensor<40xf32>
  return %y : tensor<40xf32>
}

// Several passes over a long row gain nothing from a batch.
// CHECK-LABEL: @long_rows
// WIDE: #vmap.schedule<examples, size = 43, grain = 2>
// NARROW: #vmap.schedule<examples, size = 10, grain = 2>
// CHECK: vmap.softmax
// GPU-LABEL: @long_rows
// GPU: #vmap.schedule<whole>
func.func @long_rows(%x: tensor<1000xf32>) -> tensor<1000xf32> attributes {vmap.axis_size = 4096} {
  %y = vmap.softmax %x : (tensor<1000xf32>) -> tensor<1000xf32>
  return %y : tensor<1000xf32>
}

// The plan orders this sum, so it is the same for every machine.
// CHECK-LABEL: @summed_rows
// CHECK: #vmap.schedule<chunks, size = 64, blocks = 256, grain = 127, few = 253>
func.func @summed_rows(%x: tensor<1000xf32>) -> tensor<1000xf32>
    attributes {vmap.in_axes = #vmap.axes<0>, vmap.out_axes = #vmap.axes<none>} {
  %y = math.exp %x : tensor<1000xf32>
  %sum = vmap.batch_reduce sum %y : tensor<1000xf32>
  return %sum : tensor<1000xf32>
}

// Long rows that would wait for each other.
// CHECK-LABEL: @divergent_rows
// CHECK: #vmap.schedule<examples,
func.func @divergent_rows(%x: tensor<500xf32>, %n: index) -> tensor<500xf32>
    attributes {vmap.in_axes = #vmap.axes<0>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%v = %x) -> tensor<500xf32> {
    %next = math.tanh %v : tensor<500xf32>
    scf.yield %next : tensor<500xf32>
  }
  return %y : tensor<500xf32>
}

// A map in a function that another map calls waits for that one.
// CHECK-LABEL: @called
// CHECK-NOT: vmap.schedule
func.func private @called(%xs: tensor<5xf32>) -> tensor<5xf32> attributes {no_inline} {
  %ys = vmap.map(%xs) in_axes <0> out_axes <0> : (tensor<5xf32>) -> tensor<5xf32> {
  ^bb0(%x: f32):
    %y = math.sin %x : f32
    vmap.yield %y : f32
  }
  return %ys : tensor<5xf32>
}

// CHECK-LABEL: @caller
// CHECK: #vmap.schedule<chunks,
func.func @caller(%xs: tensor<5xf32>) -> tensor<5xf32> attributes {vmap.in_axes = #vmap.axes<0>} {
  %ys = call @called(%xs) : (tensor<5xf32>) -> tensor<5xf32>
  return %ys : tensor<5xf32>
}

// An example skips one of two long formulas.
// CHECK-LABEL: @costly_branch
// CHECK: #vmap.schedule<examples
func.func @costly_branch(%x: tensor<16xf32>, %is_up: i1) -> tensor<16xf32> attributes {vmap.in_axes = #vmap.axes<0, 0>} {
  %y = scf.if %is_up -> tensor<16xf32> {
    %up = math.exp %x : tensor<16xf32>
    scf.yield %up : tensor<16xf32>
  } else {
    %down = math.log %x : tensor<16xf32>
    scf.yield %down : tensor<16xf32>
  }
  return %y : tensor<16xf32>
}

// Here the batch gains more from sharing its weights.
// CHECK-LABEL: @branch_after_layer
// CHECK: #vmap.schedule<chunks
func.func @branch_after_layer(%x: tensor<256xf32>, %w: tensor<256x64xf32>, %is_up: i1) -> tensor<64xf32>
    attributes {vmap.in_axes = #vmap.axes<0, none, 0>} {
  %z = vmap.matmul %x, %w : (tensor<256xf32>, tensor<256x64xf32>) -> tensor<64xf32>
  %y = scf.if %is_up -> tensor<64xf32> {
    %up = math.exp %z : tensor<64xf32>
    scf.yield %up : tensor<64xf32>
  } else {
    scf.yield %z : tensor<64xf32>
  }
  return %y : tensor<64xf32>
}
