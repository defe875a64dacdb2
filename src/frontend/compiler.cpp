#include "frontend/compiler.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Parse/ParseAST.h>
#include <fmt/core.h>

#include <cstdlib>
#include <set>
#include <stdexcept>

#include "frontend/includes.h"
#include "frontend/lower.h"
#include "frontend/set_up.h"

namespace cldelta::frontend {
namespace {

/// What is noted while Clang runs.
struct Notes {
  std::optional<Diagnostic> error;
  std::set<std::string> tested_macros;
  std::set<std::string> defined_macros;
  std::vector<PlacedPragma> pragmas;
};

class DiagnosticNoter : public clang::DiagnosticConsumer {
 public:
  explicit DiagnosticNoter(Notes& notes) : notes_(notes) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& info) override {
    if (info.getID() == clang::diag::warn_pp_undef_identifier)
      notes_.tested_macros.insert(info.getArgIdentifier(0)->getName().str());
    if (level < clang::DiagnosticsEngine::Error || notes_.error) return;
    llvm::SmallString<128> text;
    info.FormatDiagnostic(text);
    Diagnostic& error = notes_.error.emplace(Diagnostic{.message = text.str().str()});
    if (info.getLocation().isInvalid()) return;
    const clang::SourceManager& sources = info.getSourceManager();
    error.line = Places(sources, clang::LangOptions()).line(info.getLocation());
    const clang::PresumedLoc place = sources.getPresumedLoc(info.getLocation());
    if (const std::string_view file = place.getFilename(); file.starts_with(included_at))
      error.message += fmt::format(" (line {} of {})", place.getLine(),
                                   file.substr(file.find(' ', included_at.size()) + 1));
  }

 private:
  Notes& notes_;
};

class DirectiveNoter : public clang::PPCallbacks {
 public:
  DirectiveNoter(clang::Preprocessor& preprocessor, Notes& notes)
      : preprocessor_(preprocessor),
        places_(preprocessor.getSourceManager(), preprocessor.getLangOpts()),
        notes_(notes) {}

  void MacroDefined(const clang::Token& name, const clang::MacroDirective*) override {
    if (places_.in_source(name.getLocation())) notes_.defined_macros.insert(text_of(name));
  }
  void Defined(const clang::Token& name, const clang::MacroDefinition& macro,
               clang::SourceRange) override {
    note_test(name, macro);
  }
  void Ifdef(clang::SourceLocation, const clang::Token& name,
             const clang::MacroDefinition& macro) override {
    note_test(name, macro);
  }
  void Ifndef(clang::SourceLocation, const clang::Token& name,
              const clang::MacroDefinition& macro) override {
    note_test(name, macro);
  }

  // One that resolve_includes() could not see. A device would answer it from its own files.
  void HasInclude(clang::SourceLocation place, llvm::StringRef name, bool, MaybeFile,
                  clang::SrcMgr::CharacteristicKind) override {
    if (notes_.error || !places_.in_source(place)) return;
    notes_.error = Diagnostic{
        .line = places_.line(place),
        .message = fmt::format("\"{}{}; write __has_include out in the source to ask about it\"",
                               cannot_include, name.str())};
  }

  void PragmaDirective(clang::SourceLocation place, clang::PragmaIntroducerKind) override {
    if (places_.in_source(place)) notes_.pragmas.push_back({place, pragma_ahead(preprocessor_)});
  }

 private:
  static std::string text_of(const clang::Token& name) {
    return name.getIdentifierInfo()->getName().str();
  }

  void note_test(const clang::Token& name, const clang::MacroDefinition& macro) {
    if (!places_.in_source(name.getLocation())) return;
    if (!macro || !places_.in_prelude(macro.getMacroInfo()->getDefinitionLoc()))
      notes_.tested_macros.insert(text_of(name));
  }

  clang::Preprocessor& preprocessor_;
  Places places_;
  Notes& notes_;
};

/// Readies a compiler up to its preprocessor. Its file system holds the prelude and nothing else.
void set_up_for_text(clang::CompilerInstance& compiler, std::string_view source,
                     const Dialect& dialect, Notes& notes) {
  set_up(compiler, dialect, llvm::makeIntrusiveRefCnt<AdmittedFiles>(std::vector<std::string>()),
         new DiagnosticNoter(notes));
  if (notes.error)
    throw std::runtime_error("Clang cannot be set up for this device: " + notes.error->message);
  clang::SourceManager& sources = compiler.getSourceManager();
  sources.setMainFileID(
      sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(source, "case.cl")));
  create_preprocessor(compiler);
}

/// Turns tokens back into text, a line of the source on each line.
class TokenWriter {
 public:
  TokenWriter(clang::Preprocessor& preprocessor, Preprocessed& output)
      : preprocessor_(preprocessor),
        places_(preprocessor.getSourceManager(), preprocessor.getLangOpts()),
        output_(output) {}

  void write(const clang::Token& token) {
    if (token.isAnnotation() || !places_.in_source(token.getLocation())) return;
    const clang::SourceLocation macro = places_.language_macro(token.getLocation());
    if (macro.isValid() && macro == last_macro_ && token.getLocation() != last_macro_start_) return;
    last_macro_ = macro;
    last_macro_start_ = token.getLocation();
    if (token.isAtStartOfLine() && !in_pragma_) end_line();
    put(macro.isValid() ? places_.spelling(macro) : preprocessor_.getSpelling(token));
  }

