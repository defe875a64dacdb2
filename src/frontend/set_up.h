#pragma once

#include <clang/Frontend/CompilerInstance.h>

#include "frontend/admitted_files.h"
#include "frontend/dialect.h"

namespace cldelta::frontend {

/// The type of a file that may not exist, whose name differs between Clang's versions.
using MaybeFile = decltype(std::declval<clang::FileManager>().getOptionalFileRef(""));

/// Readies a compiler up to its source manager, and adds the prelude to its files. The compiler
/// owns `diagnostics`.
void set_up(clang::CompilerInstance& compiler, const Dialect& dialect,
            const llvm::IntrusiveRefCntPtr<AdmittedFiles>& files,
            clang::DiagnosticConsumer* diagnostics);

/// For a compiler whose main file is set.
void create_preprocessor(clang::CompilerInstance& compiler);

/// The text of the pragma that the lexer is about to read. It stands just after `#pragma`, or at
/// the start of a _Pragma's string.
std::string pragma_ahead(clang::Preprocessor& preprocessor);

}  // namespace cldelta::frontend
