# Apart from the rest, since vmap-opt needs no JIT.
add_vmap_library(VmapFiles OutputFiles.cpp Source.cpp)

add_vmap_library(VmapExecution
  Array.cpp
  Compare.cpp
  Compiler.cpp
  EntryPoint.cpp
  Executable.cpp
  Npy.cpp
  Program.cpp
  Random.cpp
  Signature.cpp

  LINK
  VmapCodegen
  VmapConversion
  VmapFiles
  VmapIR
  VmapRuntime
  VmapTransforms
)

# These loop over every element of a model's weights, in a debug build too.
set_source_files_properties(Array.cpp Compare.cpp Random.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
