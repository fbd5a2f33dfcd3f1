target_sources(VmapCodegen PRIVATE
  Apply.cpp
  Cut.cpp
  Few.cpp
  PlanChunks.cpp
  PlanScalarLoop.cpp
  ReadyMaps.cpp
  ScatterSums.cpp
  Select.cpp
  SelectProducts.cpp
  Split.cpp
  Strategy.cpp
  Tasks.cpp
  WeighLanes.cpp
  Work.cpp

  Strategies/Chunks.cpp
  Strategies/Examples.cpp
  Strategies/Groups.cpp
  Strategies/Lanes.cpp
  Strategies/Parts.cpp
  Strategies/Rounds.cpp
  Strategies/Threads.cpp
)
