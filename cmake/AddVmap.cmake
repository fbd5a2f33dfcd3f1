# Each group has include/VmapDialect/IR/<Group>Ops.td, and one source file in
# each of lib/IR, lib/Rules/Primitives and lib/Conversion.
set(VMAP_PRIMITIVE_GROUPS
  Activation
  Arithmetic
  Combinator
  Convolution
  Factorization
  Fourier
  Gather
  Linear
  Loss
  Matrix
  Normalization
  Optimizer
  Padding
  Pooling
  Random
  Reduction
  Resample
  Scatter
  Shape
  Sparse
  Special
)

# The shared libraries link in a fraction of the time. An MLIR built without
# them has the same code in component archives.
if(VMAP_STATIC_MLIR)
  # By path, since Debian's targets for the archives bring libLLVM.so with them.
  # LLD takes what it needs of them, in any order.
  file(GLOB VMAP_MLIR_LIBRARIES ${LLVM_LIBRARY_DIR}/libMLIR*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
  list(APPEND VMAP_MLIR_LIBRARIES -l:libz.a -l:libzstd.a)
elseif(TARGET MLIR AND TARGET LLVM)
  set(VMAP_MLIR_LIBRARIES MLIR LLVM)
else()
  get_property(VMAP_MLIR_LIBRARIES GLOBAL PROPERTY MLIR_ALL_LIBS)
endif()

function(vmap_set_compile_options target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-unused-parameter -fno-exceptions
    $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
    $<$<BOOL:${VMAP_ENABLE_WERROR}>:-Werror>
    # Lets ccache reuse what was compiled against an identical header.
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  if(NOT target STREQUAL "VmapPrecompiled")
    target_precompile_headers(${target} REUSE_FROM VmapPrecompiled)
  endif()
endfunction()

# add_vmap_library(<name> <source>... [LINK <library>...])
function(add_vmap_library name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  vmap_set_compile_options(${name})
  add_dependencies(${name} VmapIncGen)
  target_link_libraries(${name} PUBLIC ${ARG_LINK} ${VMAP_MLIR_LIBRARIES})
endfunction()

# add_vmap_executable(<name> <source>... [LINK <library>...])
function(add_vmap_executable name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  vmap_set_compile_options(${name})
  # The precompiled header is built with -fPIC, which -fPIE would contradict.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${name} PRIVATE -fPIC)
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
endfunction()

# add_vmap_launcher(<name> <tool> <library>)
# An executable that calls the `main` of a tool such as VmapRun in `library`.
function(add_vmap_launcher name tool library)
  add_executable(${name} ${PROJECT_SOURCE_DIR}/tools/main.c)
  string(REGEX REPLACE "^V(.*)" "v\\1Main" main ${tool})
  target_compile_definitions(${name} PRIVATE VMAP_TOOL_MAIN=${main})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

# add_vmap_tool(<name> <library> <source>... [LINK <library>...])
function(add_vmap_tool name library)
  add_vmap_library(${library} ${ARGN})
  add_vmap_launcher(${name} ${library} ${library})
endfunction()

# Declares the target that runs the mlir_tablegen() calls before it.
macro(add_vmap_tablegen_target name)
  add_public_tablegen_target(${name})
  add_dependencies(VmapIncGen ${name})
  set(TABLEGEN_OUTPUT)
endmacro()
