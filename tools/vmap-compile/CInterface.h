//===- CInterface.h - The C function that wraps an entry point --*- C++ -*-===//

#ifndef VMAP_TOOLS_VMAP_COMPILE_CINTERFACE_H
#define VMAP_TOOLS_VMAP_COMPILE_CINTERFACE_H

#include "Execution/Compiler.h"

namespace mlir::vmap {

/// Returns `function` as a C identifier. Its prefix keeps a function called
/// `main` or `exp` from replacing the one that C has.
std::string getDefaultSymbol(StringRef function);

/// Refuses a name that C or its libraries would not let a function have.
llvm::Error checkSymbol(StringRef symbol);

/// Returns the header that declares `symbol` and `symbol`_error.
std::string getHeader(const ObjectFile &object, StringRef symbol);

/// Returns C that defines the two, to follow the header.
std::string getDefinitions(const ObjectFile &object, StringRef symbol);

} // namespace mlir::vmap

#endif // VMAP_TOOLS_VMAP_COMPILE_CINTERFACE_H
