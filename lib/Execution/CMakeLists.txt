add_vmap_library(VmapExecution
  Array.cpp
  Compiler.cpp
  Emit.cpp
  EntryPoint.cpp
  Executable.cpp
  Plumbing.cpp
  Program.cpp
  Ranks.cpp
  SelectorInput.cpp
  Signature.cpp

  LINK
  VmapCodegen
  VmapConversion
  VmapIR
  VmapRuntime
  VmapTransforms
)

# It loops over every element of a model's weights, in a debug build too.
set_source_files_properties(Array.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
