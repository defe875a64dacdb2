#include "interop/linked_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string_view>

#include "case/source.h"
#include "frontend/frontend.h"
#include "lang/build_options.h"

namespace cldelta::interop {
namespace {

/// A word, a literal, a directive's line or one other character of preprocessed text.
struct UnitToken {
  std::string blanks;  ///< Those before it.
  std::string text;
};

/// One declaration or directive at file scope.
using FileScopePart = std::vector<UnitToken>;

bool is_word_character(unsigned char character) {
  return std::isalnum(character) || character == '_' || character == '$' || character >= 0x80;
}

std::size_t token_length(std::string_view text) {
  if (text[0] == '#') return std::min(text.find('\n'), text.size());
  std::size_t length = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (length < text.size() && text[length] != text[0]) length += text[length] == '\\' ? 2 : 1;
    return std::min(length + 1, text.size());
  }
  while (is_word_character(text[0]) && length < text.size() && is_word_character(text[length]))
    ++length;
  return length;
}

std::vector<UnitToken> unit_tokens(std::string_view text) {
  std::vector<UnitToken> tokens;
  for (std::size_t start; (start = text.find_first_not_of(" \t\n")) != text.npos;) {
    const std::size_t length = token_length(text.substr(start));
    tokens.push_back({std::string(text.substr(0, start)), std::string(text.substr(start, length))});
    text.remove_prefix(start + length);
  }
  return tokens;
}

std::vector<FileScopePart> file_scope_parts(std::string_view text) {
  std::vector<FileScopePart> parts(1);
  int depth = 0;
  bool is_in_function = false;
  for (UnitToken& token : unit_tokens(text)) {
    FileScopePart& part = parts.back();
    if (token.text == "{" && depth++ == 0)
      is_in_function = !part.empty() && part.back().text == ")" && part.front().text != "typedef";
    if (token.text == "}") --depth;
    const bool ends = depth == 0 && (token.text == ";" || (token.text == "}" && is_in_function) ||
                                     (part.empty() && token.text[0] == '#'));
    part.push_back(std::move(token));
    if (ends) parts.emplace_back();
  }
  if (parts.back().empty()) parts.pop_back();
  return parts;
}

std::string without_layout(const std::vector<UnitToken>& tokens) {
  std::string text;
  for (const UnitToken& token : tokens) text += token.text + ' ';
  return text;
}

/// The names that one unit declares at file scope.
struct UnitNames {
  std::set<std::string> linked;
  std::set<std::string> statics;
  std::set<std::string> types;  ///< With tags and enumerators.

  bool has(const std::string& name) const {
    return linked.contains(name) || statics.contains(name) || types.contains(name);
  }
};

UnitNames names_in_unit(const lang::Program& program) {
  UnitNames names;
  for (const lang::NodePtr& declaration : program.declarations) {
    const auto* function = declaration->get_if<lang::Function>();
    const auto* variable = declaration->get_if<lang::Variable>();
    if (function || variable) {
      const bool is_static =
          (function ? function->storage : variable->storage) == lang::Storage::static_;
      (is_static ? names.statics : names.linked).insert(lang::name_of(*declaration));
      continue;
    }
    lang::walk(*declaration, [&](const lang::Node& node) {
      if (node.is<lang::Typedef>() || node.is<lang::Record>() || node.is<lang::Enum>() ||
          node.is<lang::Enumerator>())
        names.types.insert(lang::name_of(node));
    });
  }
  return names;
}

/// Joins preprocessed units. What a shared header declares is kept once, and a name that is a
/// unit's own is changed where another unit uses it for something else.
class UnitJoiner {
 public:
  explicit UnitJoiner(const std::vector<cases::Case>& units) {
    for (const cases::Case& unit : units) names_.push_back(names_in_unit(unit.program));
  }

  void add(std::string_view preprocessed) {
    renamed_.clear();
    for (const std::string& name : names_[unit_].statics)
      if (clashes(name)) rename(name);
    std::vector<FileScopePart> parts = file_scope_parts(preprocessed);
    std::map<std::size_t, std::vector<std::string>> types_defined_in;
    for (const std::string& name : names_[unit_].types)
      if (clashes(name)) types_defined_in[defining_part(parts, name)].push_back(name);
    for (std::size_t i = 0; i < parts.size(); ++i)
      if (!seen_.contains(without_layout(with_new_names(parts[i]))))
        for (const std::string& name : types_defined_in[i]) rename(name);

    std::set<std::string> own;
    for (const FileScopePart& original : parts) {
      const FileScopePart part = with_new_names(original);
      const std::string key = without_layout(part);
      if (key[0] != '#' && seen_.contains(key)) continue;
      own.insert(key);
      for (const UnitToken& token : part) text += token.blanks + token.text;
      if (key[0] == '#') text += '\n';
    }
    seen_.merge(own);
    text += preprocessed.find("FP_CONTRACT") == preprocessed.npos
                ? "\n\n"
                : "\n#pragma OPENCL FP_CONTRACT DEFAULT\n\n";
    ++unit_;
  }

