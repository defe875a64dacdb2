#include "bisect/transcript.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "family/phrases.h"
#include "oracle/driver_log.h"

namespace cldelta::bisect {
namespace {

using Lines = std::vector<std::string_view>;

/// "BISECT: NOT running pass (12) Early CSE on function (k)"
std::optional<PassRun> pass_run_in(std::string_view line) {
  const std::size_t open = line.find('('), close = line.find(") ");
  if (!line.starts_with("BISECT: ") || open == line.npos || close == line.npos) return std::nullopt;
  PassRun run{.ran = !line.starts_with("BISECT: NOT")};
  std::from_chars(line.data() + open + 1, line.data() + close, run.number);
  const std::string_view rest = line.substr(close + 2);
  run.name = rest.substr(0, rest.find(" on "));
  return run;
}

/// It may follow the sign of a comment.
bool is_dump_heading(std::string_view line) { return line.find("*** IR Dump After") <= 2; }

std::string joined(Lines::const_iterator first, Lines::const_iterator last) {
  std::string text;
  for (; first != last; ++first) text.append(*first) += '\n';
  return text;
}

std::string dump_below(Lines::const_iterator heading, const Lines& lines) {
  return joined(heading + 1, std::find_if(heading + 1, lines.end(), [](std::string_view line) {
                  return is_dump_heading(line) || pass_run_in(line);
                }));
}

bool opens_shader(std::string_view line) { return line.starts_with("shader: "); }

/// A pass's name stands alone on its line. Nothing in a printed shader does.
bool is_pass_name(std::string_view line) {
  return line.find('_') != line.npos &&
         line.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == line.npos;
}

std::string shader_at(Lines::const_iterator opening, const Lines& lines) {
  return joined(opening, std::find_if(opening, lines.end(), is_pass_name));
}

}  // namespace

std::vector<PassRun> llvm_pass_runs(std::string_view transcript) {
  // Each optional pass of the back end comes after one of these, and none of the optimizer's does.
  const family::Phrases opens_back_end = {"CodeGen Prepare", "codegenprepare",
                                          "Instruction Selection", "-isel", "InstructionSelect"};
  const family::Phrases opens_optimizer = {"Annotation2Metadata", "annotation2metadata",
                                           "SimplifyCFGPass", "Promote Memory to Register"};
  std::vector<PassRun> runs;
  bool is_in_back_end = false;
  for (const std::string_view line : oracle::lines_of(transcript))
    if (std::optional<PassRun> run = pass_run_in(line)) {
      is_in_back_end = opens_back_end.found_in(run->name) ||
                       (is_in_back_end && !opens_optimizer.found_in(run->name));
      run->is_of_back_end = is_in_back_end;
      runs.push_back(std::move(*run));
    }
  return runs;
}

IrPair llvm_ir_around(std::string_view transcript, long number) {
  const Lines lines = oracle::lines_of(transcript);
  const auto logged = std::ranges::find_if(lines, [&](std::string_view line) {
    const std::optional<PassRun> run = pass_run_in(line);
    return run && run->number == number;
  });
  if (logged == lines.end()) return {};
  const auto before = std::find_if(std::reverse_iterator(logged), lines.rend(), is_dump_heading);
  const auto after = std::find_if(logged, lines.end(), is_dump_heading);
  return {before == lines.rend() ? "" : dump_below(before.base() - 1, lines),
          after == lines.end() ? "" : dump_below(after, lines)};
}

std::string llvm_pass_at_death(std::string_view diagnostics) {
  const bool is_of_verifier = diagnostics.find("Bad machine code") != diagnostics.npos;
  const std::string_view opening = is_of_verifier ? "# After " : "Running pass ";
  const std::size_t at = is_of_verifier ? diagnostics.find(opening) : diagnostics.rfind(opening);
  if (at == diagnostics.npos) return "";
  std::string_view name = diagnostics.substr(at + opening.size());
  name.remove_prefix(std::min(name.find_first_not_of("'\""), name.size()));
  return std::string(name.substr(0, name.find_first_of("'\"<\n")));
}

std::vector<std::string> nir_passes_with_progress(std::string_view transcript) {
  const Lines lines = oracle::lines_of(transcript);
  std::vector<std::string> passes;
  for (std::size_t at = 1; at < lines.size(); ++at)
    if (opens_shader(lines[at]) && is_pass_name(lines[at - 1]) &&
        std::ranges::find(passes, lines[at - 1]) == passes.end())
      passes.emplace_back(lines[at - 1]);
  return passes;
}

IrPair nir_around(std::string_view transcript, std::string_view pass) {
  const Lines lines = oracle::lines_of(transcript);
  const auto named = std::ranges::adjacent_find(
      lines, [&](auto line, auto next) { return line == pass && opens_shader(next); });
  if (named == lines.end()) return {};
  const auto earlier = std::find_if(std::reverse_iterator(named), lines.rend(), opens_shader);
  return {earlier == lines.rend() ? "" : shader_at(earlier.base() - 1, lines),
          shader_at(named + 1, lines)};
}

}  // namespace cldelta::bisect
