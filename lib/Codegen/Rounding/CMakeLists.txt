target_sources(VmapCodegen PRIVATE
  AllowContraction.cpp
  FixRounding.cpp
)
