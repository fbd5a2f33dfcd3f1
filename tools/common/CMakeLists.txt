# Apart from the rest, since vmap-opt needs no JIT.
add_vmap_library(VmapToolsBase OutputFiles.cpp Source.cpp Tool.cpp
  LINK VmapCodegen)
target_include_directories(VmapToolsBase PUBLIC ${PROJECT_SOURCE_DIR}/tools)
set_source_files_properties(Tool.cpp PROPERTIES
  COMPILE_DEFINITIONS VMAP_VERSION="${PROJECT_VERSION}")

add_vmap_library(VmapToolsCommon Compare.cpp Npy.cpp ProgramFlags.cpp Random.cpp
  LINK VmapExecution VmapToolsBase)

# These loop over every element of a model's weights, in a debug build too.
set_source_files_properties(Compare.cpp Random.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
