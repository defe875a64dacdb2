#include "oracle/signature.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cctype>
#include <charconv>
#include <csignal>
#include <regex>

#include "family/family.h"
#include "lang/builtins.h"
#include "oracle/driver_log.h"

namespace cldelta::oracle {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::size_t most_signature_characters = 160;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '.' || c == '/' ||
         c == '%' || c == '@';
}

std::string without_digits(std::string_view word) {
  std::string kept;
  for (const char c : word)
    if (!is_digit(c)) kept += c;
  return kept;
}

/// "pown" of "_Z4pownDv4_fDv4_i"; empty for a name that is not mangled.
std::string_view unmangled(std::string_view word) {
  const std::size_t start = word.find("_Z");
  if (start == npos) return {};
  std::size_t length = 0;
  const char* name =
      std::from_chars(word.data() + start + 2, word.data() + word.size(), length).ptr;
  return word.substr(name - word.data(), length);
}

/// LLVM's and SPIR-V's spellings: i32, v4f32, u8vec4.
bool is_machine_type(std::string_view word) {
  const std::string letters = without_digits(word);
  return letters.size() < word.size() &&
         (letters == "i" || letters == "f" || letters == "vi" || letters == "vf" ||
          letters == "t" || letters.ends_with("vec"));
}

/// A driver declares the members of some families together, so they fail together.
std::string general_function(std::string_view name) {
  const lang::Builtin* builtin = lang::find_builtin(name);
  if (builtin &&
      (builtin->family == lang::Family::atomic || builtin->family == lang::Family::convert))
    return fmt::format("{}_*", name.substr(0, name.find('_')));
  return without_digits(name);
}

std::string general_word(std::string_view word, bool quoted,
                         const std::vector<std::string>& names) {
  if (word.find('/') != npos || word.ends_with(".cl")) return "FILE";
  if (word[0] == '%' || std::find(names.begin(), names.end(), word) != names.end()) return "NAME";
  if (is_digit(word[0]) || is_machine_type(word)) return "N";
  if (const std::string_view name = unmangled(word); !name.empty()) return general_function(name);
  if (word.starts_with("llvm.")) {
    // An intrinsic's name ends with the types that it is used on.
    const std::size_t digit = word.find_first_of("0123456789");
    return std::string(digit == npos ? word : word.substr(0, word.rfind('.', digit)));
  }
  return quoted && !lang::find_builtin(word) ? "NAME" : general_function(word);
}

/// A quotation of one word may name a builtin. A longer one is a type or a piece of the source.
std::string generalize(std::string_view line, const std::vector<std::string>& names) {
  std::string general;
  for (std::size_t at = 0; at < line.size();) {
    std::size_t end = at;
    while (end < line.size() && is_word_character(line[end])) ++end;
    while (end > at && line[end - 1] == '.') --end;
    const bool opens = line[at] == '\'' && (at == 0 || !is_word_character(line[at - 1]));
    if (end > at) {
      general += general_word(line.substr(at, end - at), false, names);
    } else if (opens && (end = line.find('\'', at + 1)) != npos && end > at + 1) {
      const std::string_view inside = line.substr(at + 1, end++ - at - 1);
      general += inside.find(' ') == npos ? general_word(inside, true, names) : "NAME";
    } else {
      end = at + 1;
      if (!std::isspace(static_cast<unsigned char>(line[at])))
        general += line[at];
      else if (!general.empty() && general.back() != ' ')
        general += ' ';
    }
    at = end;
  }
  for (std::size_t alias; (alias = general.find(" (aka NAME)")) != npos;) general.erase(alias, 11);
  // A printed instruction goes on, after its opcode, with operands that differ every time.
  if (const std::size_t equals = general.find(" = "); equals != npos)
    general.resize(std::min(general.size(), general.find_first_of(" <", equals + 3)));
  return general.substr(0, most_signature_characters);
}

std::string_view after(std::string_view line, std::string_view marker) {
  const std::size_t at = line.find(marker);
  return at == npos ? line : line.substr(at + marker.size());
}

/// The driver's own source text: nothing of the kernel is in it, so it is kept as it is.
std::string assertion_signature(std::string_view line) {
  const std::size_t start = line.find("Assertion ");
  std::string_view place = line.substr(0, start);
  place = after(place, ": ");  // The program's name.
  place = place.substr(0, place.find(':'));
  return fmt::format("{}: {}", place.substr(place.rfind('/') + 1),
                     line.substr(start, most_signature_characters));
}

bool is_runtime_frame(const launch::Frame& frame) {
  for (const std::string_view module : {"libc.", "libc-", "libpthread", "libstdc++", "libgcc",
                                        "ld-", "linux-vdso", "cldelta-worker", "libOpenCL"})
    if (frame.module.starts_with(module)) return true;
  return frame.module.empty();
}

