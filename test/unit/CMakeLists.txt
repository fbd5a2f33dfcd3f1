find_package(GTest REQUIRED)

add_vmap_executable(vmap-unit-tests
  AxesOptionTest.cpp
  CompareTest.cpp
  ContractionTest.cpp
  ExecutableTest.cpp
  MemoryTest.cpp
  NpyTest.cpp
  ThreadsTest.cpp
  TransposeTest.cpp

  LINK GTest::gmock_main VmapToolsCommon
)
