target_sources(VmapCodegen PRIVATE
  Columns.cpp
  Fuse.cpp
  GuardUpdates.cpp
  LookThrough.cpp
  MergeElementwise.cpp
  OuterProducts.cpp
  Placement.cpp
  Prepare.cpp
  Specialize.cpp
)
