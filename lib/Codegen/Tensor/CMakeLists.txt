target_sources(VmapCodegen PRIVATE
  Fuse.cpp
  Prepare.cpp
)
