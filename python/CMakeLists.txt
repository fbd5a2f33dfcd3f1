# The package is laid out in python/mlir_vmap of the build tree as it is in a
# wheel, with links to its sources.
set(package ${CMAKE_CURRENT_BINARY_DIR}/mlir_vmap)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${package}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${package}/lib)
file(MAKE_DIRECTORY ${package}/lib)
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} mlir_vmap/*)
foreach(entry ${entries})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${entry} ${CMAKE_CURRENT_BINARY_DIR}/${entry} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_BINARY_DIR}/lib/vmap ${package}/lib/vmap SYMBOLIC)

set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/vmap DESTINATION mlir_vmap/lib ${in_wheel})

# The C API and the tools, around one copy of LLVM that nothing else can see.
add_library(VmapBundle SHARED bundle/Upstream.cpp)
vmap_set_compile_options(VmapBundle)
set_target_properties(VmapBundle PROPERTIES DEFINE_SYMBOL "")
foreach(part VmapCAPI VmapCompile VmapOpt VmapRun)
  target_link_libraries(VmapBundle PRIVATE $<TARGET_OBJECTS:${part}> ${part})
endforeach()
target_link_options(VmapBundle PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/bundle/exports.map
  LINKER:-z,nodelete)
install(TARGETS VmapBundle LIBRARY DESTINATION mlir_vmap/lib ${in_wheel})

find_package(Python 3.11 REQUIRED
  COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
function(find_python_package variable name)
  execute_process(COMMAND ${Python_EXECUTABLE} -c "import ${name}; print(${name}.__path__[0])"
    OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} ${folder} PARENT_SCOPE)
endfunction()
find_python_package(nanobind_ROOT nanobind)
find_python_package(jaxlib_ROOT jaxlib)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(VmapNative STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN mlir_vmap
  native/Function.cpp
  native/Module.cpp
  native/Referents.cpp
  native/XlaCall.cpp
)
target_include_directories(VmapNative PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
target_include_directories(VmapNative SYSTEM PRIVATE ${jaxlib_ROOT}/include)
target_compile_options(VmapNative PRIVATE
  -Wall -Wextra -Wno-unused-parameter $<$<BOOL:${VMAP_ENABLE_WERROR}>:-Werror>)
target_link_libraries(VmapNative PRIVATE VmapBundle)
set_target_properties(VmapNative PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH $ORIGIN/lib)
install(TARGETS VmapNative LIBRARY DESTINATION mlir_vmap ${in_wheel})

add_custom_target(vmap-python DEPENDS VmapNative)
foreach(tool Compile Opt Run)
  string(TOLOWER vmap-${tool} name)
  add_vmap_launcher(bundled-${name} Vmap${tool} VmapBundle)
  set_target_properties(bundled-${name} PROPERTIES
    OUTPUT_NAME ${name} INSTALL_RPATH $ORIGIN/../lib)
  install(TARGETS bundled-${name} RUNTIME DESTINATION mlir_vmap/bin ${in_wheel})
  add_dependencies(vmap-python bundled-${name})
endforeach()
