#include "finding/ir_test.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "case/source.h"
#include "oracle/driver_log.h"
#include "process/shell.h"

namespace cldelta::finding {
namespace {

using Commands = std::vector<launch::Words>;

constexpr std::string_view ir_test_opening = "; Each RUN line should succeed.\n";
constexpr const char* ir_file = "test.ll";

/// Another of LLVM's tools, from where that Clang is: "llc-23" for "clang-23".
std::string sibling_of(const std::string& clang, std::string_view tool) {
  return boost::replace_last_copy(clang, "clang", tool);
}

bool has_word(const launch::Words& words, std::string_view word) {
  return std::ranges::count(words, word) != 0;
}

/// What follows the last -o; empty without one.
std::string output_of(const launch::Words& command) {
  const auto flag = std::find(command.rbegin(), command.rend(), "-o");
  return flag == command.rend() || flag == command.rbegin() ? "" : *std::prev(flag);
}

/// One way to fail without the front end: what makes the IR, and what is then run on it.
struct IrRecipe {
  launch::Words emit;
  Commands commands;
};

std::vector<IrRecipe> recipes_for(const Commands& chain, const std::string& failed_tool) {
  const launch::Words& clang = chain.front();
  launch::Words emit = clang;
  emit.insert(emit.end(), {"-S", "-emit-llvm", "-o", launch::tool_output});
  std::string level = "-O2";
  for (const std::string& word : clang)
    if (word.size() == 3 && word.starts_with("-O")) level = word;

  launch::Words back_end = {sibling_of(clang[0], "llvm-as")};
  if (!has_word(clang, "-emit-llvm")) {
    back_end = {sibling_of(clang[0], "llc"), level,
                has_word(clang, "-S") ? "-filetype=asm" : "-filetype=obj"};
    for (std::size_t at = 1; at < clang.size(); ++at) {
      if (clang[at - 1] == "-mllvm" || clang[at].starts_with("-mcpu="))
        back_end.push_back(clang[at]);
      if (clang[at].starts_with("-march=")) back_end.push_back("-mcpu=" + clang[at].substr(7));
    }
  }
  back_end.insert(back_end.end(), {ir_file, "-o", output_of(clang)});
  IrRecipe optimized{emit, {back_end}};
  for (std::size_t at = 1; at < chain.size() && chain[at - 1][0] != failed_tool; ++at)
    optimized.commands.push_back(chain[at]);

  emit.insert(emit.end(), {"-Xclang", "-disable-llvm-passes"});
  return {
      optimized,
      {emit, {{sibling_of(clang[0], "opt"), level, "-verify-each", "-disable-output", ir_file}}}};
}

/// The longest stretch of plain words in a line: that is the message, and no name or number.
std::string plain_stretch_of(std::string_view line) {
  std::string longest, current;
  for (const char letter : std::string(line) + '\n') {
    if (std::isalpha(static_cast<unsigned char>(letter)) || letter == ' ') {
      current += letter;
      continue;
    }
    if (current.size() > longest.size()) longest = current;
    current.clear();
  }
  return longest;
}

/// Text that the failing tool prints, by which a smaller input is known to fail alike.
std::string mark_of(const launch::Outcome& failed) {
  if (failed.status == launch::Status::refused)
    return plain_stretch_of(oracle::first_error(failed.log));
  if (std::string words = oracle::last_words(failed.diagnostics); !words.empty()) {
    // Clang adds this to what llc says.
    boost::replace_first(words, "error in backend", "");
    return plain_stretch_of(words);
  }
  for (const launch::Frame& frame : failed.crash.stack) {
    // A function's own name stands in the dump whether that is mangled or not.
    const std::string name = frame.symbol.substr(0, frame.symbol.find_first_of("(<"));
    if (name.find("::") != name.npos) return name.substr(name.rfind(':') + 1);
  }
  return failed.status == launch::Status::crashed ? "Stack dump" : "";
}

/// A script that succeeds if the commands fail on the file $1, and print the mark.
std::string interestingness_script(const Commands& commands, const std::string& mark) {
  std::string steps;
  for (const launch::Words& command : commands)
    steps += (steps.empty() ? "" : " && ") + process::shell_line(command);
  return fmt::format(R"sh(#!/bin/sh
cp "$1" {} || exit 1
said=$({{ {}; }} 2>&1) && exit 1
case $said in *{}*) ;; *) exit 1 ;; esac
)sh",
                     ir_file, steps, process::shell_word(mark));
}

/// The IR is the worker's source file. llvm-reduce rewrites its output at each step, so one that is
/// cut short still leaves a result.
Commands reduction_commands(const std::string& clang, const std::string& script,
                            std::chrono::milliseconds patience) {
  constexpr const char* steps = R"(printf %s "$1" >test.sh && chmod +x test.sh && ./test.sh "$4" &&
cp "$4" input.ll || exit 1
timeout --foreground "$3" "$2" --test=./test.sh input.ll -o smaller.ll >/dev/null 2>&1
./test.sh smaller.ll 2>/dev/null && cp smaller.ll "$5" || cp "$4" "$5")";
  return {{"sh", "-c", steps, "sh", script, sibling_of(clang, "llvm-reduce"),
           fmt::format("{:.1f}", std::max(patience.count() / 1e3, 0.1)), launch::tool_source,
           launch::tool_output}};
}

std::string run_lines(Commands commands) {
  std::string lines;
  for (launch::Words& command : commands) {
    command[0] = device::tool_name(command[0]);
    std::string line = process::shell_line(command);
    boost::replace_all(line, ir_file, "%s");
    boost::replace_all(line, launch::tool_output, "%t.out");
    boost::replace_all(line, launch::tool_temporary, "%t");
    lines += "; RUN: " + line + '\n';
  }
  return lines;
}

}  // namespace

std::string ir_test_for(oracle::Oracle& oracle, const cases::Case& reduced,
                        const device::Device& device, const oracle::DeviceResult& failure,
                        std::chrono::milliseconds patience) {
  const std::string mark = mark_of(failure.outcome);
  if (!starts_with_clang(device.chain) || failure.outcome.tool.empty() || mark.empty()) return {};
  const Commands chain = commands_of(device.chain, reduced.options);
  const std::chrono::milliseconds timeout = oracle.settings().timeout;
  for (const IrRecipe& recipe : recipes_for(chain, failure.outcome.tool)) {
    const launch::Outcome emitted =
        oracle.run_tools(device, cases::source_of(reduced), {recipe.emit}, timeout);
    if (!emitted.ok()) continue;
    const launch::Outcome smaller = oracle.run_tools(
        device, emitted.tool_output,
        reduction_commands(chain[0][0], interestingness_script(recipe.commands, mark), patience),
        timeout + patience);
    if (smaller.ok())
      return fmt::format("{}{}\n{}", ir_test_opening, run_lines(recipe.commands),
                         smaller.tool_output);
  }
  return {};
}

bool is_ir_test(std::string_view beginning) { return beginning.starts_with(ir_test_opening); }

}  // namespace cldelta::finding
