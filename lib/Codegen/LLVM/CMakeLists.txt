target_sources(VmapCodegen PRIVATE
  CheckLowered.cpp
  ExpandMath.cpp
  LinkRuntime.cpp
  LowerToBranches.cpp
  LowerToCalls.cpp
  MoveAsBits.cpp
  Math/Exponential.cpp
  Math/FloatCasts.cpp
  Math/Formula.cpp
  Math/Trigonometric.cpp
  Pipeline.cpp
  SplitFunctions.cpp
)