  std::string text;

 private:
  bool clashes(const std::string& name) const {
    for (std::size_t other = 0; other < names_.size() && !name.empty(); ++other)
      if (other < unit_ ? names_[other].has(name)
                        : other > unit_ && names_[other].linked.contains(name))
        return true;
    return false;
  }

  void rename(const std::string& name) {
    renamed_[name] = fmt::format("{}_of_unit_{}", name, unit_ + 1);
  }

  /// That with its body, if it is a tag; else the first that has the name.
  static std::size_t defining_part(const std::vector<FileScopePart>& parts,
                                   const std::string& name) {
    std::optional<std::size_t> first;
    for (std::size_t i = 0; i < parts.size(); ++i)
      for (std::size_t at = 0; at < parts[i].size(); ++at) {
        if (parts[i][at].text != name) continue;
        if (at + 1 < parts[i].size() && parts[i][at + 1].text == "{") return i;
        if (!first) first = i;
      }
    return first.value_or(0);
  }

  FileScopePart with_new_names(FileScopePart part) const {
    for (UnitToken& token : part)
      if (const auto found = renamed_.find(token.text); found != renamed_.end())
        token.text = found->second;
    return part;
  }

  std::vector<UnitNames> names_;
  std::size_t unit_ = 0;
  std::map<std::string, std::string> renamed_;
  std::set<std::string> seen_;  ///< The parts of earlier units.
};

std::string preprocessed_unit(const std::string& source, const std::string& options,
                              const lang::Target& target) {
  const auto done = frontend::preprocess(source, options, target, frontend::Origin::foreign);
  if (!done) throw std::runtime_error("its source crashes Clang's preprocessor");
  return done->text;
}

/// Those of the link that bear on the code, after `options`.
std::string with_link_options(std::string options, const std::string& link_options) {
  for (std::string word : lang::split_options(link_options)) {
    if (word == "-create-library" || word == "-enable-link-options") continue;
    if (word == "-cl-no-signed-zeroes") word = "-cl-no-signed-zeros";
    if (options.find(word) == options.npos) options += (options.empty() ? "" : " ") + word;
  }
  return options;
}

}  // namespace

std::string options_of_all(const std::vector<cases::Case>& units) {
  std::vector<std::string> kept;
  std::string language;
  for (const cases::Case& unit : units) {
    const std::vector<std::string> words = lang::split_options(unit.options);
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i].starts_with("-D") || words[i].starts_with("-U"))
        i += words[i].size() == 2;
      else if (words[i].starts_with("-cl-std="))
        language = std::max(language, words[i]);
      else if (std::find(kept.begin(), kept.end(), words[i]) == kept.end())
        kept.push_back(words[i]);
    }
  }
  for (const std::string& word : kept) language += (language.empty() ? "" : " ") + word;
  return language;
}

cases::Case linked_program(const std::vector<cases::Case>& units, const std::string& link_options,
                           const lang::Target& target) {
  const auto parsed = [&](std::string source, std::string options) {
    return cases::with_parsed_source(
        {.options = with_link_options(std::move(options), link_options)}, std::move(source), target,
        frontend::Origin::foreign);
  };
  const std::string& options = units.at(0).options;
  if (units.size() == 1) return parsed(cases::source_of(units[0]), options);

  std::string as_written, one_by_one;
  UnitJoiner joiner(units);
  for (const cases::Case& unit : units) {
    const std::string text = preprocessed_unit(cases::source_of(unit), unit.options, target);
    as_written += cases::source_of(unit) + "\n\n";
    one_by_one += text + '\n';
    joiner.add(text);
  }
  // The sources stay as they are written if no unit's macros or pragmas reach into the next.
  if (std::ranges::all_of(units,
                          [&](const cases::Case& unit) { return unit.options == options; }) &&
      one_by_one.find("FP_CONTRACT") == one_by_one.npos &&
      without_layout(unit_tokens(preprocessed_unit(as_written, options, target))) ==
          without_layout(unit_tokens(one_by_one)))
    if (cases::Case whole = parsed(std::move(as_written), options); !whole.rejection) return whole;

  cases::Case whole = parsed(std::move(joiner.text), options_of_all(units));
  if (whole.rejection)
    throw std::runtime_error("the sources that it was linked from do not make one source: " +
                             whole.rejection->message);
  return whole;
}

}  // namespace cldelta::interop
