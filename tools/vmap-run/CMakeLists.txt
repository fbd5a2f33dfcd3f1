add_vmap_tool(vmap-run VmapRun
  Arguments.cpp
  Ranks.cpp
  Results.cpp
  vmap-run.cpp

  LINK VmapToolsCommon
)
