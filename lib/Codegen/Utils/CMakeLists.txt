target_sources(VmapCodegen PRIVATE
  Buffers.cpp
  Combiners.cpp
  Lanes.cpp
  Loops.cpp
  RuntimeCalls.cpp
  UnevenLoop.cpp
)
