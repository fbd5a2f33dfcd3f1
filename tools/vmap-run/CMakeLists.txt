add_vmap_tool(vmap-run VmapRun vmap-run.cpp LINK VmapToolsCommon)
