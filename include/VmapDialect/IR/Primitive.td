//===- Primitive.td - What all primitives have in common ---*- tablegen -*-===//

#ifndef VMAP_IR_PRIMITIVE_TD
#define VMAP_IR_PRIMITIVE_TD

include "VmapDialect/IR/Dialect.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Vmap_PrimitiveOpInterface : OpInterface<"PrimitiveOpInterface"> {
  let cppNamespace = "::mlir::vmap";
  let description = [{
    An op on ranked tensors that may carry batch axes. It describes the shapes
    of one example; its verifier, its result types and its run-time checks all
    follow from that description.
  }];
  let methods = [
    InterfaceMethod<
      "Checks the operands of one example and adds its results to `infer`.",
      "::llvm::LogicalResult", "inferExampleShapes",
      (ins "::mlir::vmap::ShapeInference &":$infer), [{
        return ConcreteOp::inferShapes(
            infer, typename ConcreteOp::Shapes(infer.getOperands(), $_op));
      }]>
  ];
  let verify = [{ return detail::verifyPrimitive($_op); }];
}

// A primitive defines one function in C++:
//
//   LogicalResult FooOp::inferShapes(ShapeInference &infer, Shapes op);
//
// `op` has the accessors of the op, with a SymbolicTensor for each operand.
// ODS constrains element types only, since batch axes change the ranks.
class Vmap_Primitive<string mnemonic, list<Trait> traits = []>
    : Vmap_Op<mnemonic, [NoMemoryEffect] # traits # [
        Vmap_PrimitiveOpInterface,
        DeclareOpInterfaceMethods<InferTypeOpInterface>,
        DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface,
                                  ["reifyResultShapes"]>]> {
  // The body of inferShapes, for a class of ops that share it.
  code inferShapesBody = "";
  // Further members of the op's class.
  code extraMembers = "";

  let assemblyFormat =
      "operands attr-dict `:` functional-type(operands, results)";
  let extraClassDeclaration = [{
    using Shapes = GenericAdaptor<::llvm::ArrayRef<SymbolicTensor>>;
    static ::llvm::LogicalResult inferShapes(ShapeInference &infer, Shapes op);
    static bool isCompatibleReturnTypes(::mlir::TypeRange inferred,
                                        ::mlir::TypeRange actual) {
      return detail::areCompatibleResultTypes(inferred, actual);
    }
  }] # extraMembers;
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(
        ::mlir::MLIRContext *context, std::optional<::mlir::Location> location,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes,
        ::mlir::OpaqueProperties properties, ::mlir::RegionRange regions,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      return detail::inferPrimitiveTypes(
          context, location, getOperationName(), operands, attributes,
          [&](ShapeInference &infer) {
            return inferShapes(infer,
                               Shapes(infer.getOperands(),
                                      Adaptor(operands, attributes, properties,
                                              regions)));
          },
          types);
    }
    ::llvm::LogicalResult $cppClass::reifyResultShapes(
        ::mlir::OpBuilder &builder, ::mlir::ReifiedRankedShapedTypeDims &dims) {
      return detail::reifyPrimitiveShapes(*this, builder, dims);
    }
  }] # !if(!empty(inferShapesBody), "", [{
    ::llvm::LogicalResult $cppClass::inferShapes(ShapeInference &infer,
                                                 Shapes op) {
  }] # inferShapesBody # "}");
}

// A primitive whose operands broadcast against each other as in NumPy, and
// whose results have the broadcast shape and the operands' element type.
class Vmap_ElementwisePrimitive<string mnemonic, list<Trait> traits = []>
    : Vmap_Primitive<mnemonic, [SameOperandsElementType] # traits> {
  let inferShapesBody = "return infer.addElementwiseResult();";
}

def Vmap_Float : AnyTypeOf<[F16, BF16, F32, F64], "f16, bf16, f32 or f64">;
def Vmap_Integer : AnyTypeOf<[I8, I16, I32, I64], "i8, i16, i32 or i64">;
def Vmap_Complex : AnyTypeOf<[Complex<F32>, Complex<F64>],
                             "complex<f32> or complex<f64>">;

def Vmap_ComplexTensor : RankedTensorOf<[Vmap_Complex]>;
def Vmap_FloatTensor : RankedTensorOf<[Vmap_Float]>;
def Vmap_InexactTensor : RankedTensorOf<[Vmap_Float, Vmap_Complex]>;
def Vmap_IntegerTensor : RankedTensorOf<[Vmap_Integer]>;
def Vmap_BoolTensor : RankedTensorOf<[I1]>;
def Vmap_NumberTensor : RankedTensorOf<[Vmap_Float, Vmap_Integer]>;
def Vmap_IndexTensor : RankedTensorOf<[Vmap_Integer, Index]>;
def Vmap_Tensor : RankedTensorOf<[Vmap_Float, Vmap_Integer, I1]>;

// Unlike ODS's own, these attributes read as int64_t and double.
def Vmap_IntAttr : SignlessIntegerAttrBase<I64, "64-bit integer attribute"> {
  let returnType = "int64_t";
  let convertFromStorage = "$_self.getInt()";
}
def Vmap_RealAttr : FloatAttrBase<F64, "64-bit float attribute"> {
  let returnType = "double";
  let convertFromStorage = "$_self.getValueAsDouble()";
}

// Attributes that may be left out.
class Vmap_Int<string value> : DefaultValuedOptionalAttr<Vmap_IntAttr, value>;
class Vmap_Real<string value> : DefaultValuedOptionalAttr<Vmap_RealAttr, value>;
class Vmap_Flag<string value> : DefaultValuedOptionalAttr<BoolAttr, value>;

// An attribute that is one of a few strings, as in `pad_mode = "same"`, and the
// first of them if it is left out.
class Vmap_Choice<list<string> choices> : DefaultValuedOptionalAttr<
    StringBasedAttr<
        And<[StrAttr.predicate, Or<!foreach(choice, choices,
            CPred<"::llvm::cast<::mlir::StringAttr>($_self) == \"" # choice #
                  "\"">)>]>,
        "one of " # !interleave(choices, ", ")>,
    "\"" # !head(choices) # "\"">;

#endif // VMAP_IR_PRIMITIVE_TD
