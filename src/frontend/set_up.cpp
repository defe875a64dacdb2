#include "frontend/set_up.h"

#include <clang/Basic/Version.h>
#include <clang/Lex/Preprocessor.h>

#include <stdexcept>

namespace cldelta::frontend {
namespace {

/// Clang's `#pragma clang __debug` prints to the terminal, and its handler cannot be removed.
/// Without its first word, it is a pragma that Clang does not know.
class DebugPragmaHider : public clang::PPCallbacks {
 public:
  explicit DebugPragmaHider(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  void PragmaDirective(clang::SourceLocation, clang::PragmaIntroducerKind) override {
    clang::Token first;
    if (pragma_ahead(preprocessor_).starts_with("clang __debug"))
      preprocessor_.LexUnexpandedToken(first);
  }

 private:
  clang::Preprocessor& preprocessor_;
};

}  // namespace

void set_up(clang::CompilerInstance& compiler, const Dialect& dialect,
            const llvm::IntrusiveRefCntPtr<AdmittedFiles>& files,
            clang::DiagnosticConsumer* diagnostics) {
  std::vector<const char*> arguments;
  for (const std::string& argument : dialect.arguments) arguments.push_back(argument.c_str());
  files->add(prelude_path, dialect.prelude);
#if CLANG_VERSION_MAJOR >= 22
  compiler.setVirtualFileSystem(files);
  compiler.createDiagnostics(diagnostics);
#elif CLANG_VERSION_MAJOR >= 20
  compiler.createDiagnostics(*files, diagnostics);
#else
  compiler.createDiagnostics(diagnostics);
#endif
  clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), arguments,
                                            compiler.getDiagnostics());
  // The documented limit; Clang's default differs between its versions.
  compiler.getLangOpts().BracketDepth = 256;
#if CLANG_VERSION_MAJOR >= 20
  clang::ProcessWarningOptions(compiler.getDiagnostics(), compiler.getDiagnosticOpts(), *files);
#else
  clang::ProcessWarningOptions(compiler.getDiagnostics(), compiler.getDiagnosticOpts());
#endif
  if (!compiler.createTarget()) throw std::runtime_error("Clang cannot be set up for this device");

#if CLANG_VERSION_MAJOR >= 22
  compiler.createFileManager();
  compiler.createSourceManager();
#else
  compiler.createSourceManager(*compiler.createFileManager(files));
#endif
}

void create_preprocessor(clang::CompilerInstance& compiler) {
  compiler.createPreprocessor(clang::TU_Complete);
  // Callbacks that are added later run earlier, and so see the whole pragma.
  clang::Preprocessor& preprocessor = compiler.getPreprocessor();
  preprocessor.addPPCallbacks(std::make_unique<DebugPragmaHider>(preprocessor));
}

std::string pragma_ahead(clang::Preprocessor& preprocessor) {
  const auto* outer = static_cast<const clang::Lexer*>(preprocessor.getCurrentLexer());
  if (!outer) return {};
  const char* start = outer->getBufferLocation();
  clang::Lexer lexer({}, preprocessor.getLangOpts(), start, start, outer->getBuffer().end());
  lexer.setParsingPreprocessorDirective(true);
  std::string text;
  for (clang::Token token;;) {
    lexer.LexFromRawLexer(token);
    if (token.isOneOf(clang::tok::eod, clang::tok::eof)) return text;
    if (!text.empty() && (token.hasLeadingSpace() || text.starts_with("OPENCL"))) text += ' ';
    text.append(lexer.getBufferLocation() - token.getLength(), token.getLength());
  }
}

}  // namespace cldelta::frontend