  void write_pragma(std::string_view space, clang::Token& token) {
    const bool wanted = places_.in_source(token.getLocation());
    if (wanted) {
      end_line();
      put("#pragma");
      ++output_.tokens;
      if (!space.empty()) put(space);
    }
    // OpenCL's own pragmas are not expanded: an extension's name is a macro too.
    const bool expand = preprocessor_.getSpelling(token) != "OPENCL";
    in_pragma_ = true;
    while (token.isNot(clang::tok::eod)) {
      write(token);
      expand ? preprocessor_.Lex(token) : preprocessor_.LexUnexpandedToken(token);
    }
    in_pragma_ = false;
    end_line();
  }

  void end_line() {
    if (!at_line_start()) output_.text += '\n';
  }

 private:
  bool at_line_start() const { return output_.text.empty() || output_.text.back() == '\n'; }

  void put(std::string_view text) {
    if (!at_line_start()) output_.text += ' ';
    output_.text += text;
    ++output_.tokens;
  }

  clang::Preprocessor& preprocessor_;
  Places places_;
  Preprocessed& output_;
  clang::SourceLocation last_macro_;
  clang::SourceLocation last_macro_start_;
  bool in_pragma_ = false;
};

class PragmaCopier : public clang::PragmaHandler {
 public:
  PragmaCopier(TokenWriter& writer, std::string_view space) : writer_(writer), space_(space) {}

  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer,
                    clang::Token& first) override {
    const bool was_hidden = preprocessor.getSpelling(first) == "__debug";
    writer_.write_pragma(was_hidden ? "clang" : space_, first);
  }

 private:
  TokenWriter& writer_;
  std::string_view space_;
};

}  // namespace

std::uint32_t Places::line(clang::SourceLocation place) const {
  if (!in_source(place)) return 0;
  const clang::PresumedLoc presumed = sources_.getPresumedLoc(place);
  if (std::string_view(presumed.getFilename()).starts_with(included_at))
    return std::strtoul(presumed.getFilename() + included_at.size(), nullptr, 10);
  return presumed.getLine();
}

unsigned Places::offset(clang::SourceLocation place) const {
  return sources_.getDecomposedExpansionLoc(place).second;
}

bool Places::in_source(clang::SourceLocation place) const {
  return place.isValid() && sources_.isWrittenInMainFile(sources_.getExpansionLoc(place));
}

bool Places::in_prelude(clang::SourceLocation place) const {
  return place.isValid() && sources_.getFileEntryForID(sources_.getFileID(place)) != nullptr;
}

std::string Places::spelling(clang::SourceLocation token) const {
  llvm::SmallString<32> buffer;
  return clang::Lexer::getSpelling(sources_.getSpellingLoc(token), buffer, sources_, language_)
      .str();
}

clang::SourceLocation Places::language_macro(clang::SourceLocation token) const {
  clang::SourceLocation name;
  while (token.isMacroID()) {
    if (sources_.isMacroArgExpansion(token))
      token = sources_.getImmediateSpellingLoc(token);
    else if (in_prelude(sources_.getSpellingLoc(token)))
      name = token = sources_.getImmediateExpansionRange(token).getBegin();
    else
      break;
  }
  return name;
}

Parsed run_parser(std::string_view source, const Dialect& dialect) {
  Notes notes;
  clang::CompilerInstance compiler;
  set_up_for_text(compiler, source, dialect, notes);
  clang::Preprocessor& preprocessor = compiler.getPreprocessor();
  preprocessor.addPPCallbacks(std::make_unique<DirectiveNoter>(preprocessor, notes));
  preprocessor.getBuiltinInfo().initializeBuiltins(preprocessor.getIdentifierTable(),
                                                   preprocessor.getLangOpts());
  compiler.createASTContext();
  clang::ASTConsumer consumer;
  clang::ParseAST(preprocessor, &consumer, compiler.getASTContext());

  Parsed parsed{.error = notes.error};
  notes.defined_macros.insert(dialect.given_macros.begin(), dialect.given_macros.end());
  for (const std::string& name : notes.tested_macros)
    if (!notes.defined_macros.contains(name) && !is_specified_macro(name) &&
        !name.starts_with(added_macro_prefix))
      parsed.open_macros.push_back(name);
  if (!parsed.error)
    parsed.program = lower(compiler.getASTContext(), dialect, std::move(notes.pragmas));
  return parsed;
}

Preprocessed run_preprocessor(std::string_view source, const Dialect& dialect) {
  Notes notes;
  clang::CompilerInstance compiler;
  set_up_for_text(compiler, source, dialect, notes);
  compiler.getDiagnostics().setErrorLimit(0);
  clang::Preprocessor& preprocessor = compiler.getPreprocessor();
  Preprocessed output;
  TokenWriter writer(preprocessor, output);
  for (const char* space : {"", "clang", "STDC"})
    preprocessor.AddPragmaHandler(space, new PragmaCopier(writer, space));
  preprocessor.EnterMainSourceFile();
  clang::Token token;
  for (preprocessor.Lex(token); token.isNot(clang::tok::eof); preprocessor.Lex(token))
    writer.write(token);
  writer.end_line();
  return output;
}

std::string clang_version() { return CLANG_VERSION_STRING; }

}  // namespace cldelta::frontend
