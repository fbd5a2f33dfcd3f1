target_sources(VmapCodegen PRIVATE
  CheckLowered.cpp
  ExpandMath.cpp
  LinkRuntime.cpp
  LowerToCalls.cpp
  Pipeline.cpp
)
