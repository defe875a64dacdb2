#include "frontend/includes.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "frontend/file_outline.h"
#include "frontend/file_questions.h"
#include "frontend/guard.h"
#include "frontend/known_macros.h"

namespace cldelta::frontend {
namespace {

/// Of second and later copies of files that the target did not read there, and another might.
/// Without a limit, headers that include each other under conditionals take exponential room.
constexpr std::size_t max_spare_copy_bytes = 1 << 20;

/// A name that can stand in a string of a directive.
std::string harmless_name(std::string name) {
  std::erase_if(name, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\' || c == '?'; });
  return name;
}

/// Copies a source, with the text of its files in the place of its #include directives. Clang has
/// preprocessed it for one target; the copy keeps every conditional, for the others.
class Inliner {
 public:
  Inliner(IncludeSearch& search, const IncludeLog& log, const Dialect& dialect)
      : search_(search), log_(log), macros_(dialect.given_macros), questions_(search, log) {}

  std::string inline_all() {
    const FoundFile source = search_.source();
    // The source may be a saved case, and have such macros already.
    while (source.text.find(prefix_) != source.text.npos) prefix_ += "MORE_";
    copy(
        {source, log_.visits.empty() ? nullptr : &log_.visits.front(), std::string(own_file_mark)});
    return with_definition_numbers();
  }

 private:
  /// One copy of a file.
  struct Copy {
    const FoundFile& file;
    const IncludeLog::Visit* visit;  ///< Null if the target did not read the file here.
    std::string mark;                ///< Its name in #line.
    std::uint32_t included_at = 0;   ///< A line of the source; 0 for the source itself.
    std::string once;                ///< The macro that stands for its `#pragma once`.
  };

  struct Choice {
    std::string condition;  ///< For an #if; empty if it always holds.
    std::string name;
  };

  /// Where the output has just defined a macro.
  struct DefinitionEnd {
    std::string macro;
    std::size_t number;
    std::size_t offset;
    std::string line_mark;
  };

  static std::string line_mark_after(const Directive& directive, const Copy& in) {
    return fmt::format("\n#line {} {}", directive.last_line + 1, in.mark);
  }

  const FileOutline& outline(const FoundFile& file) {
    const auto [known, is_new] = outlines_.try_emplace(file.identity);
    if (is_new) known->second = outline_of(file.text);
    return known->second;
  }

  void copy(const Copy& in) {
    const FileOutline& parts = outline(in.file);
    const std::size_t outer_depth = macros_.depth();
    open_files_.push_back(in.file.identity);
    std::size_t copied = 0;
    bool has_grown = false;
    for (const Directive& directive : parts.directives) {
      output_ += in.file.text.substr(copied, directive.begin - copied);
      copied = directive.end;
      if (directive.includes())
        replace_include(directive, in);
      else if (is_pragma_once(directive))
        replace_pragma_once(directive, in);
      else if (const std::optional<std::string> answered = questions_.answered(directive, in.file))
        output_ += *answered;
      else
        output_ += in.file.text.substr(directive.begin, directive.end - directive.begin);

      const bool ends_branch = directive.name == "endif" || starts_next_branch(directive);
      if (!ends_branch || macros_.depth() > outer_depth) follow(directive, in);
      has_grown |= directive.includes();
      // A #line in a branch that is skipped is skipped too.
      if (directive.includes() || (has_grown && ends_branch))
        output_ += line_mark_after(directive, in);
      else if (ends_branch)
        unmarked_branch_ends_[output_.size()] = line_mark_after(directive, in);
    }
    output_ += in.file.text.substr(copied);
    while (macros_.depth() > outer_depth) macros_.close_conditional();
    open_files_.pop_back();
  }

  void follow(const Directive& directive, const Copy& in) {
    const std::string macro(directive.word(0));
    if (opens_conditional(directive)) {
      macros_.open_conditional(unless_macro(directive),
                               directive.opens_text && !outline(in.file).guard.empty());
    } else if (starts_next_branch(directive)) {
      macros_.next_branch();
    } else if (directive.name == "endif") {
      macros_.close_conditional();
    } else if (directive.name == "undef") {
      macros_.undefine(macro);
    } else if (directive.name == "define" && !macro.empty()) {
      const WrittenAt place{in.file.identity, directive.words[0].begin};
      macros_.define(macro, place, file_name_in(directive, 1, directive.words.size()));
      definition_ends_.push_back({macro, macros_.definitions_of(macro).at(place).number,
                                  output_.size(), line_mark_after(directive, in)});
    }
  }

  void replace_pragma_once(const Directive& directive, const Copy& in) {
    if (!in.once.empty()) {
      output_ += "#define " + in.once;
      macros_.define(in.once, {in.file.identity});
    }
    output_.append(directive.last_line - directive.line, '\n');
  }

  void refuse(const std::string& name, std::string_view reason = "") {
    output_ += fmt::format("#error \"{}{}{}{}\"", cannot_include, harmless_name(name),
                           reason.empty() ? "" : "; ", reason);
  }

  void replace_include(const Directive& directive, const Copy& in) {
    std::string operand;
    for (const Word& word : directive.words) operand += word.text;
    if (directive.name == "embed") return refuse(operand, "OpenCL C has no #embed");
    if (const std::string name = file_name_in(directive, 0, 1); !name.empty())
      return include(name, directive, in);

    const std::vector<Choice> choices = names_for(directive, in);
    for (const auto& [condition, name] : choices)
      if (condition.empty()) return include(name, directive, in);
    if (choices.empty()) return refuse(operand, "no macro gives a file's name here");
    const std::string at_include = fmt::format("\n#line {} {}\n", directive.line, in.mark);
    macros_.open_conditional();
    for (const auto& choice : choices) {
      output_ +=
          (&choice == &choices.front() ? "#if " : "\n#elif ") + choice.condition + at_include;
      include(choice.name, directive, in);
      macros_.next_branch();
    }
    macros_.close_conditional();
    output_ += "\n#else" + at_include;
    refuse(operand, "its macros differ between devices, so write each name out under an #if");
    output_ += "\n#endif";
  }

  /// The names that the macros of an #include may give, each after the condition under which they
  /// do. No #if can compare names, so it asks which definitions of those macros are in force.
  std::vector<Choice> names_for(const Directive& directive, const Copy& in) {
    std::vector<Choice> choices;
    const auto add = [&](const ComputedName& computed, bool is_seen) {
      std::string condition;
      for (const auto& [macro, place] : computed.definitions) {
        const auto& known = macros_.definitions_of(macro);
        const auto definition = known.find(place);
        // Seen in a later copy of this file.
        if (definition == known.end() && place != WrittenAt{}) return;
        if (is_seen && known.size() == (definition != known.end())) continue;
        numbered_macros_.insert(macro);
        condition += fmt::format("{}{}WHICH_{} == {}", condition.empty() ? "" : " && ", prefix_,
                                 macro, definition == known.end() ? 0 : definition->second.number);
      }
      choices.push_back({condition, computed.name});
    };
    const auto logged = log_.names.find({in.file.identity, directive.begin});
    const std::vector<ComputedName> seen =
        logged == log_.names.end() ? std::vector<ComputedName>() : logged->second;
    for (const ComputedName& computed : seen) add(computed, true);
    if (directive.words.size() != 1) return choices;
    const std::string& macro = directive.words[0].text;
    for (const auto& [place, definition] : macros_.definitions_of(macro))
      if (const ComputedName plain{definition.file_name, {{macro, place}}};
          !plain.name.empty() && std::find(seen.begin(), seen.end(), plain) == seen.end())
        add(plain, false);
    return choices;
  }

  /// The target's reading of the file at this directive, if there was one.
  const IncludeLog::Visit* visit_at(const Directive& directive, const Copy& in,
                                    const FoundFile& file) const {
    if (!in.visit) return nullptr;
    const auto entered = in.visit->entered.find(directive.begin);
    if (entered == in.visit->entered.end()) return nullptr;
    const IncludeLog::Visit& visit = log_.visits[entered->second];
    return visit.file == file.identity ? &visit : nullptr;
  }

  void include(const std::string& name, const Directive& directive, const Copy& in) {
    const std::optional<FoundFile> file =
        search_.find(name, in.file, directive.name == "include_next");
    if (!file) return refuse(name);
    const FileOutline& parts = outline(*file);
    if (parts.ends_in_comment) return refuse(name, "it ends inside a comment");
    const auto [number, is_first_copy] =
        file_numbers_.try_emplace(file->identity, file_numbers_.size());
    const bool is_import = directive.name == "import";
    const std::string once =
        parts.has_pragma_once || is_import ? fmt::format("{}ONCE_{}", prefix_, number->second) : "";
    if (macros_.is_surely_defined(parts.guard) || macros_.is_surely_defined(once)) return;

    const IncludeLog::Visit* visit = visit_at(directive, in, *file);
    const bool is_open = std::count(open_files_.begin(), open_files_.end(), file->identity);
    if (!visit && !is_first_copy) spare_copy_bytes_ += file->text.size();
    if (!visit && (is_open || (!is_first_copy && spare_copy_bytes_ > max_spare_copy_bytes))) {
      const std::string& guard = once.empty() ? parts.guard : once;
      if (!guard.empty())
        output_ += fmt::format("#ifndef {}\n#line {} {}\n", guard, directive.line, in.mark);
      refuse(name, is_open ? "it includes itself without end"
                           : "too many conditionals include it, so include it once outside them");
      if (!guard.empty()) output_ += "\n#endif";
      return;
    }
    if (output_.size() + file->text.size() > max_source_bytes)
      throw std::runtime_error(fmt::format(
          "with its includes the source is past the limit of {} MiB", max_source_bytes >> 20));

    if (!once.empty()) {
      output_ += fmt::format("#ifndef {}\n", once);
      macros_.open_conditional(once, true);
    }
    if (is_import) {
      output_ += fmt::format("#define {}\n", once);
      macros_.define(once, {file->identity});
    }
    const std::uint32_t line = in.included_at ? in.included_at : directive.line;
    const std::string mark =
        fmt::format("\"{}{}: {}\"", included_at, line,
                    harmless_name(std::filesystem::path(file->path).filename()));
    output_ += "#line 1 " + mark + '\n';
    copy({*file, visit, mark, line, once});
    // The last line may end in a backslash.
    output_ += '\n';
    if (once.empty()) return;
    output_ += "\n#endif";
    macros_.close_conditional();
  }

  /// After each definition of a macro that names_for() asked about, sets the one that it asks.
  std::string with_definition_numbers() {
    if (numbered_macros_.empty()) return std::move(output_);
    std::map<std::size_t, std::string> insertions = std::move(unmarked_branch_ends_);
    for (const DefinitionEnd& end : definition_ends_)
      if (numbered_macros_.contains(end.macro))
        insertions[end.offset] = fmt::format("\n#undef {0}WHICH_{1}\n#define {0}WHICH_{1} {2}{3}",
                                             prefix_, end.macro, end.number, end.line_mark);
    std::string text;
    std::size_t copied = 0;
    for (const auto& [offset, insertion] : insertions) {
      text.append(output_, copied, offset - copied) += insertion;
      copied = offset;
    }
    return text.append(output_, copied);
  }

  IncludeSearch& search_;
  const IncludeLog& log_;
  KnownMacros macros_;
  FileQuestions questions_;
  std::string prefix_{added_macro_prefix};
  std::string output_;
  std::map<std::string, FileOutline> outlines_;
  std::map<std::string, std::size_t> file_numbers_;
  std::vector<std::string> open_files_;
  std::size_t spare_copy_bytes_ = 0;
  std::set<std::string> numbered_macros_;
  std::vector<DefinitionEnd> definition_ends_;
  std::map<std::size_t, std::string> unmarked_branch_ends_;  ///< By offset, the #line for each.
};

bool concerns_files(std::string_view source) {
  const std::vector<Directive> directives = directives_in(source);
  return std::any_of(directives.begin(), directives.end(), [&](const Directive& directive) {
    return directive.includes() || is_pragma_once(directive) ||
           has_doubtful_comment(directive, source) ||
           std::any_of(directive.words.begin(), directive.words.end(),
                       [](const Word& word) { return asks_about_file(word.text); });
  });
}

/// Paths are absolute, since Clang's helper process may have another working folder.
Dialect dialect_with_files(const IncludeFolders& folders, std::string_view options,
                           const lang::Target& target) {
  const auto whole = [](const std::string& path) { return std::filesystem::absolute(path); };
  Dialect dialect = dialect_for(options, target);
  dialect.source_path = std::filesystem::weakly_canonical(whole(folders.own)) / "<source>";
  for (const std::string& folder : folders.readable)
    dialect.readable_folders.push_back(whole(folder));
  for (const std::string& folder : folders.searched)
    dialect.arguments.insert(dialect.arguments.end(), {"-I", whole(folder)});
  return dialect;
}

}  // namespace

SelfContained resolve_includes(std::string_view source, const IncludeFolders& folders,
                               std::string_view options, const lang::Target& target) {
  // The parser will refuse source that is too large.
  if (source.size() > max_source_bytes || !concerns_files(source)) return {std::string(source)};
  const Dialect dialect = dialect_with_files(folders, options, target);
  IncludeSearch search(source, dialect);
  // If the directives crash Clang, they will crash the parser too, which then says so.
  IncludeLog log;
  run_guarded({Stage::find_includes, source, dialect}, Origin::foreign,
              [&] { log = search.preprocess(); });
  std::string text = Inliner(search, log, dialect).inline_all();
  return {std::move(text), search.paths_read()};
}

std::string without_line_marks(std::string_view source) {
  if (source.find("#line ") == source.npos) return std::string(source);
  const std::string included_mark = fmt::format("\"{}", included_at);
  std::string kept;
  std::size_t copied = 0;
  for (const Directive& directive : directives_in(source)) {
    const std::string_view mark = directive.word(1);
    if (directive.name != "line" || (mark != own_file_mark && !mark.starts_with(included_mark)))
      continue;
    kept += source.substr(copied, directive.begin - copied);
    copied = std::min(directive.end + 1, source.size());
  }
  return kept += source.substr(copied);
}

}  // namespace cldelta::frontend
