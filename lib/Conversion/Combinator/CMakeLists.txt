target_sources(VmapConversion PRIVATE
)
