#include "case/pasted.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "case/host_string.h"
#include "case/lines.h"
#include "frontend/lexer.h"

namespace cldelta::cases {
namespace {

struct Lookalike {
  std::string_view written;
  std::string_view name;
  std::string_view plain;
};

constexpr Lookalike lookalikes[] = {
    {"\u201c", "a typographic quote", "\""}, {"\u201d", "a typographic quote", "\""},
    {"\u201e", "a typographic quote", "\""}, {"\u2018", "a typographic quote", "'"},
    {"\u2019", "a typographic quote", "'"},  {"\u2013", "an en dash", "-"},
    {"\u2014", "an em dash", "--"},          {"\u2212", "a typographic minus sign", "-"},
    {"\u2010", "a typographic hyphen", "-"}, {"\u2011", "a typographic hyphen", "-"},
    {"\u2217", "a typographic star", "*"},   {"\u00d7", "a multiplication sign", "*"},
    {"\u2026", "an ellipsis", "..."},        {"\ufb01", "a ligature", "fi"},
    {"\ufb02", "a ligature", "fl"},          {"\u200b", "a zero-width space", ""},
    {"\u00ad", "a soft hyphen", ""},         {"\ufeff", "a byte order mark", ""},
    {"&lt;", "an HTML escape", "<"},         {"&gt;", "an HTML escape", ">"},
    {"&amp;", "an HTML escape", "&"},        {"&quot;", "an HTML escape", "\""}};

/// With spaces for its comments, so that every offset stays.
std::string without_comments(std::string_view text) {
  std::string code(text);
  for (const std::string_view comment : frontend::comments_in(text)) {
    const auto begin = code.begin() + (comment.data() - text.data());
    std::replace_if(
        begin, begin + comment.size(), [](char c) { return c != '\n'; }, ' ');
  }
  return code;
}

bool is_fence(std::string_view line) {
  line = stripped(line);
  return (line.starts_with("```") && line.find('`', line.find_first_not_of('`')) == line.npos) ||
         (line.starts_with("~~~") && line.find(';') == line.npos);
}

bool looks_like_code(std::string_view line) {
  line = stripped(line);
  constexpr std::string_view directives[] = {"#define", "#include", "#pragma", "#if", "#undef"};
  return line.ends_with(';') || line.ends_with('{') || line.ends_with('}') ||
         std::any_of(std::begin(directives), std::end(directives),
                     [&](std::string_view directive) { return line.starts_with(directive); });
}

std::string without_fence(std::string text) {
  if (text.find("```") == text.npos && text.find("~~~") == text.npos) return text;
  const std::string code = without_comments(text);
  const std::vector<std::string_view> lines = split_lines(code);
  std::vector<std::size_t> fences;
  for (std::size_t i = 0; i < lines.size(); ++i)
    if (is_fence(lines[i])) fences.push_back(i);
  if (fences.empty() || fences.size() > 2) return text;

  const auto is_outside = [&](std::size_t line) {
    return line < fences[0] || line > fences.back();
  };
  bool has_only_prose_outside = fences.size() == 2;
  for (std::size_t i = 0; i < lines.size(); ++i)
    has_only_prose_outside &= !is_outside(i) || !looks_like_code(lines[i]);
  std::string kept;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool drops_code =
        i == fences[0] || i == fences.back() || (has_only_prose_outside && is_outside(i));
    const std::size_t start = lines[i].data() - code.data();
    std::string line = text.substr(start, lines[i].size());
    for (std::size_t at = 0; drops_code && at < line.size(); ++at)
      if (lines[i][at] != ' ') line[at] = ' ';
    kept += (drops_code ? std::string(stripped(line)) : line) + '\n';
  }
  return kept;
}

std::string without_strings(std::string_view line) {
  std::string code;
  bool is_quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (!is_quoted) code += line[i];
    if (is_quoted && line[i] == '\\')
      ++i;
    else
      is_quoted ^= line[i] == '"';
  }
  return code;
}

std::optional<std::string> mishap_in_line(std::string_view line) {
  const std::string code = without_strings(line);
  for (const auto& [written, name, plain] : lookalikes)
    if (code.find(written) != code.npos)
      return plain.empty() ? fmt::format("holds {}, which does not show; type the line again", name)
                           : fmt::format("holds {}, {}; write {}", name, written, plain);
  return std::nullopt;
}

/// Whether nearly every line that is not blank passes the test.
template <class Test>
bool marks_the_lines(const std::vector<std::string_view>& lines, Test test) {
  const auto filled = std::count_if(lines.begin(), lines.end(),
                                    [](std::string_view line) { return !stripped(line).empty(); });
  const auto marked = std::count_if(lines.begin(), lines.end(), [&](std::string_view line) {
    return !stripped(line).empty() && test(stripped(line));
  });
  return marked > 0 && marked * 4 >= filled * 3;
}

