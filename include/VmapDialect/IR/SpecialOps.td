//===- SpecialOps.td - Special functions -------------------*- tablegen -*-===//

#ifndef VMAP_IR_SPECIALOPS_TD
#define VMAP_IR_SPECIALOPS_TD

include "VmapDialect/IR/Primitive.td"

class Vmap_SpecialFunction<string mnemonic>
    : Vmap_ElementwisePrimitive<mnemonic> {
  let arguments = (ins Vmap_FloatTensor:$input);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_ErfinvOp : Vmap_SpecialFunction<"erfinv"> {
  let summary = "Inverse of the error function";
  let description = [{
    The `y` with `erf(y) = x`. It is infinite at -1 and 1, and NaN beyond them.

    ```mlir
    %y = vmap.erfinv %x : (tensor<8xf32>) -> tensor<8xf32>
    ```
  }];
}

//===----------------------------------------------------------------------===//
// Bessel functions
//===----------------------------------------------------------------------===//

class Vmap_BesselJ<int order> : Vmap_SpecialFunction<"bessel_j" # order> {
  let summary = "Bessel function of the first kind, of order " # order;
  let description = "`J" # order # "(x)`, which is 0 at both infinities.";
}
def Vmap_BesselJ0Op : Vmap_BesselJ<0>;
def Vmap_BesselJ1Op : Vmap_BesselJ<1>;

class Vmap_BesselY<int order> : Vmap_SpecialFunction<"bessel_y" # order> {
  let summary = "Bessel function of the second kind, of order " # order;
  let description =
      "`Y" # order # "(x)`. It is minus infinity at 0, and NaN below.";
}
def Vmap_BesselY0Op : Vmap_BesselY<0>;
def Vmap_BesselY1Op : Vmap_BesselY<1>;

class Vmap_BesselI<int order> : Vmap_SpecialFunction<"bessel_i" # order> {
  let summary =
      "Modified Bessel function of the first kind, of order " # order;
  let description = "`I" # order # "(x)`, which grows as `exp(abs(x))`.";
}
def Vmap_BesselI0Op : Vmap_BesselI<0>;
def Vmap_BesselI1Op : Vmap_BesselI<1>;

class Vmap_BesselIe<int order>
    : Vmap_SpecialFunction<"bessel_i" # order # "e"> {
  let summary = "`vmap.bessel_i" # order # "` without its exponential growth";
  let description =
      "`exp(-abs(x)) * I" # order # "(x)`, which never overflows.";
}
def Vmap_BesselI0eOp : Vmap_BesselIe<0>;
def Vmap_BesselI1eOp : Vmap_BesselIe<1>;

class Vmap_BesselK<int order> : Vmap_SpecialFunction<"bessel_k" # order> {
  let summary =
      "Modified Bessel function of the second kind, of order " # order;
  let description = "`K" # order # "(x)`. It is infinite at 0, and NaN below.";
}
def Vmap_BesselK0Op : Vmap_BesselK<0>;
def Vmap_BesselK1Op : Vmap_BesselK<1>;

class Vmap_BesselKe<int order>
    : Vmap_SpecialFunction<"bessel_k" # order # "e"> {
  let summary = "`vmap.bessel_k" # order # "` without its exponential decay";
  let description =
      "`exp(x) * K" # order # "(x)`. It is infinite at 0, and NaN below.";
}
def Vmap_BesselK0eOp : Vmap_BesselKe<0>;
def Vmap_BesselK1eOp : Vmap_BesselKe<1>;

#endif // VMAP_IR_SPECIALOPS_TD
