target_sources(VmapCodegen PRIVATE
  SetTarget.cpp
  Target.cpp
)
