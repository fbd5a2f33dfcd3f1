// RUN: vmap-opt %s --vmap-codegen-move-as-bits | FileCheck %s

// CHECK-LABEL: @moves
// CHECK-NOT: bf16
// CHECK: llvm.select {{.*}} vector<8xi16>
// CHECK-NOT: bf16
// CHECK: llvm.return
llvm.func @moves(%p: !llvm.ptr, %q: !llvm.ptr, %takes: vector<8xi1>) {
  %a = llvm.load %p : !llvm.ptr -> vector<8xbf16>
  %b = llvm.load %q : !llvm.ptr -> vector<8xbf16>
  %chosen = llvm.select %takes, %a, %b : vector<8xi1>, vector<8xbf16>
  llvm.br ^next(%chosen : vector<8xbf16>)
^next(%carried: vector<8xbf16>):
  llvm.store %carried, %p : vector<8xbf16>, !llvm.ptr
  llvm.return
}

llvm.func @external(bf16) -> bf16

// CHECK-LABEL: @keeps_signatures(
// CHECK-SAME: %[[X:.*]]: bf16, %{{.*}}) -> bf16
// CHECK: %[[BITS:.*]] = llvm.bitcast %[[X]] : bf16 to i16
// CHECK: %[[FLOAT:.*]] = llvm.bitcast %[[BITS]] : i16 to bf16
// CHECK: llvm.call @external(%[[FLOAT]]) : (bf16) -> bf16
// CHECK: llvm.select {{.*}} : i1, i16
// CHECK: llvm.return {{.*}} : bf16
llvm.func @keeps_signatures(%x: bf16, %takes: i1) -> bf16 {
  %y = llvm.call @external(%x) : (bf16) -> bf16
  %chosen = llvm.select %takes, %x, %y : i1, bf16
  llvm.return %chosen : bf16
}
