target_sources(VmapCodegen PRIVATE
  Bufferize.cpp
  Deallocate.cpp
  ForwardTargets.cpp
  FreeEarly.cpp
  Layouts.cpp
  OverwriteInputs.cpp
  Pipeline.cpp
  PlaceResults.cpp
)
