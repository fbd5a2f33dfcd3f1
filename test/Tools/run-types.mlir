// Every kind of element passes through .npy and the calling convention.

// REQUIRES: numpy
// RUN: rm -rf %t && %arrays save %t 'b=bool_(True)' 'i=int8(-7)' 'u=uint64([2**64 - 1])' \
// RUN:   'n=int64(5)' 'h=float16(1.5)' 'bf=uint16([0x3FC0]).view("V2")' 'c=complex64(1 + 2j)' \
// RUN:   'd=float64([[1, 2]])'
// RUN: cd %t && vmap-run %s --input=b.npy --input=i.npy --input=u.npy --input=n.npy --input=h.npy \
// RUN:   --input=bf.npy --input=c.npy --input=d.npy --output=0.npy --output=1.npy --output=2.npy \
// RUN:   --output=3.npy --output=4.npy --output=5.npy --output=6.npy --output=7.npy
// RUN: %arrays show 0.npy 1.npy 2.npy 3.npy 4.npy 5.npy 6.npy 7.npy | FileCheck %s

// CHECK: bool () False
// CHECK: int8 () -14
// CHECK: uint64 (1,) [18446744073709551615]
// CHECK: int64 () 10
// CHECK: float16 () 3.0
// CHECK: |V2 (1,) [b'@@']
// CHECK: complex64 () (-3+4j)
// CHECK: float64 (1, 2) {{\[}}[2.0, 4.0]]
func.func @f(%b: i1, %i: i8, %u: tensor<1xui64>, %n: index, %h: f16, %bf: tensor<1xbf16>,
             %c: complex<f32>, %d: tensor<?x?xf64>)
    -> (i1, i8, tensor<1xui64>, index, f16, tensor<1xbf16>, complex<f32>, tensor<?x?xf64>) {
  %0 = arith.addi %b, %b : i1
  %1 = arith.addi %i, %i : i8
  %3 = arith.addi %n, %n : index
  %4 = arith.addf %h, %h : f16
  %5 = arith.addf %bf, %bf : tensor<1xbf16>
  %6 = complex.mul %c, %c : complex<f32>
  %7 = arith.addf %d, %d : tensor<?x?xf64>
  return %0, %1, %u, %3, %4, %5, %6, %7
      : i1, i8, tensor<1xui64>, index, f16, tensor<1xbf16>, complex<f32>, tensor<?x?xf64>
}
