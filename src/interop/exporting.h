#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "case/data.h"
#include "case/sequence.h"
#include "interop/export.h"

// What the exporters share.
namespace cldelta::interop {

/// The text that a device gets, without blank lines in place of a header.
std::string exported_source(const cases::Case& test);

/// Whether a driver is right to refuse the source, and only a crash or a hang is a bug.
inline bool is_ill_formed(const cases::Case& test) {
  return test.rejection && !test.rejection->crashed_clang;
}

/// The extensions, and features of OpenCL C 3.0, without which a device may refuse the source.
/// Costs a parse.
std::vector<std::string> needed_extensions(const cases::Case& test);

/// The expected printout; null if there is none that can be compared.
const cases::Printout* compared_printout(const cases::Case& test);

/// The parameter's name if any language takes it as part of an identifier, else "argument_3". In
/// a sequence, "step2_" stands before that.
std::string exported_name(const cases::Case& test, cases::Passing passing);

/// That of the parameter that owns the buffer. In a sequence its own, or else "buffer_3".
std::string exported_name(const cases::Case& test, cases::BufferId buffer);

/// The fewest leading units that, repeated and cut to length, give all the bytes.
launch::Bytes shortest_pattern(const launch::Bytes& bytes, std::uint64_t unit);

/// Bytes as an array of one scalar type, padding included.
struct PlainArray {
  lang::Scalar scalar{};
  std::vector<std::uint64_t> values;
  /// Unsigned bits, where the kernel's own scalars would not read back the same.
  bool is_raw = false;
};
PlainArray plain_array(const cases::Shape& shape, const launch::Bytes& bytes);

/// Consecutive cells of one type that allow the same.
struct ExpectedStretch {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  lang::Scalar scalar{};
  cases::Allowed allowed;
};
/// Without the cells that allow anything.
std::vector<ExpectedStretch> expected_stretches(const cases::Shape& shape,
                                                const cases::Expectation& expectation);

/// Each line after `opening`, changed where it could end a comment in C or Python, or continue it.
std::string commented(std::string_view text, std::string_view opening);

}  // namespace cldelta::interop
