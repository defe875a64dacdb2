#include "oracle/examine.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "oracle/features.h"
#include "oracle/printed.h"
#include "reference/judge.h"

namespace cldelta::oracle {
namespace {

reference::Run run_of_rejected(const cases::Rejection& rejection) {
  reference::Run run;
  if (rejection.crashed_clang) {
    run.status = reference::Status::unsupported;
    run.reason = "source that crashes or hangs Clang";
    return run;
  }
  run.status = reference::Status::invalid;
  run.fault = {.kind = reference::FaultKind::ill_formed,
               .line = rejection.line,
               .message = fmt::format("line {}: {}", rejection.line, rejection.message)};
  return run;
}

std::optional<std::string> contradiction_in(const cases::Case& test, const reference::Run& run) {
  if (!test.expectations.empty())
    if (auto contradiction = reference::contradiction(test, run)) return contradiction;
  return printed_contradiction(test, run);
}

Examined examine_once(cases::Case test, const reference::Settings& settings) {
  Examined examined;
  examined.run = test.rejection ? run_of_rejected(*test.rejection) : reference::run(test, settings);
  const reference::Run& run = examined.run;
  if (!run.chosen_local_size.empty()) test.launch().local = run.chosen_local_size;
  for (std::size_t step = 0; step < run.of_steps.size(); ++step)
    if (test.steps[step].local.empty())
      test.steps[step].local = run.of_steps[step].chosen_local_size;
  if (run.status == reference::Status::ran) examined.contradiction = contradiction_in(test, run);
  examined.has_open_macros = !test.open_macros.empty();
  examined.test = std::move(test);
  return examined;
}

/// The sub-groups that a case's [expect] may have been written for.
std::vector<launch::SubGroups> layouts_behind_expect(const cases::Case& test) {
  if (test.expected_sub_groups) return {*test.expected_sub_groups};
  if (const auto required = required_sub_group_size(test)) return {{*required}};
  std::vector<launch::SubGroups> layouts = {{8}, {16}, {32}, {64}, {4}, {128}};
  // Some CPU drivers make each row of a group one sub-group.
  if (const std::vector<std::uint64_t>& local = test.steps.back().local; !local.empty())
    layouts.push_back({static_cast<std::uint32_t>(local.front()), true});
  return layouts;
}

void excuse_expect(Examined& examined, reference::Settings settings) {
  if (!examined.contradiction || !examined.run.sub_groups) return;
  settings.trace = false;
  for (const launch::SubGroups& layout : layouts_behind_expect(examined.test)) {
    if (layout == examined.run.sub_groups) continue;
    settings.sub_groups = layout;
    const reference::Run other = reference::run(examined.test, settings);
    if (other.status != reference::Status::ran || contradiction_in(examined.test, other)) continue;
    examined.contradiction.reset();
    examined.expects_other_sub_groups = true;
    return;
  }
}

}  // namespace

Examined examine(cases::Case test, const reference::Settings& settings) {
  Examined examined = examine_once(std::move(test), settings);
  excuse_expect(examined, settings);
  return examined;
}

Examined examine_for_common_sub_groups(const cases::Case& test, reference::Settings settings) {
  const std::optional<std::uint32_t> required = required_sub_group_size(test);
  std::vector<std::uint32_t> sizes = {8, 16, 32, 64};
  if (required) sizes = {*required};
  std::optional<Examined> valid, invalid;
  std::vector<std::uint32_t> invalid_sizes;
  std::vector<reference::Doubt> doubts;
  for (const std::uint32_t size : sizes) {
    settings.sub_groups = {size};
    Examined one = examine_once(test, settings);
    if (one.run.fault) {
      invalid_sizes.push_back(size);
      if (!invalid) invalid = std::move(one);
    } else if (one.run.status != reference::Status::ran) {
      return one;
    } else {
      if (doubts.empty()) doubts = one.run.doubts;
      if (!valid || (valid->contradiction && !one.contradiction)) valid = std::move(one);
    }
  }
  Examined& examined = valid ? *valid : invalid.value();
  examined.sub_groups.tried_sizes = sizes;
  if (valid && valid->run.doubts.empty()) examined.run.doubts = std::move(doubts);
  if (valid && invalid) {
    examined.sub_groups.is_partly_invalid = true;
    examined.run.doubts.insert(
        examined.run.doubts.begin(),
        {reference::Doubt::Reach::validity, invalid->run.fault->node,
         fmt::format("it is invalid only with sub-groups of {}\n{}", fmt::join(invalid_sizes, ", "),
                     invalid->run.fault->message)});
  }
  excuse_expect(examined, settings);
  return std::move(examined);
}

void set_expect(cases::Case& test, const reference::Run& run) {
  // A device may pass every step, and yet end with what the reference was in doubt of.
  if (test.is_sequence() && !run.doubts.empty()) return;
  test.expectations = reference::expectations_of(test, run);
  const bool prints = !run.printout.work_items.empty() && run.printout.obstacle.empty();
  test.expected_printout = prints ? std::optional(run.printout) : std::nullopt;
  test.expected_sub_groups = run.sub_groups;
}

bool is_beyond_doubt(const Examined& examined) {
  return examined.run.status == reference::Status::ran && examined.run.doubts.empty() &&
         !examined.contradiction && !examined.has_open_macros && !examined.missing_feature;
}

}  // namespace cldelta::oracle
