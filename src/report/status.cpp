#include "report/status.h"

#include <fmt/core.h>

#include <algorithm>

#include "finding/title.h"
#include "report/campaign.h"

namespace cldelta::report {
namespace {

enum class Ink { plain = 0, bold = 1, dim = 2, red = 31, yellow = 33 };

std::string progress_text(const history::Shard& total, const Activity& activity) {
  std::string text =
      fmt::format("{}{} {} in {}", total.tests,
                  activity.tests_wanted ? fmt::format(" of {}", *activity.tests_wanted) : "",
                  total.kept_source ? "inputs" : "tests", duration_text(total.seconds));
  text += fmt::format(", {:.1f}/s", total.tests / std::max(total.seconds, 1.0));
  if (activity.seconds_left)
    text += fmt::format(", {} left", duration_text(*activity.seconds_left));
  return text;
}

std::string device_row(const std::string& id, const history::DeviceTally& tally, double seconds) {
  const auto count = [&](std::initializer_list<const char*> verdicts) {
    std::uint64_t sum = 0;
    for (const char* verdict : verdicts)
      if (const auto found = tally.verdicts.find(verdict); found != tally.verdicts.end())
        sum += found->second;
    return sum;
  };
  return fmt::format("{:<12.12}{:>9}{:>7.1f}{:>9}{:>7}{:>7}{:>7}{:>6}{:>7}", id, tally.tests,
                     tally.tests / std::max(seconds, 1.0), count({"ok", "permitted"}),
                     count({"wrong-result"}), count({"compiler-crash", "runtime-error"}),
                     count({"build-failure"}), count({"hang"}),
                     count({"undecided", "unsupported"}));
}

}  // namespace

std::vector<std::string> status_screen(const history::Campaign& campaign, const Activity& activity,
                                       const Terminal& terminal) {
  std::vector<std::string> lines;
  const auto add = [&](std::string text, Ink ink = Ink::plain) {
    if (lines.size() + 1 >= terminal.rows) return;
    text.resize(std::min(text.size(), terminal.columns - 1));
    // A driver's words must not move the cursor.
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
    lines.push_back(terminal.colour && ink != Ink::plain
                        ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text)
                        : text);
  };
  const history::Shard total = total_of(campaign);
  add("cldelta fuzz: " + progress_text(total, activity), Ink::bold);
  add("");
  add(fmt::format("{:<12}{:>9}{:>7}{:>9}{:>7}{:>7}{:>7}{:>6}{:>7}", "device", "tests", "/s",
                  "right", "wrong", "crash", "build", "hang", "other"),
      Ink::dim);
  for (const auto& [id, state] : activity.devices) {
    add(device_row(id, total.devices.at(id), total.seconds));
    if (!state.empty()) add("  " + state, Ink::yellow);
  }
  add("");
  for (const std::string& reduction : activity.reductions) add("reducing " + reduction);
  const std::vector<const history::Entry*> findings = findings_of(campaign);
  add(fmt::format("failures waiting: {} to be confirmed, {} to be reduced", activity.unconfirmed,
                  std::count_if(campaign.entries.begin(), campaign.entries.end(),
                                [](const auto& entry) { return !entry.second.is_reduced; })),
      Ink::dim);
  add("");
  add(findings.empty() ? "findings: none yet"
                       : fmt::format("findings: {}, the last {} ago", findings.size(),
                                     duration_text(total.seconds - findings.back()->found_at)),
      findings.empty() ? Ink::bold : Ink::red);
  for (auto entry = findings.rbegin(); entry != findings.rend(); ++entry)
    add(fmt::format("{:>6}x {}: {}", hits_of(**entry), (*entry)->finding.device.id,
                    title_of((*entry)->finding)));
  return lines;
}

std::string status_line(const history::Campaign& campaign, const Activity& activity) {
  return fmt::format("{}; findings: {}; being reduced: {}",
                     progress_text(total_of(campaign), activity), findings_of(campaign).size(),
                     activity.reductions.size());
}

}  // namespace cldelta::report
