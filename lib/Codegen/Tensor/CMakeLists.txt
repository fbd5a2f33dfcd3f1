target_sources(VmapCodegen PRIVATE
  Fuse.cpp
  GuardUpdates.cpp
  MergeElementwise.cpp
  Placement.cpp
  Prepare.cpp
  Specialize.cpp
)