std::string frame_name(const launch::Frame& frame) {
  if (!frame.symbol.empty()) return frame.symbol.substr(0, frame.symbol.find_first_of("(<"));
  return fmt::format("{}+{:#x}", frame.module, frame.offset);
}

std::string top_frames(const std::vector<launch::Frame>& stack) {
  std::vector<std::string> frames;
  for (const launch::Frame& frame : stack)
    if (!is_runtime_frame(frame)) frames.push_back(frame_name(frame));
  // Endless recursion overflows the stack in any of its functions, so the cycle names the bug.
  constexpr std::ptrdiff_t endless = 12;
  std::string cycle;
  for (const std::string& frame : frames)
    if (std::count(frames.begin(), frames.end(), frame) >= endless &&
        std::find(frames.end() - endless, frames.end(), frame) != frames.end() &&
        (cycle.empty() || frame < cycle))
      cycle = frame;
  if (!cycle.empty()) return "recursion through " + cycle;
  frames.resize(std::min<std::size_t>(frames.size(), 2));
  return fmt::format("{}", fmt::join(frames, " < "));
}

std::string ending_of(const launch::Crash& crash) {
  switch (crash.signal) {
    case 0: return fmt::format("exit({})", crash.exit_status);
    case SIGSEGV:
    case SIGBUS: return "bad memory access";
    case SIGABRT: return "abort";
    case SIGFPE: return "arithmetic trap";
    case SIGILL:
    case SIGTRAP: return "illegal instruction";
    default: return fmt::format("signal {}", crash.signal);
  }
}

/// The innermost of the passes that LLVM's stack dump lists; empty if it lists none.
std::string_view running_pass(std::string_view diagnostics) {
  constexpr std::string_view opening = "Running pass ";
  const std::size_t at = diagnostics.rfind(opening);
  if (at == npos || at + opening.size() >= diagnostics.size()) return {};
  // The name is quoted, and options may follow it in angle brackets.
  const std::string_view name = diagnostics.substr(at + opening.size() + 1);
  return name.substr(0, name.find_first_of("'\"<\n"));
}

std::string crash_text(const launch::Outcome& outcome, const std::vector<std::string>& names) {
  const std::string words = last_words(outcome.diagnostics);
  if (words.find("Assertion ") != npos) return assertion_signature(words);
  for (const family::Family& family : family::all())
    if (const auto read = family.reading.crash_signature)
      if (std::optional<std::string> own = read(words)) return std::move(*own);
  if (!words.empty()) return generalize(words, names);

  // A damaged heap is noticed anywhere, and a kernel's own code has no stable frames.
  const family::Phrases damaged_heap = {"free():", "malloc():", "corrupt", "munmap_chunk"};
  if (damaged_heap.found_in_any_case(outcome.diagnostics)) return "bad memory access";
  const std::string frames = outcome.crash.in_compiler ? top_frames(outcome.crash.stack) : "";
  // A tool that catches its own crash does not tell the signal.
  const bool was_caught = !outcome.tool.empty() && outcome.crash.signal == 0;
  const std::string_view pass = outcome.tool.empty() ? "" : running_pass(outcome.diagnostics);
  return (was_caught ? "crash" : ending_of(outcome.crash)) +
         (pass.empty() ? "" : fmt::format(" of the pass '{}'", pass)) +
         (frames.empty() ? "" : " in " + frames);
}

std::string_view first_error_without_place(std::string_view log) {
  std::string_view message = after(first_error(log), "error: ");
  for (const family::Family& family : family::all())
    if (family.reading.without_place) message = family.reading.without_place(message);
  return message;
}

}  // namespace

// Only the text is stored, so these go by the text.
bool Signature::names_a_check() const {
  return family::Phrases{"assertion", "panic", "unsupported"}.found_in_any_case(text_);
}

bool Signature::is_a_message() const {
  return names_a_check() || boost::icontains(text_, "error:");
}

Signature log_signature(std::string_view log, const std::vector<std::string>& names) {
  return Signature(generalize(first_error_without_place(log), names));
}

std::string objection_in(std::string_view log) {
  // The SPIR-V tools give a place in a module that the reader has not seen.
  static const std::regex place(R"(^(line \d+|\(file=[^)]*\)): )");
  const std::string line(first_error_without_place(log).substr(0, most_signature_characters));
  return std::regex_replace(line, place, "");
}

Signature crash_signature(const launch::Outcome& outcome, const std::vector<std::string>& names) {
  return Signature(crash_text(outcome, names));
}

}  // namespace cldelta::oracle
