add_vmap_library(VmapExecution
  Array.cpp
  Compiler.cpp
  Emit.cpp
  EntryPoint.cpp
  Executable.cpp
  InstructionOrder.cpp
  Partition.cpp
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

# The layout of the classes that it uses depends on whether LLVM has assertions.
set_source_files_properties(InstructionOrder.cpp PROPERTIES
  COMPILE_OPTIONS "$<IF:$<BOOL:${LLVM_ENABLE_ASSERTIONS}>,-UNDEBUG,-DNDEBUG>"
  SKIP_PRECOMPILE_HEADERS ON)
