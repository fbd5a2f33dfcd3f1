target_sources(VmapCodegen PRIVATE
  Bufferize.cpp
  FreeEarly.cpp
  PlaceResults.cpp
)
