#include "frontend/frontend.h"

#include <fmt/core.h>

#include <stdexcept>

#include "frontend/compiler.h"
#include "frontend/guard.h"
#include "lang/build_options.h"
#include "process/interruptible.h"

namespace cldelta::frontend {

namespace {

/// After Ctrl-C, a parse that is part of saving the results gets the time that a sane one takes.
constexpr std::chrono::seconds patience_with_clang(1);

Parsed parse_here(std::string_view source, std::string_view options, const lang::Target& target,
                  Origin origin) {
  for (const std::string& option : lang::parse_build_options(options).unknown)
    if (option.starts_with("-cl-std"))
      return {.error = Diagnostic{.message = option +
                                             " names no version of OpenCL C from CL1.0 to CL3.1"}};
  Dialect dialect = dialect_for(options, target);
  declare_other_builtins(dialect, source, target);
  Parsed parsed;
  if (auto mishap = run_guarded({Stage::parse, source, dialect}, origin,
                                [&] { parsed = run_parser(source, dialect); }))
    parsed.error = Diagnostic{.crashed_clang = true, .message = *mishap};
  if (origin == Origin::foreign && parsed.error &&
      parsed.error->message.starts_with("bracket nesting"))
    throw std::runtime_error(fmt::format(
        "line {} has brackets nested deeper than the limit of 256; split it", parsed.error->line));
  parsed.program.address_bits = target.address_bits;
  return parsed;
}

std::optional<Preprocessed> preprocess_here(std::string_view source, std::string_view options,
                                            const lang::Target& target, Origin origin) {
  Dialect dialect = dialect_for(options, target);
  keep_reinterpretations(dialect);
  std::optional<Preprocessed> result;
  run_guarded({Stage::preprocess, source, dialect}, origin,
              [&] { result = run_preprocessor(source, dialect); });
  return result;
}

/// Short text that cldelta printed takes Clang no time, and so needs no thread to wait for it.
template <class Result>
Result unless_interrupted(Result (*work)(std::string_view, std::string_view, const lang::Target&,
                                         Origin),
                          std::string_view source, std::string_view options,
                          const lang::Target& target, Origin origin) {
  constexpr std::size_t quick_bytes = 64 << 10;
  if (origin == Origin::printed && source.size() < quick_bytes)
    return work(source, options, target, origin);
  return process::interruptibly(
      [=, text = std::string(source), flags = std::string(options)] {
        return work(text, flags, target, origin);
      },
      patience_with_clang);
}

}  // namespace

Parsed parse(std::string_view source, std::string_view options, const lang::Target& target,
             Origin origin) {
  return unless_interrupted(parse_here, source, options, target, origin);
}

std::optional<Preprocessed> preprocess(std::string_view source, std::string_view options,
                                       const lang::Target& target, Origin origin) {
  return unless_interrupted(preprocess_here, source, options, target, origin);
}

}  // namespace cldelta::frontend
