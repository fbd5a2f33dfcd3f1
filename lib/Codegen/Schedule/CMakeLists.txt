target_sources(VmapCodegen PRIVATE
  CPUSchedule.cpp
  Chunks.cpp
  GPUSchedule.cpp
  PlanScalarLoop.cpp
  Stages.cpp
)
