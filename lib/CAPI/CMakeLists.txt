add_vmap_library(VmapCAPI Function.cpp Vmap.cpp
  LINK VmapConversion VmapExecution VmapTransforms)

# The same as one shared library, for plain C and for other languages.
add_library(VmapC SHARED $<TARGET_OBJECTS:VmapCAPI>)
target_link_libraries(VmapC PRIVATE VmapCAPI)
target_link_options(VmapC PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  # MLIR's registry of passes, and the runtime's memory, outlive an unloading.
  LINKER:-z,nodelete)
set_target_properties(VmapC PROPERTIES
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
