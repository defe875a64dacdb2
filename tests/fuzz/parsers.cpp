#include "fuzz/parsers.h"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "case/arguments.h"
#include "case/bind.h"
#include "case/header_comment.h"
#include "case/pasted.h"
#include "case/write.h"
#include "frontend/includes.h"
#include "frontend/lexer.h"
#include "frontend/source_text.h"
#include "interop/readers.h"
#include "support/paths.h"

namespace cldelta::tests {
namespace {

cases::Case program_in(std::string_view file) {
  const std::string path = source_path(file);
  return cases::read_program(cases::read_text(path), path, "", {}, {});
}

/// Sizes from thousands up to the limits are valid, but slow and no more instructive.
bool asks_for_much_memory(std::string_view text) {
  for (const std::string_view opening : {"count", "size", "times", "width", "height", "["})
    for (std::size_t at = 0; (at = text.find(opening, at)) != text.npos;) {
      const std::size_t start = text.find_first_not_of(" \t\"'=+", at += opening.size());
      const std::size_t end = text.find_first_not_of("0123456789abcdefABCDEFxXo_.", start);
      const std::size_t digits = start == text.npos ? 0 : std::min(end, text.size()) - start;
      if (digits > 3 && digits < 12 && std::isdigit(static_cast<unsigned char>(text[start])))
        return true;
    }
  return false;
}

cases::Case with_header_of(cases::Case test, std::string_view text) {
  const cases::SplitCase split = cases::split_case(text);
  if (split.headers.empty()) throw std::runtime_error("there is no header");
  test.launch().arguments.clear();
  test.buffers = {};
  test.expectations.clear();
  const cases::Header header{.root = cases::parse_settings(split.headers[0].toml, "", 1)};
  return cases::completed(cases::bind_header(std::move(test), header));
}

void require_round_trip(const cases::Case& test) noexcept {
  if (test.launch().global.empty()) return;
  const std::string text = cases::case_text(test);
  const cases::Case again = with_header_of(test, text);
  if (cases::same_launch(again, test) && cases::case_text(again) == text) return;
  std::fprintf(stderr, "%s\nreads back as\n%s", text.c_str(), cases::case_text(again).c_str());
  std::abort();
}

template <class Read>
bool exercise(std::string_view text, Read read) try {
  if (asks_for_much_memory(text)) return false;
  for (const cases::Case& test : read()) require_round_trip(test);
  return true;
} catch (const std::runtime_error&) {
  return false;
}

}  // namespace

bool exercise_case(std::string_view text) {
  static const cases::Case program = cases::load_case(source_path("tests/fuzz/case/everything.cl"));
  return exercise(text, [&] { return std::vector{with_header_of(program, text)}; });
}

bool exercise_piglit(std::string_view text) {
  static const cases::Case program = program_in("tests/fuzz/piglit/everything.cl");
  return exercise(
      text, [&] { return interop::piglit_tests(program, text, interop::PiglitRules::as_meant); });
}

bool exercise_sim(std::string_view text) {
  static const cases::Case program = program_in("tests/fuzz/sim/scale.cl");
  return exercise(text, [&] { return std::vector{interop::with_sim_launch(program, text)}; });
}

bool exercise_source(std::string_view bytes) try {
  const std::optional<std::string> plain = frontend::plain_text(bytes);
  if (!plain || cases::compiled_format_message(bytes)) return false;
  const std::string text = cases::unwrapped(*plain);
  const std::string source = cases::split_case(text).source;
  const auto lines = static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
  if (std::count(source.begin(), source.end(), '\n') != lines) std::abort();
  cases::pasting_mishap(source, {.line = lines});

  const std::string folder = source_path("tests/fuzz/source");
  const std::string resolved =
      frontend::resolve_includes(source, {.own = folder, .readable = {folder}}, "", {}).source;
  for (const std::string& given : {resolved, frontend::without_line_marks(resolved)})
    for (const frontend::Directive& directive : frontend::directives_in(given))
      if (directive.includes()) std::abort();
  return true;
} catch (const std::runtime_error&) {
  return false;
}

}  // namespace cldelta::tests
