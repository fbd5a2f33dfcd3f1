target_sources(VmapConversion PRIVATE
  Comparator.cpp
  Elements.cpp
  Sorter.cpp
  WindowAccess.cpp
)
