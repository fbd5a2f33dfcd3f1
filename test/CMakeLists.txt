find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(VMAP_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
if(VMAP_BUILD_PYTHON)
  get_directory_property(VMAP_PACKAGE_PYTHON DIRECTORY ../python DEFINITION Python_EXECUTABLE)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_subdirectory(Conformance)
add_subdirectory(emulator)
if(VMAP_SANITIZE)
  add_subdirectory(fuzz)
endif()
add_subdirectory(harness)
add_subdirectory(property)
add_subdirectory(unit)

add_executable(vmap-test-capi Embedding/capi.c)
target_link_libraries(vmap-test-capi PRIVATE Vmap::CAPI MLIRCAPIFunc MLIRCAPIIR)

add_custom_target(check-vmap
  COMMAND ${VMAP_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL
)
add_dependencies(check-vmap
  vmap-compile
  vmap-opt
  vmap-run
  vmap-test-capi
  vmap-test-ops
  vmap-test-primitives
  vmap-test-property
  vmap-unit-tests
  VmapC
  VmapEmulator
  VmapPlugin
)
if(VMAP_BUILD_PYTHON)
  add_dependencies(check-vmap vmap-python)
endif()
