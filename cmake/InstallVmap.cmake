# The libraries that other projects link, as Vmap::IR and so on. The names are
# the same through find_package and through add_subdirectory.
foreach(name Analysis CAPI Codegen Conversion Execution Import IR Rules Transforms)
  set(target Vmap${name})
  add_library(Vmap::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} INTERFACE cxx_std_17)
  install(TARGETS ${target} EXPORT VmapTargets)
endforeach()

# Every library depends on VmapIR, and through it gives its users the headers.
target_include_directories(VmapIR INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(VmapIR SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include;${MLIR_INCLUDE_DIRS};${LLVM_INCLUDE_DIRS}>")

# Its users need MLIR's C headers and ours, and no C++.
add_library(Vmap::C ALIAS VmapC)
set_target_properties(VmapC PROPERTIES EXPORT_NAME C)
target_include_directories(VmapC INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${MLIR_INCLUDE_DIRS}>"
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(TARGETS VmapC EXPORT VmapTargets)

install(TARGETS vmap-compile vmap-opt vmap-run)
install(TARGETS VmapPlugin DESTINATION ${CMAKE_INSTALL_LIBDIR})
# vmap-compile looks for these in ../lib/vmap, whatever the system's own layout.
add_library(Vmap::Runtime ALIAS VmapRuntime)
set_target_properties(VmapRuntime PROPERTIES EXPORT_NAME Runtime
  INTERFACE_INCLUDE_DIRECTORIES $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime>)
install(TARGETS VmapRuntime EXPORT VmapTargets DESTINATION lib/vmap)
install(FILES runtime/Buffers.h DESTINATION lib/vmap)

install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/
  TYPE INCLUDE
  FILES_MATCHING PATTERN *.h PATTERN *.h.inc PATTERN *.td
  PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/vmap)

include(CMakePackageConfigHelpers)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Vmap)
configure_file(cmake/VmapConfig.cmake.in cmake/VmapConfig.cmake @ONLY)
write_basic_package_version_file(cmake/VmapConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(EXPORT VmapTargets NAMESPACE Vmap:: DESTINATION ${package})
install(FILES
  ${PROJECT_BINARY_DIR}/cmake/VmapConfig.cmake
  ${PROJECT_BINARY_DIR}/cmake/VmapConfigVersion.cmake
  DESTINATION ${package})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME mlir-vmap)
  set(CPACK_PACKAGE_CONTACT "The vmap developers")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
    "Batches MLIR functions that are written for one example")
  set(CPACK_PACKAGE_DESCRIPTION
    "The vmap dialect and its passes, with tools that run and compile the result.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libc6, libllvm22, libmlir-22, libstdc++6")
  # For vmap-compile, and for the headers.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "gcc | c-compiler, libc6-dev, libmlir-22-dev, llvm-22-dev, mlir-22-tools")
  include(CPack)
endif()
