target_sources(VmapConversion PRIVATE
  Composite.cpp
  Elimination.cpp
  Householder.cpp
  Jacobi.cpp
  Routine.cpp
  Scaling.cpp
  Schur.cpp
)
