#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "case/case.h"
#include "reference/reference.h"

namespace cldelta::reference {

enum class Agreement : std::uint8_t { equal, permitted, wrong, undecided };

/// One scalar of a result that is not the nominal one.
struct Difference {
  cases::BufferId buffer{};
  std::uint64_t cell = 0;  ///< Among the buffer's flat scalars.
  lang::Scalar scalar{};
  cases::Allowed expected;
  std::uint64_t actual = 0;
  lang::NodeId writer{};              ///< The last store to it; none if the kernel never writes it.
  std::optional<GlobalId> work_item;  ///< That made the store.
  lang::NodeId origin{};              ///< The inexact operation behind `expected`, if there is one.
};

struct Judgement {
  Agreement agreement = Agreement::equal;
  std::uint64_t cells = 0;              ///< Compared.
  std::uint64_t differing_cells = 0;    ///< If wrong, only those that no allowed result explains.
  std::vector<Difference> differences;  ///< The first few of those.
  /// For the user, in lines: the first difference; by how many ULP a bound is missed; which
  /// operation permits it, and the option that rules that out; or why it is undecided.
  std::string message;
  std::uint64_t outputs = 0;  ///< The cells that the kernel stores to.
  std::uint64_t judged = 0;   ///< Those of them that may not hold just any value.
  /// Over the float outputs, the greatest distance from the nominal value; none if there are none.
  std::optional<std::uint64_t> largest_ulp_error;
  /// It is undecided because a result is far off where the specification sets no bound.
  bool is_implausible = false;
};

/// Compares a device's results with all that the specification allows. `run` has the status `ran`.
Judgement judge(const cases::Case& test, const Run& run, const cases::Results& actual);

/// Compares the text that a device printed with the run's. It counts lines as cells, and lists no
/// differences.
Judgement judge_printed(const Run& run, std::string_view actual);

/// Compares results with the case's own [expect] alone: `equal` or `wrong`, or `permitted` by the
/// tolerance.
Judgement judge_by_expectations(const cases::Case& test, const cases::Results& actual,
                                const std::optional<Tolerance>& tolerance = std::nullopt);

/// Where the case's [expect] contradicts the reference, says so with both values.
std::optional<std::string> contradiction(const cases::Case& test, const Run& run);

/// The allowed results as an [expect] table, for each buffer that the kernel could write. With
/// forks a cell's entry covers every path, so the table may allow more than `judge` does.
std::vector<cases::Expectation> expectations_of(const cases::Case& test, const Run& run);

}  // namespace cldelta::reference
