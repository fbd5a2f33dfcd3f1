target_sources(VmapCodegen PRIVATE
  StructuredOps.cpp
)
