target_sources(VmapCodegen PRIVATE
  CarryWork.cpp
  ChannelsLast.cpp
  Columns.cpp
  Fuse.cpp
  GuardUpdates.cpp
  LookThrough.cpp
  MergeElementwise.cpp
  OuterProducts.cpp
  Overwritten.cpp
  Placement.cpp
  Prepare.cpp
  Searches.cpp
  SinkLoops.cpp
  Specialize.cpp
)
