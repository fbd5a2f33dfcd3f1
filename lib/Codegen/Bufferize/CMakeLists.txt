target_sources(VmapCodegen PRIVATE
  Bufferize.cpp
  FreeEarly.cpp
  Layouts.cpp
  Pipeline.cpp
  PlaceResults.cpp
)
