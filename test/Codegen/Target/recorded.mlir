// A module may name its own target.

// RUN: vmap-opt %s --vmap-codegen-set-target --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: "L1_cache_size_in_bytes" = 100 : i64, "L2_cache_size_in_bytes" = 1000 : i64
// CHECK-SAME: chip = "haswell", features = <["+avx", "-avx2", "+bmi",
module attributes {
  llvm.target = #llvm.target<triple = "x86_64-linux-gnu", chip = "haswell", features = <["-avx2"]>>,
  dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<
    "L1_cache_size_in_bytes" = 100, "L2_cache_size_in_bytes" = 1000>>} {}

// -----

// CHECK: "L2_cache_size_in_bytes" = 1048576
// CHECK-SAME: chip = "znver4", features = <[{{.*}}"+avx512vnni"
module attributes {llvm.target = #llvm.target<triple = "x86_64", chip = "znver4">} {}

// -----

// expected-error @below {{the module is for aarch64-linux-gnu, but code can only be generated for x86_64}}
module attributes {llvm.target = #llvm.target<triple = "aarch64-linux-gnu", chip = "generic">} {}

// -----

// expected-error @below {{LLVM has no feature 'sve'}}
module attributes {llvm.target = #llvm.target<triple = "x86_64", chip = "x86-64", features = <["+sve"]>>} {}

// -----

// expected-error @below {{L2_cache_size_in_bytes must be a positive integer, but is 0 : i64}}
module attributes {dlti.target_system_spec = #dlti.target_system_spec<
  "CPU" = #dlti.target_device_spec<"L2_cache_size_in_bytes" = 0>>} {}
