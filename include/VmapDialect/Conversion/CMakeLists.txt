set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name VmapConversion)
add_vmap_tablegen_target(VmapConversionIncGen)
