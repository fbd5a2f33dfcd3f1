// RUN: vmap-opt %s --split-input-file --verify-diagnostics --vmap-gpu-form-kernels | FileCheck %s

// The host waits for an element that it needs.
// CHECK-LABEL: func.func @read
// CHECK-NOT: gpu.launch
// CHECK: llvm.call @vmapCudaRead
func.func @read(%x: memref<8xf32>, %i: index) -> f32 {
  %y = memref.load %x[%i] : memref<8xf32>
  return %y : f32
}

// One thread writes one.
// CHECK-LABEL: func.func @write
// CHECK: gpu.launch
// CHECK: memref.store
// CHECK: gpu.terminator
func.func @write(%x: memref<8xf32>, %i: index, %value: f32) {
  memref.store %value, %x[%i] : memref<8xf32>
  return
}

// CHECK-LABEL: func.func @shape_stays_on_host
// CHECK: memref.alloca
// CHECK-NOT: {{gpu.launch|vmapCudaRead|memref.dealloc}}
// CHECK: return
func.func @shape_stays_on_host(%i: index) -> index {
  %shape = memref.alloc() : memref<2xindex>
  memref.store %i, %shape[%i] : memref<2xindex>
  %y = memref.load %shape[%i] : memref<2xindex>
  memref.dealloc %shape : memref<2xindex>
  return %y : index
}

// A thread cannot allocate. Its small buffers are private, and the host reserves the others.
// CHECK-LABEL: func.func @buffers_of_threads
// CHECK: %[[PARTS:.*]] = memref.alloc({{.*}}) : memref<?x?xi8>
// CHECK: %[[BYTES:.*]] = memref.collapse_shape %[[PARTS]]
// CHECK: gpu.launch
// CHECK: memref.alloca() : memref<4xf32>
// CHECK: memref.view %[[BYTES]]
// CHECK: gpu.terminator
// CHECK: memref.dealloc %[[PARTS]]
func.func @buffers_of_threads(%count: index, %size: index, %value: f32) {
  scf.forall (%i) in (%count) {
    %small = memref.alloc() : memref<4xf32>
    %large = memref.alloc(%size) : memref<?xf32>
    memref.store %value, %small[%i] : memref<4xf32>
    memref.store %value, %large[%i] : memref<?xf32>
    memref.dealloc %small : memref<4xf32>
    memref.dealloc %large : memref<?xf32>
  }
  return
}

// -----

memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 2.0]>

// The host reads its own copy of a constant, and a kernel the device's.
// CHECK-LABEL: func.func @constant
// CHECK: %[[HOST:.*]] = memref.get_global @table
// CHECK: llvm.call @vmapCudaGetGlobal
// CHECK: gpu.launch
// CHECK: gpu.terminator
// CHECK-NOT: vmapCudaRead
// CHECK: memref.load %[[HOST]]
func.func @constant(%y: memref<2xf32>, %i: index) -> f32 {
  %table = memref.get_global @table : memref<2xf32>
  linalg.exp ins(%table : memref<2xf32>) outs(%y : memref<2xf32>)
  %entry = memref.load %table[%i] : memref<2xf32>
  return %entry : f32
}

// -----

func.func private @outside(memref<8xf32>)

func.func @external(%x: memref<8xf32>) {
  // expected-error @+1 {{@outside has no body, so it cannot take or give a tensor on the GPU}}
  call @outside(%x) : (memref<8xf32>) -> ()
  return
}

// -----

func.func @clone(%x: memref<8xf32>) -> memref<8xf32> {
  // expected-error @+1 {{'bufferization.clone' op cannot run on the GPU}}
  %copy = bufferization.clone %x : memref<8xf32> to memref<8xf32>
  return %copy : memref<8xf32>
}

// -----

func.func @on_tensors(%x: tensor<8xf32>) -> tensor<8xf32> {
  // expected-error @+1 {{'linalg.exp' op in this form has no lowering to loops}}
  %y = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
