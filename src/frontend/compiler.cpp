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
#include "lang/unmodelled.h"

namespace cldelta::frontend {
namespace {

/// What is noted while Clang runs.
struct Notes {
  std::optional<Diagnostic> error;
  std::set<std::string> tested_macros;
  std::set<std::string> defined_macros;
  std::vector<PlacedPragma> pragmas;
  std::vector<std::string> unmodelled;

  void note_unmodelled(std::uint32_t line, std::string_view what) {
    constexpr std::size_t most = 8;
    if (unmodelled.size() < most) unmodelled.push_back(fmt::format("line {}: {}", line, what));
  }
};

/// Whether a warning says that Clang accepts what the specification does not define, or has dropped
/// something that another compiler may heed. The exceptions change only how the text is read,
/// or are in the tree, where lang::validate finds them.
bool shows_unmodelled(const clang::Diagnostic& info) {
  constexpr std::string_view dropped[] = {"unknown-attributes", "ignored-attributes", "multichar"};
  constexpr std::string_view modelled[] = {"extra-semi",
                                           "extra-tokens",
                                           "newline-eof",
                                           "comment",
                                           "overlength-strings",
                                           "empty-translation-unit",
                                           "strict-prototypes",
                                           "typedef-redefinition",
                                           "macro-redefined",
                                           "duplicate-decl-specifier",
                                           "invalid-utf8",
                                           "gnu-line-marker",
                                           "pointer-sign",
                                           "format-pedantic",
                                           "missing-declarations",
                                           "gnu-statement-expression",
                                           "gnu-statement-expression-from-macro-expansion",
                                           "incompatible-pointer-types",
                                           "incompatible-pointer-types-discards-qualifiers",
                                           "compare-distinct-pointer-types"};
  const auto& kinds = info.getDiags()->getDiagnosticIDs();
  const std::string_view option = kinds->getWarningOptionForDiag(info.getID());
  const auto is_among = [&](const auto& options) {
    return std::find(std::begin(options), std::end(options), option) != std::end(options);
  };
  return is_among(dropped) || (kinds->isBuiltinExtensionDiag(info.getID()) && !is_among(modelled));
}

class DiagnosticNoter : public clang::DiagnosticConsumer {
 public:
  explicit DiagnosticNoter(Notes& notes) : notes_(notes) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& info) override {
    if (info.getID() == clang::diag::warn_pp_undef_identifier)
      notes_.tested_macros.insert(info.getArgIdentifier(0)->getName().str());
    const bool is_error = level >= clang::DiagnosticsEngine::Error;
    if (notes_.error || (!is_error && (info.getLocation().isInvalid() || !shows_unmodelled(info))))
      return;
    llvm::SmallString<128> text;
    info.FormatDiagnostic(text);
    if (!is_error) {
      if (const std::uint32_t line =
              Places(info.getSourceManager(), clang::LangOptions()).line(info.getLocation()))
        notes_.note_unmodelled(line, text.str());
      return;
    }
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
    if (!places_.in_source(place)) return;
    const std::string& text =
        notes_.pragmas.emplace_back(PlacedPragma{place, pragma_ahead(preprocessor_)}).text;
    if (!lang::is_modelled_pragma(text))
      notes_.note_unmodelled(places_.line(place), "the reference does not model #pragma " + text);
  }

  /// The macros of Clang's own, such as __FILE__ and __GNUC__, have other values elsewhere.
  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro,
                    clang::SourceRange, const clang::MacroArgs*) override {
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    const clang::MacroInfo& definition = *macro.getMacroInfo();
    const clang::SourceLocation place = name.getLocation();
    if (!definition.isBuiltinMacro() &&
        !sources.isWrittenInBuiltinFile(definition.getDefinitionLoc()))
      return;
    if (!places_.in_source(place) || places_.in_prelude(sources.getSpellingLoc(place)) ||
        sources.isWrittenInBuiltinFile(sources.getSpellingLoc(place)))
      return;
    if (const std::string text = text_of(name);
        text == "__FILE__" || (text.starts_with("__") && !is_specified_macro(text)))
      notes_.note_unmodelled(places_.line(place),
                             fmt::format("the value of {} is the compiler's choice", text));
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
  // The source's own #line is passed over: the line counts from the last mark that stands for it.
  const std::uint32_t physical = sources_.getExpansionLineNumber(place);
  const auto mark = own_marks().lower_bound(physical);
  return mark == own_marks().begin()
             ? physical
             : std::prev(mark)->second + (physical - std::prev(mark)->first - 1);
}

const std::map<std::uint32_t, std::uint32_t>& Places::own_marks() const {
  if (own_marks_) return *own_marks_;
  own_marks_.emplace();
  const clang::FileID file = sources_.getMainFileID();
  const std::string_view text = sources_.getBufferData(file);
  for (auto at = text.find(own_file_mark); at != text.npos; at = text.find(own_file_mark, at + 1)) {
    constexpr std::string_view opening = "#line ";
    const std::string_view directive = text.substr(text.rfind('\n', at) + 1);
    if (directive.starts_with(opening))
      (*own_marks_)[sources_.getLineNumber(file, at)] =
          std::strtoul(directive.data() + opening.size(), nullptr, 10);
  }
  return *own_marks_;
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
  if (parsed.error) return parsed;
  parsed.unmodelled = std::move(notes.unmodelled);
  parsed.program =
      lower(compiler.getASTContext(), dialect, std::move(notes.pragmas), parsed.unmodelled);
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
