add_vmap_tool(vmap-compile VmapCompile
  CInterface.cpp
  Link.cpp
  vmap-compile.cpp

  LINK VmapToolsCommon
)

# The tool finds these beside itself, in the build tree and once installed.
set(resources ${PROJECT_BINARY_DIR}/lib/vmap)
set_target_properties(VmapRuntime PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${resources})
configure_file(${PROJECT_SOURCE_DIR}/runtime/Buffers.h ${resources}/Buffers.h COPYONLY)
