target_sources(VmapCodegen PRIVATE
  CostModel.cpp
  SetTarget.cpp
  Target.cpp
)
