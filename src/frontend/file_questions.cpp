#include "frontend/file_questions.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "frontend/file_outline.h"
#include "frontend/includes.h"

namespace cldelta::frontend {
namespace {

bool defines_wrapper(const Directive& directive) {
  const auto word = [&](std::size_t index) { return directive.word(index); };
  if (directive.name != "define") return false;
  if (directive.words.size() == 2) return word(1) == "__has_include";
  return directive.words.size() == 8 && word(1) == "(" && word(4) == "__has_include" &&
         word(5) == "(" && word(6) == word(2);
}

bool is_tested_for_definition(const Directive& directive, std::size_t index) {
  if (index == 0) return directive.name.ends_with("def") && directive.name != "undef";
  return directive.word(index - 1) == "defined" ||
         (index > 1 && directive.word(index - 1) == "(" && directive.word(index - 2) == "defined");
}

/// The last word if the bracket is never closed.
std::size_t closing_bracket(const Directive& directive, std::size_t opening) {
  int depth = 0;
  for (std::size_t i = opening; i < directive.words.size(); ++i)
    if ((depth += (directive.word(i) == "(") - (directive.word(i) == ")")) == 0) return i;
  return directive.words.size() - 1;
}

/// Keeps the lines of what was there, and the directive whole.
std::string splices_for(std::string_view replaced) {
  std::string splices;
  for (auto lines = std::count(replaced.begin(), replaced.end(), '\n'); lines > 0; --lines)
    splices += " \\\n";
  return splices;
}

}  // namespace

void FileQuestions::note_wrapper(const Directive& directive) {
  if (defines_wrapper(directive)) wrappers_.emplace(directive.word(0));
}

std::optional<FileQuestions::Answer> FileQuestions::answer_at(const Directive& directive,
                                                              std::size_t index,
                                                              const FoundFile& file) {
  const std::string_view word = directive.word(index);
  const bool is_own = asks_about_file(word);
  if (!is_own && !wrappers_.contains(word)) return std::nullopt;
  if (index == 0 && (directive.name == "define" || directive.name == "undef")) return std::nullopt;
  // Now that the questions are answered, every device has __has_include, as it has __LINE__.
  if (is_tested_for_definition(directive, index))
    return is_own && word != "__has_embed" ? std::optional(Answer{"__LINE__", index})
                                           : std::nullopt;

  const bool is_call = directive.word(index + 1) == "(";
  const std::size_t last = is_call ? closing_bracket(directive, index + 1) : index;
  if (word == "__has_embed") return Answer{"0", last};
  if (const std::string name = file_name_in(directive, index + 2, last); !name.empty())
    return Answer{search_.find(name, file, word == "__has_include_next") ? "1" : "0", last};
  if (!is_own) return std::nullopt;

  // Macros make the name. Where this target never asked, a device that does gets an error.
  const auto seen = log_.answers.find({file.identity, directive.words[index].begin});
  const bool is_known = is_call && seen != log_.answers.end();
  if (is_known && seen->second.size() == 1) return Answer{*seen->second.begin() ? "1" : "0", last};
  if (is_known && !defines_wrapper(directive))
    throw std::runtime_error(fmt::format(
        "line {} of {}: macros make this __has_include ask about several files, of which only some "
        "exist; write it out with each file's name",
        directive.line, std::filesystem::path(file.path).filename().string()));
  return Answer{
      fmt::format("{}NEEDS_THE_NAME_WRITTEN_OUT{}", added_macro_prefix, is_call ? "()" : ""), last};
}

std::optional<std::string> FileQuestions::answered(const Directive& directive,
                                                   const FoundFile& file) {
  const bool drops_comments = has_doubtful_comment(directive, file.text);
  const bool may_ask =
      directive.name == "define" || opens_conditional(directive) || starts_next_branch(directive);
  const auto written = [&](std::size_t begin, std::size_t end) {
    return file.text.substr(begin, end - begin);
  };
  std::string text(written(directive.begin, directive.name_end));
  std::size_t copied = directive.name_end;
  const auto copy_gap = [&](std::size_t end) {
    const std::string_view gap = written(copied, end);
    if (drops_comments && gap.find('\n') != gap.npos)
      text += splices_for(gap) + ' ';
    else
      text += gap;
  };
  bool has_changed = drops_comments;
  for (std::size_t i = 0; i < directive.words.size(); ++i) {
    const std::size_t begin = directive.words[i].begin;
    copy_gap(begin);
    const std::optional<Answer> answer = may_ask ? answer_at(directive, i, file) : std::nullopt;
    if (answer) i = answer->last_word;
    copied = directive.words[i].end;
    text += answer ? answer->text + splices_for(written(begin, copied)) + ' '
                   : std::string(written(begin, copied));
    has_changed |= answer.has_value();
  }
  copy_gap(directive.end);
  note_wrapper(directive);
  return has_changed ? std::optional(text) : std::nullopt;
}

}  // namespace cldelta::frontend
