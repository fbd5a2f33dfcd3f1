set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name VmapTransforms)
add_vmap_tablegen_target(VmapTransformsIncGen)
