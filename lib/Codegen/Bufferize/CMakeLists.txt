target_sources(VmapCodegen PRIVATE
  Bufferize.cpp
  Deallocate.cpp
  FreeEarly.cpp
  Layouts.cpp
  Pipeline.cpp
  PlaceResults.cpp
)
