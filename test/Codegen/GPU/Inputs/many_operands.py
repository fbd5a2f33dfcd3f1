"""Prints a function whose one kernel reads more arrays than its parameters have room for."""

COUNT = 220
types = [("f32", "f64", "f16")[i % 3] for i in range(COUNT)]
arguments = ", ".join(f"%x{i}: tensor<?x{type}>" for i, type in enumerate(types))
print(f"func.func @sum({arguments}) -> tensor<?xf32> {{")
print("  %c0 = arith.constant 0 : index")
print("  %size = tensor.dim %x0, %c0 : tensor<?xf32>")
print("  %y = tensor.generate %size {")
print("  ^bb0(%i: index):")
print("    %sum0 = arith.constant 0.0 : f32")
for i, type in enumerate(types):
    cast = {"f32": "bitcast", "f64": "truncf", "f16": "extf"}[type]
    print(f"    %e{i} = tensor.extract %x{i}[%i] : tensor<?x{type}>")
    print(f"    %f{i} = arith.{cast} %e{i} : {type} to f32")
    print(f"    %sum{i + 1} = arith.subf %f{i}, %sum{i} : f32")
print(f"    tensor.yield %sum{COUNT} : f32")
print("  } : tensor<?xf32>")
print("  return %y : tensor<?xf32>")
print("}")
