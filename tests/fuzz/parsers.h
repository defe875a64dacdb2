#pragma once

#include <string_view>

// The parsers of launches, each on one fixed program so that no time goes to Clang. Each returns
// whether it accepted the text. It aborts unless what it read is written and read back the same.
namespace cldelta::tests {

bool exercise_case(std::string_view text);
bool exercise_piglit(std::string_view text);
bool exercise_sim(std::string_view text);

/// A file's bytes, up to the source that a device gets, with the headers of tests/fuzz/source. It
/// aborts if a line is lost on the way to the includes, or if the result still includes a file.
bool exercise_source(std::string_view bytes);

}  // namespace cldelta::tests
