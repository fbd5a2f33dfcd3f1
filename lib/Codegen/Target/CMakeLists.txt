target_sources(VmapCodegen PRIVATE
  Host.cpp
)
