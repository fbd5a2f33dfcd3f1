//===- EntryPoint.cpp - Wraps a function to take a VmapCall ---------------===//

#include "Execution/EntryPoint.h"

#include "Call.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace mlir::vmap;

namespace {
/// The fields of a memref descriptor.
enum Field : unsigned { Allocated, Aligned, Offset, Sizes, Strides };

class EntryPointBuilder {
public:
  explicit EntryPointBuilder(llvm::Function *entry)
      : builder(llvm::BasicBlock::Create(entry->getContext(), "", entry)),
        call(entry->getArg(0)) {}

  void build(llvm::Function *callee, const Signature &signature) {
    auto *resultsType = llvm::StructType::get(
        builder.getContext(),
        llvm::map_to_vector(signature.results, [&](const Parameter &result) {
          return getStorageType(result);
        }));
    llvm::Value *results = builder.CreateAlloca(resultsType);

    SmallVector<llvm::Value *> operands;
    if (callee->arg_size() > signature.arguments.size())
      operands.push_back(results);
    llvm::Value *arguments = loadPointer(call, offsetof(VmapCall, arguments));
    llvm::Value *extents = loadPointer(call, offsetof(VmapCall, extents));
    for (auto [position, argument] : llvm::enumerate(signature.arguments)) {
      llvm::Value *data = loadPointer(arguments, position * sizeof(void *));
      llvm::Argument *formal = callee->getArg(operands.size());
      if (argument.isScalar) {
        operands.push_back(builder.CreateLoad(formal->getType(), data));
      } else {
        operands.push_back(createDescriptor(argument, data, extents));
        formal->addAttr(llvm::Attribute::NoAlias);
        formal->addAttr(llvm::Attribute::ReadOnly);
      }
      extents = builder.CreateConstGEP1_64(builder.getInt64Ty(), extents,
                                           argument.shape.size());
    }

    llvm::Value *returned = builder.CreateCall(callee, operands);
    if (!returned->getType()->isVoidTy())
      builder.CreateStore(returned, results);
    for (auto [position, result] : llvm::enumerate(signature.results))
      sendResult(position, result,
                 builder.CreateStructGEP(resultsType, results, position));
    builder.CreateRetVoid();
  }

private:
  llvm::Value *loadPointer(llvm::Value *base, size_t offset) {
    return builder.CreateLoad(
        builder.getPtrTy(),
        builder.CreateConstGEP1_64(builder.getInt8Ty(), base, offset));
  }

  /// Returns a type with the size and alignment of a descriptor or a scalar.
  llvm::Type *getStorageType(const Parameter &parameter) {
    if (parameter.isScalar) {
      unsigned parts = isa<ComplexType>(parameter.elementType) ? 2 : 1;
      unsigned bits = 8 * Array::getElementSize(parameter.elementType) / parts;
      return llvm::ArrayType::get(builder.getIntNTy(bits), parts);
    }
    auto *perAxis =
        llvm::ArrayType::get(builder.getInt64Ty(), parameter.shape.size());
    return llvm::StructType::get(builder.getPtrTy(), builder.getPtrTy(),
                                 builder.getInt64Ty(), perAxis, perAxis);
  }

  llvm::Value *getField(const Parameter &parameter, llvm::Value *descriptor,
                        Field field, unsigned axis = 0) {
    return builder.CreateConstGEP1_64(
        builder.getInt64Ty(),
        builder.CreateStructGEP(getStorageType(parameter), descriptor, field),
        axis);
  }

  llvm::Value *createDescriptor(const Parameter &argument, llvm::Value *data,
                                llvm::Value *extents) {
    llvm::Value *descriptor = builder.CreateAlloca(getStorageType(argument));
    auto store = [&](llvm::Value *value, Field field, unsigned axis = 0) {
      builder.CreateStore(value, getField(argument, descriptor, field, axis));
    };
    store(data, Allocated);
    store(data, Aligned);
    store(builder.getInt64(0), Offset);
    llvm::Value *stride = builder.getInt64(1);
    for (unsigned axis : llvm::reverse(llvm::seq(argument.shape.size()))) {
      llvm::Value *extent = builder.CreateLoad(
          builder.getInt64Ty(),
          builder.CreateConstGEP1_64(builder.getInt64Ty(), extents, axis));
      store(extent, Sizes, axis);
      store(stride, Strides, axis);
      stride = builder.CreateMul(stride, extent);
    }
    return descriptor;
  }

  void sendResult(unsigned position, const Parameter &result,
                  llvm::Value *storage) {
    llvm::Value *null = llvm::ConstantPointerNull::get(builder.getPtrTy());
    llvm::Value *data = storage, *sizes = null, *strides = null;
    if (!result.isScalar) {
      data = builder.CreateGEP(
          llvm::ArrayType::get(builder.getInt8Ty(),
                               Array::getElementSize(result.elementType)),
          loadPointer(getField(result, storage, Aligned), 0),
          builder.CreateLoad(builder.getInt64Ty(),
                             getField(result, storage, Offset)));
      sizes = getField(result, storage, Sizes);
      strides = getField(result, storage, Strides);
    }
    llvm::Type *pointer = builder.getPtrTy();
    auto *type = llvm::FunctionType::get(
        builder.getVoidTy(),
        {pointer, builder.getInt64Ty(), pointer, pointer, pointer},
        /*isVarArg=*/false);
    builder.CreateCall(
        type, loadPointer(call, offsetof(VmapCall, receive)),
        {call, builder.getInt64(position), data, sizes, strides});
  }

  llvm::IRBuilder<> builder;
  llvm::Value *call;
};
} // namespace

std::string vmap::getEntryPointName(unsigned index) {
  return "vmapEntryPoint" + std::to_string(index);
}

void vmap::addEntryPoint(llvm::Module &module, const Signature &signature,
                         unsigned index) {
  llvm::Function *callee = module.getFunction("_mlir_ciface_" + signature.name);
  assert(callee && "the CPU pipeline keeps every public function");

  llvm::LLVMContext &context = module.getContext();
  auto *type = llvm::FunctionType::get(llvm::Type::getVoidTy(context),
                                       llvm::PointerType::getUnqual(context),
                                       /*isVarArg=*/false);
  auto *entry = llvm::Function::Create(type, llvm::Function::ExternalLinkage,
                                       getEntryPointName(index), module);
  // Each library that vmap-compile writes has its own.
  entry->setVisibility(llvm::Function::HiddenVisibility);
  // Inlined here, the callee would lose its own target attributes.
  callee->addFnAttr(llvm::Attribute::NoInline);
  EntryPointBuilder(entry).build(callee, signature);
}
