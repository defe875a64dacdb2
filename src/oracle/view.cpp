#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>

#include "case/features.h"
#include "case/source.h"
#include "device/macros.h"
#include "oracle/limits.h"
#include "oracle/state.h"
#include "process/cancellation.h"

namespace cldelta::oracle {

cases::Shortfall Oracle::State::shortfall_of(const View& view) {
  constexpr std::size_t most_kept = 32;
  const cases::Case& test = view.test;
  std::string kernel;
  for (const cases::Step& step : test.steps) kernel += test.rejection ? "" : step.kernel + ' ';
  for (const std::scoped_lock lock(mutex); const KnownShortfall& known : recent_shortfalls)
    if (test.source && known.source == test.source && known.options == test.options &&
        known.kernel == kernel && known.target == view.target)
      return known.shortfall;
  cases::Shortfall shortfall = cases::shortfall_of(view.target, test);
  const std::scoped_lock lock(mutex);
  recent_shortfalls.push_back({test.source, test.options, kernel, view.target, shortfall});
  if (recent_shortfalls.size() > most_kept) recent_shortfalls.pop_front();
  return shortfall;
}

/// Names what the target lacks, or else gives the case the error that no feature removes.
void Oracle::State::explain_rejection(View& view) {
  const cases::Shortfall shortfall = shortfall_of(view);
  std::optional<cases::Rejection>& rejection = view.test.rejection;
  if (rejection && shortfall.error) rejection = shortfall.error;
  const std::vector<std::string>& lacked =
      shortfall.features.empty() ? shortfall.foreign_extensions : shortfall.features;
  if (lacked.empty()) return;
  view.missing_feature =
      with_detail("needs " + boost::join(lacked, ", "),
                  rejection ? fmt::format("line {}: {}", rejection->line, rejection->message)
                            : "the source has no such kernel without it");
}

View Oracle::State::widest_view(const cases::Case& test) {
  View view{.test = test};
  if (test.rejection && !test.rejection->crashed_clang) {
    const lang::Target wide = cases::with_every_feature({}, test);
    if (cases::Case parsed = cases::retarget(test, wide); !parsed.rejection)
      view = {std::move(parsed), wide};
    else
      explain_rejection(view);
  }
  view.has_open_macros = !view.test.open_macros.empty();
  find_sub_groups(view, nullptr);
  return view;
}

/// Adds to the view's target those of its open macros that the device defines, and parses again,
/// since a branch that is then taken may test more. False if the device would not tell.
bool Oracle::State::probe(const device::Device& device, View& view) {
  const auto key = [&](const std::string& name) {
    return device.id + '\n' + view.test.options + '\n' + name;
  };
  for (bool changed = true; changed;) {
    std::vector<std::string> unknown;
    for (const std::scoped_lock lock(mutex); const std::string& name : view.test.open_macros)
      if (!macros.contains(key(name))) unknown.push_back(name);
    std::optional<std::vector<std::string>> defined = std::vector<std::string>();
    if (!unknown.empty() && is_left_alone(device)) return false;
    if (!unknown.empty()) defined = device::probe_macros(pool, device, unknown, view.test.options);
    if (!defined) return false;

    changed = false;
    {
      const std::scoped_lock lock(mutex);
      for (const std::string& name : unknown) macros[key(name)];
      for (const std::string& macro : *defined)
        macros[key(macro.substr(0, macro.find('=')))] = macro;
      std::vector<std::string>& known = view.target.macros;
      for (const std::string& name : view.test.open_macros) {
        const std::string& macro = macros[key(name)];
        if (macro.empty() || std::find(known.begin(), known.end(), macro) != known.end()) continue;
        known.push_back(macro);
        changed = true;
      }
    }
    if (changed) view.test = retargeter.retarget(view.test, view.target);
  }
  return true;
}

View Oracle::State::view_for(const cases::Case& test, const device::Device& device) {
  View view{test, device.target};
  if (!test.options.ends_with(device.options))
    view.test.options = device::with_own_options(device, test.options);
  try {
    view.test = retargeter.retarget(view.test, view.target);
    view.has_open_macros = !probe(device, view);
  } catch (const process::Cancelled&) {
    throw;
  } catch (const std::runtime_error&) {
    // The kernel may stand under `#ifdef` of an extension.
    explain_rejection(view);
    if (!view.missing_feature) throw;
    return view;
  }
  if (const auto& rejection = view.test.rejection; rejection && !rejection->crashed_clang) {
    view.missing_feature = unmet_need(view.test, device);
    if (!view.missing_feature) explain_rejection(view);
  }
  find_sub_groups(view, &device);
  return view;
}

Examined Oracle::State::examine(View view, reference::Settings reference_settings) const {
  if (view.missing_feature)
    return {
        .test = std::move(view.test),
        .run = {.status = reference::Status::unsupported, .reason = "source for another target"},
        .has_open_macros = view.has_open_macros,
        .missing_feature = std::move(view.missing_feature)};
  reference_settings.target = view.target;
  reference_settings.overlooked = settings.overlooked;
  reference_settings.allows_harmless = settings.allows_harmless;
  reference_settings.cancellation = pool.cancellation();
  reference_settings.sub_groups = view.sub_groups.layout;
  reference_settings.tolerance = settings.tolerance;
  Examined examined = view.uses_sub_groups && !view.sub_groups.layout
                          ? examine_for_common_sub_groups(view.test, reference_settings)
                          : oracle::examine(std::move(view.test), reference_settings);
  examined.has_open_macros = view.has_open_macros;
  examined.sub_groups.was_asked = view.sub_groups.was_asked;
  examined.sub_groups.layout = view.sub_groups.layout;
  return examined;
}

Examined Oracle::examine(const cases::Case& test, const device::Device& device,
                         reference::Settings settings) {
  if (settings.step_limit == reference::Settings{}.step_limit)
    settings.step_limit = state_->settings.step_limit;
  return state_->examine(state_->view_for(test, device), std::move(settings));
}

}  // namespace cldelta::oracle
