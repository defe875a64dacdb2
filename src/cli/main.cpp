#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <stdexcept>

#include "cli/command.h"
#include "process/cancellation.h"
#include "process/limits.h"

namespace cldelta::cli {
namespace {

void print_overview(std::FILE* stream) {
  fmt::print(stream,
             "cldelta finds bugs in OpenCL compilers and shrinks them to reproducers.\n\n"
             "usage: cldelta COMMAND [FLAG...]\n\n");
  for (const Command& command : all_commands())
    fmt::print(stream, "  {:<10}{}\n", command.name, command.summary);
  fmt::print(stream,
             "\n`cldelta COMMAND --help` lists a command's flags, with an example.\n"
             "`cldelta --version` prints the version.\n");
}

int run_command(const Command& command, const std::vector<std::string>& words) {
  std::vector<Flag> flags;
  for (const std::vector<Flag>& group : command.flags)
    flags.insert(flags.end(), group.begin(), group.end());
  flags.push_back({"help,h", "", "show this text"});

  const Arguments arguments = [&] {
    try {
      return Arguments(words, flags);
    } catch (const std::logic_error& error) {
      throw std::runtime_error(
          fmt::format("{}; `cldelta {} --help` lists the flags", error.what(), command.name));
    }
  }();
  if (!arguments.has("help")) return command.run(arguments);
  fmt::print("cldelta {}: {}\n\nusage: cldelta {} {}\n\n{}\nexample:\n", command.name,
             command.summary, command.name, command.usage, describe(flags));
  for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
    end = command.example.find('\n', start);
    fmt::print("  {}\n", command.example.substr(start, end - start));
  }
  return 0;
}

/// The library's own words for a failed allocation or thread do not name the limit behind them.
std::string message_of(const std::exception& error) {
  const auto* from_system = dynamic_cast<const std::system_error*>(&error);
  const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&error);
  const bool lacks_thread =
      from_system && from_system->code() == std::errc::resource_unavailable_try_again;
  const std::string what = lacks_memory ? "out of memory" : error.what();
  const std::optional<process::MemoryLimit> limit = process::memory_limit();
  return limit && (lacks_memory || lacks_thread)
             ? fmt::format("{}; raise the limit of `{}`", what, limit->setting)
             : what;
}

int dispatch(std::vector<std::string> words) {
  if (words.empty()) {
    print_overview(stderr);
    return exit_error;
  }
  if (words[0] == "--version") {
    fmt::print("cldelta {}\n", CLDELTA_VERSION);
    return 0;
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    if (words.size() == 1) {
      print_overview(stdout);
      return 0;
    }
    words = {words[1], "--help"};
  }
  for (const Command& command : all_commands())
    if (command.name == words[0]) return run_command(command, {words.begin() + 1, words.end()});
  throw std::runtime_error(
      fmt::format("'{}' is not a command; `cldelta --help` lists them", words[0]));
}

}  // namespace
}  // namespace cldelta::cli

int main(int argc, char** argv) {
  cldelta::process::use_ordinary_stacks();
  try {
    const int code = cldelta::cli::dispatch({argv + 1, argv + argc});
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
    return code;
  } catch (const cldelta::process::Cancelled&) {
    std::fputs("cldelta: interrupted\n", stderr);
    return cldelta::cli::exit_interrupted;
  } catch (const std::filesystem::filesystem_error& error) {
    std::fprintf(stderr, "cldelta: %s: %s\n", error.path1().c_str(),
                 error.code().message().c_str());
    return cldelta::cli::exit_error;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "cldelta: %s\n", cldelta::cli::message_of(error).c_str());
    return cldelta::cli::exit_error;
  }
}
