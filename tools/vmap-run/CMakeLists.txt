add_vmap_executable(vmap-run vmap-run.cpp LINK VmapToolsCommon)
