#pragma once

#include <cassert>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "case/buffer.h"
#include "case/printout.h"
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
  BufferId buffer{};
  std::vector<Allowed> cells;
  bool operator==(const Expectation&) const = default;
};

/// Why there is no tree.
struct Rejection {
  bool crashed_clang = false;  ///< Or hung it. Otherwise Clang diagnosed an error.
  std::uint32_t line = 0;
  std::string message;
};

/// In a case of one launch, the argument whose parameter gives a buffer its element type. It passes
/// all of it.
struct OwnBuffer {
  BufferId buffer{};
  bool operator==(const OwnBuffer&) const = default;
};

/// Any other argument that passes a buffer, and in a sequence each one: all of it, or a sub-buffer
/// when `size` is not 0.
struct SharedBuffer {
  BufferId buffer{};
  std::uint64_t offset = 0;  ///< In bytes, as is `size`.
  std::uint64_t size = 0;
  bool operator==(const SharedBuffer&) const = default;
};

using Argument = std::variant<launch::Value, OwnBuffer, SharedBuffer, launch::LocalBuffer,
                              launch::NullBuffer, launch::Sampler>;

/// A launch whose arguments refer to the case's buffers.
using Step = launch::Call<Argument>;

struct Header;

/// A program, its buffers, and the steps that run it on them.
struct Case {
  std::string name;  ///< For messages: the file, or the seed.
  /// The paths that it was read from: its own file, the files that it includes, its side files and
  /// a .sim file's program. Empty for a case that no file gave.
  std::vector<std::string> files;
  lang::Program program;
  std::optional<Rejection> rejection;
  /// The text that `program` was parsed from, which is then what devices get: includes are resolved
  /// and the header is blank lines. Null once the tree is edited.
  std::shared_ptr<const std::string> source;
  std::string options;
  ByBuffer<NamedBuffer> buffers;
  std::vector<Step> steps = {Step{}};
  std::vector<Expectation> expectations;
  std::optional<Printout> expected_printout;
  /// If set, `expectations` and `expected_printout` hold only for a device with these sub-groups.
  std::optional<launch::SubGroups> expected_sub_groups;
  /// Macros that `source` tests and that a driver might define; see frontend::Parsed.
  std::vector<std::string> open_macros;
  /// What `source` tells a compiler and the tree does not hold, each as a sentence with its line.
  std::vector<std::string> unmodelled;
  /// Of a rejected case, whose arguments have no types yet: what `retarget` will make them from.
  std::shared_ptr<const Header> unbound_header;

  void drop_expect() {
    expectations.clear();
    expected_printout.reset();
    expected_sub_groups.reset();
  }

  bool is_sequence() const { return steps.size() > 1; }
  bool only_builds() const { return steps.front().global.empty(); }

  /// The step of a case that is no sequence. For the steps of one, see sequence.h.
  const Step& launch() const {
    assert(steps.size() == 1);
    return steps.front();
  }
  Step& launch() {
    assert(steps.size() == 1);
    return steps.front();
  }
};

}  // namespace cldelta::cases
