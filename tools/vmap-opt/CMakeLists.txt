add_vmap_executable(vmap-opt vmap-opt.cpp LINK VmapToolsBase)
