#include "oracle/compare.h"

#include <fmt/format.h>

#include <algorithm>

#include "case/data.h"
#include "oracle/oracle.h"
#include "oracle/printed.h"
#include "reference/allowed.h"

namespace cldelta::oracle {
namespace {

class Comparer {
 public:
  Comparer(const DeviceResult& a, const DeviceResult& b,
           const std::optional<reference::Tolerance>& tolerance)
      : a_(a), b_(b), tolerance_(tolerance) {}

  Comparison compare(const cases::Case& test) && {
    if (!a_.results.empty() && !b_.results.empty())
      for (const cases::BufferId buffer : test.buffers.ids()) compare_buffer(test, buffer);
    if (a_.outcome.printed && b_.outcome.printed)
      compare_lines(sorted_lines(*a_.outcome.printed), sorted_lines(*b_.outcome.printed));
    comparison_.coverage.judged = comparison_.coverage.outputs;
    return std::move(comparison_);
  }

 private:
  /// Whether this difference is the first.
  bool count_difference() { return comparison_.differing++ == 0; }

  void compare_buffer(const cases::Case& test, cases::BufferId buffer) {
    const launch::Bytes& before = test.buffers[buffer].bytes();
    const launch::Bytes &left = a_.results[buffer], &right = b_.results[buffer];
    const std::string& name = test.buffers[buffer].name;
    if (left.size() != right.size() || left.size() != before.size()) {
      if (left != right && count_difference())
        comparison_.first =
            fmt::format("{} has another size on {} than on {}", name, a_.device, b_.device);
      return;
    }
    if (left == before && right == before) return;
    const cases::Shape shape = cases::shape_of(test, buffer);
    for (std::uint64_t cell = 0; cell < shape.cells_in(left.size()); ++cell) {
      const lang::Slot slot = shape.slot(cell);
      const std::uint64_t x = cases::read_scalar(left, slot), y = cases::read_scalar(right, slot);
      if (x != y || x != cases::read_scalar(before, slot))
        compare_output(name, cell, slot.scalar, x, y);
    }
  }

  void compare_output(const std::string& name, std::uint64_t cell, lang::Scalar scalar,
                      std::uint64_t x, std::uint64_t y) {
    Coverage& coverage = comparison_.coverage;
    ++coverage.outputs;
    std::uint64_t ulp = 0;
    if (lang::is_float(scalar)) {
      const int nans = cases::is_nan(scalar, x) + cases::is_nan(scalar, y);
      if (nans == 2) return;
      if (nans == 0) ulp = reference::ulp_distance(scalar, x, y);
      coverage.largest_ulp_error = std::max(coverage.largest_ulp_error.value_or(0), ulp);
    }
    if (x == y) return;
    if (const auto near = reference::tolerated_range(scalar, y, tolerance_);
        near && reference::accepts(scalar, *near, x))
      ++comparison_.tolerated;
    else if (count_difference())
      comparison_.first =
          fmt::format("{}[{}] is {} on {} and {} on {}{}", name, cell,
                      cases::format_scalar(scalar, x), a_.device, cases::format_scalar(scalar, y),
                      b_.device, ulp ? fmt::format(": {} ulp apart", ulp) : "");
  }

  void compare_lines(const std::vector<std::string>& left, const std::vector<std::string>& right) {
    Coverage& coverage = comparison_.coverage;
    coverage.judged_lines = coverage.printed_lines = std::max(left.size(), right.size());
    if (left == right || !count_difference()) return;
    const auto [x, y] = std::ranges::mismatch(left, right);
    const bool is_left = y == right.end() || (x != left.end() && *x < *y);
    comparison_.first =
        fmt::format("{:?} is printed on {} and not on {}", (is_left ? *x : *y).substr(0, 100),
                    (is_left ? a_ : b_).device, (is_left ? b_ : a_).device);
  }

  const DeviceResult& a_;
  const DeviceResult& b_;
  const std::optional<reference::Tolerance>& tolerance_;
  Comparison comparison_;
};

}  // namespace

Comparison compare(const cases::Case& test, const DeviceResult& a, const DeviceResult& b,
                   const std::optional<reference::Tolerance>& tolerance) {
  return Comparer(a, b, tolerance).compare(test);
}

std::optional<std::string> compare_results(const cases::Case& test, const DeviceResult& a,
                                           const DeviceResult& b) {
  Comparison comparison = compare(test, a, b);
  return comparison.differing ? std::optional(std::move(comparison.first)) : std::nullopt;
}

}  // namespace cldelta::oracle
