target_sources(VmapCodegen PRIVATE
  Buffers.cpp
  Loops.cpp
  RuntimeCalls.cpp
)
