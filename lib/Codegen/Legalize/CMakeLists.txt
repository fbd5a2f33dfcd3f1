target_sources(VmapCodegen PRIVATE
  Legalize.cpp
)
add_subdirectory(Arithmetic)
add_subdirectory(ControlFlow)
add_subdirectory(StructuredOps)
