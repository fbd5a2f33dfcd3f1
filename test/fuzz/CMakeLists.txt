# The parsers are compiled again, with the fuzzer's coverage.
file(GLOB stablehlo ${PROJECT_SOURCE_DIR}/lib/Import/StableHLO/*.cpp)
add_executable(vmap-fuzz EXCLUDE_FROM_ALL
  vmap-fuzz.cpp
  ${stablehlo}
  ${PROJECT_SOURCE_DIR}/tools/common/Npy.cpp
  ${PROJECT_SOURCE_DIR}/lib/IR/Attributes.cpp
  ${PROJECT_SOURCE_DIR}/lib/Transforms/Mark.cpp
)
target_include_directories(vmap-fuzz PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_compile_options(vmap-fuzz PRIVATE -O1 -fno-exceptions -fsanitize=fuzzer)
target_link_options(vmap-fuzz PRIVATE -fsanitize=fuzzer -static-libsan)
target_link_libraries(vmap-fuzz PRIVATE VmapToolsCommon)
