#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "case/case.h"
#include "lang/target.h"

// Reading case files. A malformed one throws, with the place and the cure. Source that Clang
// rejects is no error: the case has a `rejection`. For files of any format, see interop/load.h.
namespace cldelta::cases {

/// What the command line says about a launch. It wins over a file's header.
struct Overrides {
  std::optional<std::vector<std::uint64_t>> global;
  std::optional<std::vector<std::uint64_t>> local;
  std::optional<std::string> kernel;
  /// Replaces the file's options, unless it holds nothing but -I. Its -I may name any folder.
  std::optional<std::string> options;
  std::vector<std::string> arguments;  ///< Each NAME=TOML.
};

/// A user's file, which with the overrides must give the whole launch.
Case load_case(const std::string& path, const lang::Target& target = {},
               const Overrides& overrides = {});

/// Text that cldelta wrote itself. It can name no other file.
Case parse_case(std::string_view text, std::string name, const lang::Target& target = {});

/// A case whose launch may have gaps.
struct Draft {
  Case test;
  /// Those to choose from, if there are several and none is named. The rest is then not filled in.
  std::vector<std::string> kernels;
  bool lacks_global = false;
  /// Parameters that were given nothing; each has a NullBuffer for now.
  std::vector<std::uint32_t> lacking_arguments;
  std::shared_ptr<const Header> header;  ///< Set with `kernels`, for with_kernel().
};

/// The draft for one of its `kernels`, with which it shares the source and the tree.
Draft with_kernel(const Draft& undecided, const std::string& kernel);

/// The case of a draft; throws, naming what is missing, if it has gaps.
Case completed(Draft draft);

/// A user's file as plain text, with LF line ends, and out of the Markdown fence or the string
/// literal that it was pasted in. Throws if it is no text.
std::string read_text(const std::string& path);

/// Whether the text has a comment that opens with `cldelta`.
bool has_header(std::string_view text);

/// Such text, as if it were the file at `path`.
Draft read_draft(std::string_view text, const std::string& path, const lang::Target& target,
                 const Overrides& overrides);

/// A case of a user's source alone, with no launch yet. `options` are the file's own, which the
/// overrides' replace; includes are looked for beside `path`.
Case read_program(std::string_view source, const std::string& path, std::string_view options,
                  const lang::Target& target, const Overrides& overrides);

/// Throws, naming the case, unless its sizes are those of a valid launch within the limits.
void check_sizes(const Case& test);

}  // namespace cldelta::cases
