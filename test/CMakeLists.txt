find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(VMAP_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_subdirectory(harness)
add_subdirectory(property)
add_subdirectory(unit)

add_custom_target(check-vmap
  COMMAND Python3::Interpreter ${VMAP_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS vmap-compile vmap-opt vmap-run vmap-test-primitives vmap-unit-tests
  USES_TERMINAL
)