std::optional<std::string> mishap_in_file(std::string_view code,
                                          const std::vector<std::string_view>& lines) {
  if (code.find("\033[") != code.npos)
    return "it holds a terminal's colour codes; copy the text again without colours";
  std::string fences;
  for (std::size_t i = 0; i < lines.size(); ++i)
    if (is_fence(lines[i])) fences += fmt::format("{}{}", fences.empty() ? "" : ", ", i + 1);
  if (!fences.empty())
    return fmt::format(
        "this is Markdown with several blocks of code (the fences are in lines {}); "
        "keep the kernel's",
        fences);
  for (const std::string_view call :
       {"clCreateProgramWithSource", "cl::Program", "import pyopencl"})
    if (code.find(call) != code.npos)
      return "this is a host program, not a kernel; give the kernel's own source, or run the "
             "program under `cldelta capture`";
  const auto first = std::find_if(lines.begin(), lines.end(),
                                  [](std::string_view line) { return !stripped(line).empty(); });
  const std::string_view opening = first == lines.end() ? "" : stripped(*first);
  if (opening.starts_with("diff ") || opening.starts_with("--- ") || opening.starts_with("@@ "))
    return "this is a patch; apply it, and give the kernel's file";
  if (opening.starts_with("<") || opening.starts_with("{\\rtf"))
    return "this is a web page or a formatted document; save the kernel as plain text";
  if (marks_the_lines(lines, [](std::string_view line) { return line.starts_with('>'); }))
    return "its lines are quoted with >; remove that from each";
  if (marks_the_lines(lines, [](std::string_view line) {
        return std::isdigit(static_cast<unsigned char>(line[0])) && !line.ends_with(',');
      }))
    return "its lines start with their numbers; remove those";
  for (std::size_t i = 0; i < lines.size(); ++i)
    if (const std::string_view line = stripped(lines[i]);
        line == "[args]" || line == "[expect]" || line == "cldelta")
      return fmt::format(
          "line {} belongs to a header that is in no comment; put the header "
          "between /* cldelta and */",
          i + 1);
  const auto has_kernel = [](std::string_view line) {
    return line.find("kernel void") != line.npos;
  };
  if (has_kernel(code) && std::none_of(lines.begin(), lines.end(), [&](std::string_view line) {
        return has_kernel(without_strings(line));
      }))
    return "the kernel stands in a string among other code; keep only that string, or its text";
  const std::string_view before_bracket = opening.substr(0, opening.find('('));
  if (before_bracket.ends_with("STRINGIFY") ||
      (before_bracket.find("char") != opening.npos && before_bracket.find('=') != opening.npos &&
       before_bracket.find("constant") == opening.npos && before_bracket != opening))
    return "the kernel is the argument of a host program's macro; keep what is in its brackets";
  return std::nullopt;
}

}  // namespace

std::optional<std::string> compiled_format_message(std::string_view bytes) {
  constexpr std::pair<std::string_view, std::string_view> openings[] = {
      {"\x03\x02\x23\x07", "a SPIR-V module"},
      {"\x07\x23\x02\x03", "a SPIR-V module"},
      {"; SPIR-V", "SPIR-V assembly"},
      {"BC\xc0\xde", "LLVM bitcode"},
      {"\xde\xc0\x17\x0b", "LLVM bitcode"},
      {"; ModuleID", "LLVM assembly"},
      {"\177ELF", "a compiled program"},
      {"poclbin", "a compiled program"},
      {"//\n// Generated by NVIDIA NVVM", "PTX assembly"}};
  for (const auto& [opening, format] : openings)
    if (bytes.starts_with(opening))
      return fmt::format("this is {}; give the OpenCL C source that it was made from", format);
  return std::nullopt;
}

std::string unwrapped(std::string text) {
  text = without_fence(std::move(text));
  return kernel_in_host_string(text).value_or(text);
}

std::optional<std::string> pasting_mishap(std::string_view source, const Rejection& rejection) {
  if (rejection.crashed_clang) return std::nullopt;
  const std::string code = without_comments(source);
  const std::vector<std::string_view> lines = split_lines(code);
  if (auto mishap = mishap_in_file(code, lines)) return mishap;
  // What is wrong in a macro is an error only where the macro is used.
  for (std::size_t line = std::min<std::size_t>(rejection.line, lines.size()); line > 0; --line) {
    const std::string_view text = lines[line - 1];
    if (line != rejection.line && !stripped(text).starts_with("#define")) continue;
    if (const auto mishap = mishap_in_line(text)) return fmt::format("line {} {}", line, *mishap);
  }
  return std::nullopt;
}

std::string with_plain_punctuation(std::string_view line) {
  std::string plain;
  char quote = 0;
  bool was_plain_quote = false;
  for (std::size_t i = 0; i < line.size();) {
    const auto lookalike =
        std::find_if(std::begin(lookalikes), std::end(lookalikes), [&](const Lookalike& row) {
          return !row.written.starts_with('&') && line.substr(i).starts_with(row.written);
        });
    const bool replaces = lookalike != std::end(lookalikes) && !(quote && was_plain_quote);
    const std::size_t length = quote == '"' && line[i] == '\\' ? 2 : 1;
    const std::string_view next = replaces ? lookalike->plain : line.substr(i, length);
    i += replaces ? lookalike->written.size() : length;
    plain += next;
    if (quote && next == std::string_view(&quote, 1)) {
      quote = 0;
    } else if (!quote && (next == "\"" || next == "'")) {
      quote = next[0];
      was_plain_quote = !replaces;
    }
  }
  return plain;
}

}  // namespace cldelta::cases
