add_vmap_library(VmapExecution
  Array.cpp
  Compare.cpp
  Compiler.cpp
  EntryPoint.cpp
  Executable.cpp
  Npy.cpp
  OutputFiles.cpp
  Program.cpp
  Random.cpp
  Signature.cpp
  Source.cpp

  LINK
  VmapCodegen
  VmapConversion
  VmapIR
  VmapRuntime
  $<TARGET_NAME_IF_EXISTS:VmapTransforms>
  VmapPendingPasses
)

# These loop over every element of a model's weights, in a debug build too.
set_source_files_properties(Array.cpp Compare.cpp Random.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

add_vmap_library(VmapPendingPasses PendingPasses.cpp)
