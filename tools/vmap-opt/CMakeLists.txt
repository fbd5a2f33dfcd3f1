add_vmap_tool(vmap-opt VmapOpt vmap-opt.cpp LINK VmapToolsBase)
