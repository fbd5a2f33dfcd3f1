//===- AllAttributes.td - What the dialect's parser knows --*- tablegen -*-===//
//
// The attributes are declared apart, so that few sources depend on schedules.
//
//===----------------------------------------------------------------------===//

include "VmapDialect/IR/Attributes.td"
include "VmapDialect/IR/Schedule.td"
