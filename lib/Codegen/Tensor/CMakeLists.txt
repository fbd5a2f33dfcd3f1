target_sources(VmapCodegen PRIVATE
  Fuse.cpp
  GuardUpdates.cpp
  Prepare.cpp
)
