target_sources(VmapCodegen PRIVATE
  ExpandMath.cpp
  LinkRuntime.cpp
  LowerToCalls.cpp
)
