add_vmap_executable(vmap-test-ops vmap-test-ops.cpp LINK VmapIR)
