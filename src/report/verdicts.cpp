#include "report/verdicts.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <functional>
#include <nlohmann/json.hpp>

#include "oracle/driver_log.h"

namespace cldelta::report {
namespace {

std::string indented(std::string_view text) {
  std::string lines;
  for (const std::string_view line : oracle::lines_of(text)) lines += fmt::format("\n  {}", line);
  return lines;
}

/// The message's first line goes in brackets, and the rest below.
std::string with_message(const std::string& heading, std::string_view message) {
  if (message.empty()) return heading;
  const std::string_view first = message.substr(0, message.find('\n'));
  return fmt::format("{} ({}){}", heading, first, indented(message.substr(first.size())));
}

std::string share_of(std::uint64_t part, std::uint64_t whole, std::string_view noun) {
  return fmt::format("{} of {} {}{}", part, whole, noun, whole == 1 ? "" : "s");
}

std::string shares_judged(const oracle::Coverage& coverage) {
  std::vector<std::string> shares;
  if (coverage.outputs > 0) shares.push_back(share_of(coverage.judged, coverage.outputs, "output"));
  if (coverage.printed_lines > 0)
    shares.push_back(share_of(coverage.judged_lines, coverage.printed_lines, "printed line"));
  return boost::join(shares, " and ");
}

/// A pass that judged nothing says that first.
std::string message_with_coverage(const oracle::DeviceResult& device) {
  if (!device.coverage && !is_right(device.verdict)) return device.message;
  if (device.is_of_compiler) return oracle::with_detail("built; nothing ran", device.message);
  const std::string coverage = describe(device.coverage);
  return is_right(device.verdict) && (!device.coverage || device.coverage->is_empty())
             ? oracle::with_detail(coverage, device.message)
             : oracle::with_detail(device.message, coverage);
}

/// Names the devices only if the kernel is valid on another.
/// Lines on the faults of other kinds, and on which faults can change the results.
std::string weighed_faults(const oracle::CaseResult& result) {
  std::string text;
  bool are_harmless = !result.faults.empty();
  for (const reference::Fault& fault : result.faults) {
    are_harmless = are_harmless && fault.is_harmless;
    if (fault.message != result.fault->message)
      text += fmt::format("\nalso {}, which {} the results: {}", name_of(fault.kind),
                          fault.is_harmless ? "does not reach" : "can change", fault.message);
    else if (fault.is_harmless)
      text += "\nthat does not reach the results";
  }
  return are_harmless ? text + "\nto judge the devices all the same, give --allow harmless" : text;
}

std::string heading_of_fault(const oracle::CaseResult& result) {
  std::vector<std::string> ids;
  bool is_valid_elsewhere = false;
  for (const oracle::DeviceResult& device : result.devices) {
    if (device.verdict == oracle::Verdict::invalid) ids.push_back(device.device);
    is_valid_elsewhere |= device.coverage.has_value();
  }
  return is_valid_elsewhere && !ids.empty() ? "invalid on " + boost::join(ids, ", ") : "invalid";
}

/// What is equal for the same failure in another case; empty for what is no failure.
std::string identity_of(const oracle::DeviceResult& device, const std::string& message) {
  using enum oracle::Verdict;
  switch (device.verdict) {
    case ok:
    case permitted:
    case invalid: return "";
    case build_failure:
    case compiler_crash: return device.signature.text();
    case unsupported: return message.substr(0, message.find('\n'));
    default: return message;
  }
}

std::string undefined_macros_note(const oracle::CaseResult& result) {
  return "taken as undefined: " + boost::join(result.undefined_macros, ", ");
}

/// As many items as fit, and how many more there are. Sets `is_cut` if there are any.
std::string first_items(const std::vector<std::string>& items, std::string_view separator,
                        std::size_t room, bool& is_cut) {
  std::string text = items.front().substr(0, room);
  if (items.front().size() > room) text += "...";
  std::size_t shown = 1;
  while (shown < items.size() && text.size() + items[shown].size() < room)
    text += std::string(separator) + items[shown++];
  is_cut |= shown < items.size() || items.front().size() > room;
  return shown < items.size() ? fmt::format("{} and {} more", text, items.size() - shown) : text;
}

std::string assumed_in_one_line(const std::vector<std::string>& flags,
                                const std::vector<std::string>& macros) {
  const std::size_t room = flags.empty() || macros.empty() ? 60 : 30;
  std::vector<std::string> parts;
  bool is_cut = false;
  if (!flags.empty()) parts.push_back("assuming " + first_items(flags, " ", room, is_cut));
  if (!macros.empty())
    parts.push_back("taken as undefined: " + first_items(macros, ", ", room, is_cut));
  return boost::join(parts, "; ") + (is_cut ? " (--verbose shows all)" : "");
}

/// Users count steps from 1.
Json step_number(std::optional<std::size_t> step) { return step ? Json(*step + 1) : Json(); }

}  // namespace

std::string describe(const std::optional<oracle::Coverage>& coverage) {
  if (!coverage) return "nothing judged: the case has no launch";
  if (const std::optional<reference::Share> sample = coverage->sample) {
    oracle::Coverage within = *coverage;
    within.sample.reset();
    const std::string share = fmt::format("only a sample, {} or {:.2g}%",
                                          share_of(sample->groups, sample->of, "work-group"),
                                          100.0 * sample->groups / sample->of);
    return within.is_empty() ? describe(within) + " in " + share : share + ": " + describe(within);
  }
  if (coverage->outputs == 0 && coverage->printed_lines == 0)
    return "nothing judged: the kernel stored and printed nothing";
  if (coverage->is_empty())
    return fmt::format("nothing judged: {} could be", shares_judged(*coverage));
  const std::optional<std::uint64_t>& ulp = coverage->largest_ulp_error;
  return fmt::format("{} judged{}", shares_judged(*coverage),
                     ulp ? fmt::format(", largest error {} ulp", *ulp) : "");
}

void add_coverage(Json& object, const std::optional<oracle::Coverage>& coverage) {
  const oracle::Coverage counts = coverage.value_or(oracle::Coverage{});
  object["outputs"] = counts.outputs;
  object["judged"] = counts.judged;
  object["largest_ulp_error"] = counts.largest_ulp_error ? Json(*counts.largest_ulp_error) : Json();
  object["printed_lines"] = counts.printed_lines;
  object["judged_lines"] = counts.judged_lines;
}

/// One verdict, with the devices that have it and the same to say.
struct Listing::Entry {
  std::string heading;  ///< "build-failure on pocl, rusticl"
  std::string message;
  std::string identity;  ///< Equal for the same failure in another case; empty for a pass.
};

std::vector<Listing::Entry> Listing::entries_of(const oracle::CaseResult& result) {
  std::vector<Entry> entries;
  if (const auto& fault = result.fault)
    entries.push_back(
        {heading_of_fault(result),
         fmt::format("{}\n{}{}", name_of(fault->kind), fault->message, weighed_faults(result)),
         // A kernel's other faults are its own, however alike they read.
         fault->kind == reference::FaultKind::ill_formed ? fault->message : ""});

  std::vector<const oracle::DeviceResult*> devices;
  for (const oracle::DeviceResult& device : result.devices)
    if (!result.fault || device.verdict != oracle::Verdict::invalid ||
        device.outcome.status != launch::Status::skipped)
      devices.push_back(&device);
  std::ranges::stable_sort(devices, std::greater(), &oracle::DeviceResult::verdict);
  while (!devices.empty()) {
    const oracle::DeviceResult& first = *devices.front();
    const std::string message = message_with_coverage(first);
    std::vector<std::string> ids;
    std::erase_if(devices, [&](const oracle::DeviceResult* device) {
      if (device->verdict != first.verdict || message_with_coverage(*device) != message)
        return false;
      ids.push_back(device->device);
      return true;
    });
    entries.push_back({fmt::format("{} on {}", name_of(first.verdict), boost::join(ids, ", ")),
                       message, identity_of(first, message)});
  }

  if (entries.empty())
    entries.push_back({std::string(name_of(result.verdict)),
                       is_right(result.verdict) ? describe(result.coverage) : ""});
  return entries;
}

std::string Listing::text_of(const std::string& name, const Entry& entry) {
  const std::string heading = fmt::format("{}: {}", name, entry.heading);
  if (entry.identity.empty()) return with_message(heading, entry.message);
  const std::string first_line = entry.message.substr(0, entry.message.find('\n'));
  const auto [place, is_new] =
      group_by_identity_.try_emplace(entry.heading + '\n' + entry.identity, groups_.size());
  if (is_new) groups_.push_back({with_message(entry.heading, first_line), name});
  Group& group = groups_[place->second];
  ++group.cases;
  if (is_new || is_verbose_ || first_line == entry.message)
    return with_message(heading, entry.message);
  return fmt::format("{} ({}; as for {})", heading, first_line, group.first_case);
}

std::string Listing::add(const std::string& name, const oracle::CaseResult& result,
                         const std::vector<std::string>& assumptions) {
  constexpr std::size_t most_notes = 4;
  ++tally_[result.verdict];
  std::vector<std::string> parts;
  for (const Entry& entry : entries_of(result)) parts.push_back(text_of(name, entry));
  std::string text = boost::join(parts, "\n");

  const std::vector<std::string> notes = is_verbose_ ? all_notes(result) : result.notes;
  const std::size_t shown =
      is_verbose_ || notes.size() <= most_notes + 1 ? notes.size() : most_notes;
  for (std::size_t i = 0; i < shown; ++i) text += indented("note: " + notes[i]);
  if (shown < notes.size())
    text += indented(fmt::format("{} more notes (--verbose shows all)", notes.size() - shown));

  if (!is_verbose_)
    text += indented(assumed_in_one_line(assumptions, result.undefined_macros));
  else if (!assumptions.empty())
    text += indented("assuming " + boost::join(assumptions, " "));
  return text;
}

std::string Listing::summary() const {
  std::size_t cases = 0;
  std::vector<std::string> counts;
  for (const auto& [verdict, count] : tally_) {
    counts.insert(counts.begin(), fmt::format("{} {}", count, name_of(verdict)));
    cases += count;
  }
  if (cases < 2) return "";
  std::vector<Group> groups = groups_;
  std::ranges::stable_sort(groups, std::greater(), &Group::cases);
  std::string text;
  for (const Group& group : groups)
    if (group.cases > 1)
      text +=
          fmt::format("{} times {}, first in {}\n", group.cases, group.heading, group.first_case);
  return text + fmt::format("{} cases: {}", cases, boost::join(counts, ", "));
}

std::string describe(const std::string& name, const oracle::CaseResult& result) {
  return Listing().add(name, result);
}

std::vector<std::string> all_notes(const oracle::CaseResult& result) {
  std::vector<std::string> notes = result.notes;
  if (!result.undefined_macros.empty()) notes.push_back(undefined_macros_note(result));
  return notes;
}

Json to_json(const std::string& file, const oracle::CaseResult& result) {
  Json invalid;
  const auto described = [](const reference::Fault& fault) {
    return Json{{"kind", name_of(fault.kind)},
                {"line", fault.line},
                {"message", fault.message},
                {"step", step_number(fault.step)}};
  };
  if (result.fault) {
    invalid = described(*result.fault);
    Json::array_t faults;
    for (const reference::Fault& fault : result.faults)
      faults.emplace_back(described(fault))["harmless"] = fault.is_harmless;
    invalid["faults"] = std::move(faults);
  }
  Json::array_t devices;
  std::optional<oracle::Coverage> coverage = result.coverage;
  for (const oracle::DeviceResult& device : result.devices) {
    add_coverage(devices.emplace_back(Json{{"id", device.device},
                                           {"verdict", name_of(device.verdict)},
                                           {"message", device.message},
                                           {"step", step_number(device.step)},
                                           {"signature", reported_signature(device).text()},
                                           {"log", device.outcome.ok() ? "" : log_of(device)}}),
                 device.coverage);
    if (!coverage && device.verdict == result.verdict) coverage = device.coverage;
  }
  const char* reference = result.reference == reference::Status::unsupported ? "unsupported"
                          : result.reference == reference::Status::limit     ? "limit"
                                                                             : "ran";
  Json entry = {{"file", file},       {"verdict", name_of(result.verdict)},
                {"invalid", invalid}, {"reference", reference},
                {"devices", devices}, {"notes", all_notes(result)}};
  add_coverage(entry, coverage);
  entry["sample"] = result.sample ? Json{{"groups", result.sample->share.groups},
                                         {"of", result.sample->share.of},
                                         {"estimated_steps", result.sample->estimated_steps}}
                                  : Json();
  return entry;
}

}  // namespace cldelta::report
