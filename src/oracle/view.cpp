#include <fmt/core.h>

#include <algorithm>

#include "case/features.h"
#include "case/source.h"
#include "device/macros.h"
#include "oracle/limits.h"
#include "oracle/state.h"

namespace cldelta::oracle {

View Oracle::State::widest_view(const cases::Case& test) {
  View view{.test = test};
  if (test.rejection && !test.rejection->crashed_clang) {
    const lang::Target wide = cases::with_every_feature({}, test);
    if (cases::Case parsed = cases::retarget(test, wide); !parsed.rejection)
      view = {std::move(parsed), wide};
  }
  view.has_open_macros = !view.test.open_macros.empty();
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
  view.test = retargeter.retarget(view.test, view.target);
  view.has_open_macros = !probe(device, view);

  // An error in a branch that only this device takes is the kernel's.
  const auto& rejection = view.test.rejection;
  const bool took_own_branch = view.target.macros != device.target.macros;
  if (rejection && !rejection->crashed_clang && !took_own_branch &&
      !widest_view(test).test.rejection)
    view.missing_feature = fmt::format("lacks a feature that the source uses\nline {}: {}",
                                       rejection->line, rejection->message);
  return view;
}

Examined Oracle::State::examine(View view, reference::Settings reference_settings) const {
  reference_settings.target = view.target;
  reference_settings.overlooked = settings.overlooked;
  reference_settings.cancellation = pool.cancellation();
  Examined examined = oracle::examine(std::move(view.test), reference_settings);
  examined.has_open_macros = view.has_open_macros;
  if (view.missing_feature) {
    examined.run = {.status = reference::Status::unsupported,
                    .reason = "source for another target"};
    examined.missing_feature = std::move(view.missing_feature);
  }
  return examined;
}

Examined Oracle::examine(const cases::Case& test, const device::Device& device,
                         reference::Settings settings) {
  if (settings.step_limit == reference::Settings{}.step_limit)
    settings.step_limit = state_->settings.step_limit;
  return state_->examine(state_->view_for(test, device), std::move(settings));
}

}  // namespace cldelta::oracle
