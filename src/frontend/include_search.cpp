#include "frontend/include_search.h"

#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>

#include <algorithm>
#include <filesystem>

#include "frontend/admitted_files.h"
#include "frontend/set_up.h"

namespace cldelta::frontend {
namespace {

class IncludeLogger : public clang::PPCallbacks {
 public:
  IncludeLogger(const clang::SourceManager& sources, AdmittedFiles& files, IncludeLog& log)
      : sources_(sources), files_(files), log_(log) {
    add_visit(sources.getMainFileID());
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro,
                    clang::SourceRange, const clang::MacroArgs*) override {
    const std::string_view text = name.getIdentifierInfo()->getName();
    if (text.starts_with("__has_include")) question_ = name.getLocation();
    const auto [file, offset] = sources_.getDecomposedExpansionLoc(name.getLocation());
    latest_expansions_[name.getIdentifierInfo()] = {file, offset,
                                                    macro.getMacroInfo()->getDefinitionLoc()};
  }

  void InclusionDirective(clang::SourceLocation hash, const clang::Token&, llvm::StringRef name,
                          bool is_angled, clang::CharSourceRange, MaybeFile, llvm::StringRef,
                          llvm::StringRef, const clang::Module*,
#if CLANG_VERSION_MAJOR >= 19
                          bool,
#endif
                          clang::SrcMgr::CharacteristicKind) override {
    last_include_ = sources_.getDecomposedLoc(hash);
    ComputedName computed{is_angled ? '<' + name.str() + '>' : '"' + name.str() + '"'};
    for (const auto& [macro, expansion] : std::exchange(latest_expansions_, {}))
      if (expansion.file == last_include_.first && expansion.offset > last_include_.second)
        computed.definitions[macro->getName().str()] = written_at(expansion.definition);
    if (computed.definitions.empty()) return;
    std::vector<ComputedName>& names = log_.names[written_at(hash)];
    if (std::find(names.begin(), names.end(), computed) == names.end())
      names.push_back(std::move(computed));
  }

  void FileChanged(clang::SourceLocation place, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind, clang::FileID) override {
    const clang::FileID file = sources_.getFileID(place);
    const auto includer = visits_.find(last_include_.first);
    if (reason != EnterFile || includer == visits_.end() || visits_.contains(file)) return;
    log_.visits[includer->second].entered[last_include_.second] = log_.visits.size();
    add_visit(file);
  }

  void HasInclude(clang::SourceLocation, llvm::StringRef, bool, MaybeFile file,
                  clang::SrcMgr::CharacteristicKind) override {
    log_.answers[written_at(question_)].insert(static_cast<bool>(file));
  }

 private:
  struct Expansion {
    clang::FileID file;
    unsigned offset = 0;
    clang::SourceLocation definition;
  };

  void add_visit(clang::FileID file) {
    visits_[file] = log_.visits.size();
    const auto entry = sources_.getFileEntryRefForID(file);
    log_.visits.push_back({entry ? files_.identity(entry->getName().str()).value_or("") : ""});
  }

  WrittenAt written_at(clang::SourceLocation place) const {
    if (place.isInvalid()) return {};
    const auto [file, offset] = sources_.getDecomposedSpellingLoc(place);
    const auto visit = visits_.find(file);
    if (visit == visits_.end()) return {};
    return {log_.visits[visit->second].file, offset};
  }

  const clang::SourceManager& sources_;
  AdmittedFiles& files_;
  IncludeLog& log_;
  std::map<clang::FileID, std::size_t> visits_;
  std::map<const clang::IdentifierInfo*, Expansion> latest_expansions_;
  std::pair<clang::FileID, unsigned> last_include_;
  clang::SourceLocation question_;
};

}  // namespace

struct IncludeSearch::State {
  std::string source_path;
  llvm::IntrusiveRefCntPtr<AdmittedFiles> files;
  IncludeLog log;
  clang::CompilerInstance compiler;
};

IncludeSearch::IncludeSearch(std::string_view source, const Dialect& dialect)
    : state_(std::make_unique<State>()) {
  state_->source_path = dialect.source_path;
  state_->files = llvm::makeIntrusiveRefCnt<AdmittedFiles>(dialect.readable_folders);
  state_->files->add(dialect.source_path, source);
  // The parser will report whatever is wrong.
  set_up(state_->compiler, dialect, state_->files, new clang::IgnoringDiagConsumer);
  clang::SourceManager& sources = state_->compiler.getSourceManager();
  const auto file = sources.getFileManager().getOptionalFileRef(dialect.source_path);
  if (!file) throw std::runtime_error("cannot look for includes beside " + dialect.source_path);
  sources.setMainFileID(sources.createFileID(*file, {}, clang::SrcMgr::C_User));
  create_preprocessor(state_->compiler);
}

IncludeSearch::~IncludeSearch() = default;

IncludeLog IncludeSearch::preprocess() {
  clang::DiagnosticsEngine& diagnostics = state_->compiler.getDiagnostics();
  diagnostics.setSuppressAllDiagnostics(true);
  clang::Preprocessor& preprocessor = state_->compiler.getPreprocessor();
  preprocessor.addPPCallbacks(std::make_unique<IncludeLogger>(preprocessor.getSourceManager(),
                                                              *state_->files, state_->log));
  preprocessor.SetMacroExpansionOnlyInDirectives();
  preprocessor.EnterMainSourceFile();
  clang::Token token;
  do preprocessor.Lex(token);
  while (token.isNot(clang::tok::eof));
  return std::move(state_->log);
}

FoundFile IncludeSearch::source() const {
  return {state_->source_path, state_->source_path, state_->files->text(state_->source_path)};
}

std::optional<FoundFile> IncludeSearch::find(std::string_view name, const FoundFile& includer,
                                             bool is_next) {
  const bool is_angled = name.starts_with('<');
  const std::string bare(name.substr(1, name.size() - 2));
  const auto found = [&](const std::string& path,
                         std::size_t next_folder) -> std::optional<FoundFile> {
    const std::optional<std::string> identity = state_->files->identity(path);
    if (!identity || *identity == prelude_path) return std::nullopt;
    return FoundFile{*identity, path, state_->files->text(*identity), next_folder};
  };
  const auto beside = [&] {
    return found(std::filesystem::path(includer.path).parent_path() / bare, includer.next_folder);
  };
  if (!is_angled && !is_next)
    if (auto file = beside()) return file;

  clang::HeaderSearch& search = state_->compiler.getPreprocessor().getHeaderSearchInfo();
  clang::ConstSearchDirIterator from = nullptr, folder = nullptr;
  if (is_next && includer.next_folder > 0) {
    from = search.search_dir_begin();
    for (std::size_t i = 0; i < includer.next_folder; ++i) ++from;
  }
  if (const auto file = search.LookupFile(bare, {}, is_angled, from, &folder, {}, nullptr, nullptr,
                                          nullptr, nullptr, nullptr, nullptr))
    return found(file->getName().str(), folder ? search.searchDirIdx(*folder) + 1 : 0);
  // Drivers search the program's working folder, which is most often that of its kernels.
  return is_next ? std::nullopt : beside();
}

std::vector<std::string> IncludeSearch::paths_read() const { return state_->files->paths_read(); }

}  // namespace cldelta::frontend
