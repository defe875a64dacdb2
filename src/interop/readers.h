#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "case/load.h"

// Other tools' files, each read from its text as if it lay at `path`. Of the overrides, only the
// options count here. A malformed file throws, with the place and the cause.
namespace cldelta::interop {

/// Whether OpenCL C text holds a piglit description.
bool is_piglit(std::string_view text);

/// piglit passes any result where a NaN, an infinity or the largest float is expected, and takes a
/// float tolerance without `ulp` for no bound at all.
enum class PiglitRules : std::uint8_t { as_meant, as_piglit };

/// A case for each [test], or one that only builds.
std::vector<cases::Case> read_piglit(std::string_view text, const std::string& path,
                                     lang::Target target, const cases::Overrides& overrides,
                                     PiglitRules rules = PiglitRules::as_meant);

/// The second half of that: the file's tests, on a case of its program.
std::vector<cases::Case> piglit_tests(const cases::Case& program, std::string_view text,
                                      PiglitRules rules);

cases::Case read_sim(std::string_view text, const std::string& path, const lang::Target& target,
                     const cases::Overrides& overrides);

/// The second half of that: a case of the program that the file names gets the file's launch.
cases::Case with_sim_launch(cases::Case test, std::string_view text);

bool is_clsmith(std::string_view text);
cases::Case read_clsmith(std::string_view text, const std::string& path, const lang::Target& target,
                         const cases::Overrides& overrides);

/// The path of a file that another names, which must lie in the other's folder or an include
/// folder. Empty if there is no such file.
std::optional<std::string> companion_path(const std::string& name, const std::string& path,
                                          const cases::Overrides& overrides);

}  // namespace cldelta::interop
