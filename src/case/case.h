#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lang/program.h"
#include "launch/launch.h"

namespace cldelta::cases {

/// The values that one scalar of a result may have. Bits are canonical for the scalar's type.
struct Allowed {
  enum class Kind : std::uint8_t {
    exact,      ///< `nominal` alone.
    range,      ///< `low` to `high`, with -0 below +0 for floats; or NaN if `may_be_nan`.
    nan,        ///< Any NaN.
    any,        ///< Not compared.
    unordered,  ///< The cells of one `group` hold their nominal values in some order.
  };
  Kind kind = Kind::exact;
  bool may_be_nan = false;
  std::uint32_t group = 0;
  std::uint64_t nominal = 0;
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  bool operator==(const Allowed&) const = default;
};

/// The right final contents of one buffer: an entry for each flat scalar (see Layout::slots_of).
struct Expectation {
  std::uint32_t argument = 0;
  std::vector<Allowed> cells;
  bool operator==(const Expectation&) const = default;
};

/// Why there is no tree.
struct Rejection {
  bool crashed_clang = false;  ///< Or hung it. Otherwise Clang diagnosed an error.
  std::uint32_t line = 0;
  std::string message;
};

struct Header;

/// A program with its launch and data.
struct Case {
  std::string name;  ///< For messages: the file, or the seed.
  lang::Program program;
  std::optional<Rejection> rejection;
  /// The text that `program` was parsed from, which is then what devices get: includes are resolved
  /// and the header is blank lines. Null once the tree is edited.
  std::shared_ptr<const std::string> source;
  std::string options;
  launch::Launch launch;
  std::vector<Expectation> expectations;
  /// Macros that `source` tests and that a driver might define; see frontend::Parsed.
  std::vector<std::string> open_macros;
  /// Of a rejected case, whose arguments have no types yet: what `retarget` will make them from.
  std::shared_ptr<const Header> unbound_header;
};

}  // namespace cldelta::cases
