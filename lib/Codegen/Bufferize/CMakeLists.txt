target_sources(VmapCodegen PRIVATE
  Bufferize.cpp
  FreeEarly.cpp
  Pipeline.cpp
  PlaceResults.cpp
)
