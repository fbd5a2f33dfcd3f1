set(LLVM_TARGET_DEFINITIONS Dialect.td)
mlir_tablegen(Dialect.h.inc -gen-dialect-decls)
mlir_tablegen(Dialect.cpp.inc -gen-dialect-defs)

set(LLVM_TARGET_DEFINITIONS Attributes.td)
mlir_tablegen(Attributes.h.inc -gen-attrdef-decls)

set(LLVM_TARGET_DEFINITIONS AllAttributes.td)
mlir_tablegen(Attributes.cpp.inc -gen-attrdef-defs)

set(LLVM_TARGET_DEFINITIONS Primitive.td)
mlir_tablegen(Primitive.h.inc -gen-op-interface-decls)
mlir_tablegen(Primitive.cpp.inc -gen-op-interface-defs)

set(LLVM_TARGET_DEFINITIONS MapOps.td)
mlir_tablegen(MapEnums.h.inc -gen-enum-decls)
mlir_tablegen(MapEnums.cpp.inc -gen-enum-defs)

set(LLVM_TARGET_DEFINITIONS Schedule.td)
mlir_tablegen(ScheduleEnums.h.inc -gen-enum-decls)
mlir_tablegen(ScheduleEnums.cpp.inc -gen-enum-defs)
mlir_tablegen(ScheduleAttributes.h.inc -gen-attrdef-decls)
mlir_tablegen(Schedule.h.inc -gen-op-decls)
mlir_tablegen(Schedule.cpp.inc -gen-op-defs)

# These build on MapOps.td, whose own ops are generated below.
set(LLVM_TARGET_DEFINITIONS ExchangeOps.td)
set(exchanges "-op-include-regex='all_|own_row|receive|reduce_scatter'")
mlir_tablegen(ExchangeOps.h.inc -gen-op-decls ${exchanges})
mlir_tablegen(ExchangeOps.cpp.inc -gen-op-defs ${exchanges})

# Each group is generated apart, so that a change to one rebuilds only its own
# sources.
foreach(group Map ${VMAP_PRIMITIVE_GROUPS})
  set(LLVM_TARGET_DEFINITIONS ${group}Ops.td)
  mlir_tablegen(${group}Ops.h.inc -gen-op-decls)
  mlir_tablegen(${group}Ops.cpp.inc -gen-op-defs)
endforeach()
add_vmap_tablegen_target(VmapIRIncGen)
