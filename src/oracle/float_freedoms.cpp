#include "oracle/float_freedoms.h"

#include <algorithm>
#include <cmath>

#include "case/data.h"
#include "lang/build_options.h"
#include "lang/queries.h"

namespace cldelta::oracle {
namespace {

bool has_nested_float_arithmetic(const lang::Program& program) {
  return std::ranges::any_of(program.declarations, [](const lang::NodePtr& declaration) {
    return lang::contains(*declaration, [](const lang::Node& node) {
      return !lang::contractible_operands(node).empty();
    });
  });
}

bool is_a_contraction(const Examined& examined, const lang::Target& target,
                      const DeviceResult& result, const reference::Settings& asked) {
  const reference::Run& first = examined.run;
  if (first.sample || !has_nested_float_arithmetic(examined.test.program)) return false;
  // Wider ranges may add forks, and each is followed.
  constexpr std::uint64_t growth = 4, spare_steps = 1'000'000;
  reference::Settings settings{.target = target,
                               .step_limit = growth * first.steps + spare_steps,
                               .cancellation = asked.cancellation,
                               .sub_groups = first.sub_groups,
                               .tolerance = asked.tolerance,
                               .inheritance = first.inheritance,
                               .contracts_expressions = true};
  for (const reference::Fault& fault : first.overlooked) settings.overlooked.push_back(fault.kind);
  const reference::Run run = reference::run(examined.test, settings);
  return run.status == reference::Status::ran &&
         reference::judge(examined.test, run, result.results).agreement ==
             reference::Agreement::permitted;
}

bool is_not_finite(const reference::Difference& difference) {
  return lang::is_float(difference.scalar) &&
         !std::isfinite(cases::float_value(difference.scalar, difference.actual));
}

}  // namespace

std::optional<std::string> rare_float_freedom(const Examined& examined, const lang::Target& target,
                                              const DeviceResult& result,
                                              const reference::Settings& asked) {
  if (examined.run.status != reference::Status::ran || result.printed_mismatch ||
      result.judgement.agreement != reference::Agreement::wrong)
    return std::nullopt;
  if (lang::parse_build_options(examined.test.options).unsafe_math) {
    const std::vector<reference::Difference>& wrong = result.judgement.differences;
    if (wrong.empty() || !std::ranges::all_of(wrong, is_not_finite)) return std::nullopt;
    return "unsafe math lets a compiler regroup products, and a group may overflow";
  }
  if (!is_a_contraction(examined, target, result, asked)) return std::nullopt;
  return "C lets a compiler leave out every rounding within an expression, which gives this\n"
         "to rule it out, add `#pragma OPENCL FP_CONTRACT OFF`";
}

}  // namespace cldelta::oracle
