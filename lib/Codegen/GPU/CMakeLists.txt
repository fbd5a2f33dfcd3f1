target_sources(VmapCodegen PRIVATE
  BuildGemm.cpp
  BuildKernels.cpp
  EmbedKernels.cpp
  FormKernels.cpp
  Image.cpp
  Launch.cpp
  LibraryCalls.cpp
  Threads.cpp
  WideCasts.cpp
)
