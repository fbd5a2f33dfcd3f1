// RUN: vmap-opt %s --vmap-codegen-set-target=cpu=x86-64-v3 | FileCheck %s --check-prefix=V3
// V3: module attributes {dlti.target_system_spec = {{.*}}"CPU" = {{.*}}"L2_cache_size_in_bytes" = 262144
// V3-SAME: llvm.data_layout = "e-m:e-
// V3-SAME: chip = "x86-64-v3", features = <["+avx", "+avx2", "+bmi",
// V3: llvm.func @declared(){{$}}
// V3: llvm.func @defined() attributes {target_cpu = "x86-64-v3", target_features = #llvm.target_features<["+avx", "+avx2",

// A second run changes nothing, on any machine.
// RUN: vmap-opt %s --vmap-codegen-set-target=cpu=x86-64-v3 > %t
// RUN: env VMAP_VECTOR_BITS=128 vmap-opt %t --vmap-codegen-set-target | diff %t -

// RUN: env VMAP_VECTOR_BITS=256 vmap-opt %s --vmap-codegen-set-target=cpu=x86-64-v4 \
// RUN:   | FileCheck %s --check-prefix=NARROW --implicit-check-not=+avx512
// NARROW: target_cpu = "x86-64-v4", {{.*}}"+avx2", "-avx512bw",

// Code that drives a GPU needs nothing of the processor.
// RUN: vmap-opt %s --vmap-codegen-set-target=chip=sm_90 | FileCheck %s --check-prefix=GPU
// GPU: "GPU" = #dlti.target_device_spec<"chip" = "sm_90">{{.*}} chip = "x86-64", features = <[]>

// RUN: vmap-opt %s --vmap-codegen-set-target > %t.host
// RUN: vmap-opt %s --vmap-codegen-set-target=cpu=native | diff %t.host -

// RUN: not vmap-opt %s --vmap-codegen-set-target=cpu=zen9 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: LLVM has no x86_64 processor 'zen9'; `llc -mcpu=help` lists them
// RUN: not vmap-opt %s --vmap-codegen-set-target=cpu=pentium4 2>&1 | FileCheck %s --check-prefix=OLD
// OLD: error: the processor 'pentium4' cannot run 64-bit code
// RUN: not vmap-opt %t --vmap-codegen-set-target=cpu=znver4 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: error: the module is for the processor 'x86-64-v3', so it cannot be for 'znver4'

llvm.func @declared()
llvm.func @defined() {
  llvm.return
}
