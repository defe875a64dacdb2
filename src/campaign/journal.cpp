#include "campaign/journal.h"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <ctime>
#include <random>
#include <stdexcept>

#include "case/write.h"
#include "generator/random.h"
#include "report/campaign.h"

namespace cldelta::campaign {
namespace {

std::vector<std::string> inputs_of(const Settings& settings) {
  std::vector<std::string> inputs = {settings.devices.file};
  for (const cases::Case& seed : settings.seeds)
    inputs.insert(inputs.end(), seed.files.begin(), seed.files.end());
  for (const generator::KeptCase& kept : settings.kept)
    inputs.insert(inputs.end(), kept.test.files.begin(), kept.test.files.end());
  return inputs;
}

std::vector<std::string> check_flags_for(const oracle::Settings& settings) {
  std::vector<std::string> flags;
  if (settings.timeout != oracle::Settings().timeout)
    flags = {"--timeout",
             fmt::format("{}s", std::chrono::duration<double>(settings.timeout).count())};
  for (const reference::FaultKind kind : settings.overlooked)
    flags.insert(flags.end(), {"--allow", std::string(name_of(kind))});
  if (settings.allows_harmless) flags.insert(flags.end(), {"--allow", "harmless"});
  return flags;
}

/// Faults that were found in other source, or under other rules, would mislead.
std::optional<history::KeptSource> kept_source_of(const Settings& settings) {
  if (settings.kept.empty()) return std::nullopt;
  std::string text;
  for (const generator::KeptCase& kept : settings.kept) text += cases::case_text(kept.test);
  for (const std::string& name : settings.input_rules.pinned) text += "\npin " + name;
  for (const auto& [name, range] : settings.input_rules.varied)
    text += fmt::format("\nvary {} {}", name,
                        range ? fmt::format("{} {}", range->low, range->high) : "");
  for (const reference::FaultKind kind : settings.oracle.overlooked) text += name_of(kind);
  if (settings.oracle.allows_harmless) text += "harmless";
  return history::KeptSource{generator::mix(0, text)};
}

void check_kept_source(const history::Shard& shard, const Settings& settings) {
  const std::optional<history::KeptSource> wanted = kept_source_of(settings);
  if (shard.kept_source.has_value() != wanted.has_value())
    throw std::runtime_error(
        fmt::format("{} holds a campaign {} --keep-source; give another folder", settings.folder,
                    wanted ? "without" : "with"));
  if (shard.kept_source && wanted && shard.kept_source->fingerprint != wanted->fingerprint)
    throw std::runtime_error(
        fmt::format("{} holds a campaign with other source, another launch, or other --pin, --vary "
                    "or --allow; give another folder",
                    settings.folder));
}

}  // namespace

Journal::Journal(const Settings& settings, Stopwatch clock)
    : settings_(settings),
      clock_(clock),
      rerun_(settings.devices.file, check_flags_for(settings.oracle)),
      store_(settings.folder, settings.on_news, inputs_of(settings)),
      ledger_(store_.load(), store_.steering()) {
  std::vector<history::Shard>& shards = ledger_.shards();
  if (shards.empty()) {
    std::random_device entropy;
    shards.push_back({.id = fmt::format("{:08x}{:08x}", entropy(), entropy()),
                      .random_seed = entropy(),
                      .number = settings.shard,
                      .of = settings.shards,
                      .kept_source = kept_source_of(settings)});
  }
  if (shard().is_copy)
    throw std::runtime_error(fmt::format(
        "{} was made by `cldelta merge`; resume its shards in their own folders, and merge again",
        settings.folder));
  history::Shard& own = shard();
  if (own.number != settings.shard || own.of != settings.shards)
    throw std::runtime_error(
        fmt::format("{} holds shard {}/{}; give that --shard, or another folder", settings.folder,
                    own.number, own.of));
  check_kept_source(own, settings);
  for (const auto& [id, entry] : ledger_.campaign().entries) own.entry_ids.insert(id);
  own.random_seed = settings.random_seed.value_or(own.random_seed);

  const double budget = settings.budget ? settings.budget->count() / 1e3 : 0;
  if (own.open_budget != budget) own.open_budget_start = own.seconds;
  own.open_budget = budget;
  if (settings.budget) deadline_ = budget - (own.seconds - own.open_budget_start);
  at_start_ = own;
  if (own.seconds > 0)
    tell(fmt::format("resuming {} after {} tests and {}", settings.folder, own.tests,
                     report::duration_text(own.seconds)));
}

std::optional<double> Journal::seconds_left() const {
  if (!deadline_) return std::nullopt;
  return *deadline_ - now();
}

void Journal::enrol(const device::Device& device) {
  history::DeviceTally& known = shard().devices[device.id];
  const finding::DeviceFacts facts = finding::facts_of(device);
  if (!known.device.id.empty() && (known.device.driver_version != facts.driver_version ||
                                   known.device.platform != facts.platform))
    record_event(fmt::format("{}: the driver changed from {} {} to {} {}", device.id,
                             known.device.platform, known.device.driver_version, facts.platform,
                             facts.driver_version));
  known.device = facts;
  if (settings_.oracle.keep_hung_gpu) known.left_alone = false;
}

void Journal::tell(const std::string& news) const {
  if (settings_.on_news) settings_.on_news(news);
}

void Journal::record_event(const std::string& event) {
  constexpr std::size_t most_events = 200;
  constexpr std::size_t recent = 10;
  std::vector<std::string>& events = shard().events;
  if (std::any_of(events.end() - std::min(events.size(), recent), events.end(),
                  [&](const std::string& known) { return known.ends_with(event); }))
    return;
  tell(event);
  events.push_back(fmt::format("after {}: {}", report::duration_text(shard().seconds), event));
  // The oldest few stay: they tell how the campaign began.
  if (events.size() > most_events) events.erase(events.begin() + recent);
}

/// Thins out the samples as the campaign grows, so that their number stays bounded.
void Journal::take_sample() {
  constexpr std::size_t most_samples = 200;
  history::Shard& own = shard();
  std::vector<history::Sample>& samples = own.samples;
  const double interval = std::max(5.0, 2 * own.seconds / most_samples);
  if (own.seconds < (samples.empty() ? 0 : samples.back().seconds) + interval) return;
  samples.push_back({own.seconds, own.tests, findings_of(ledger_.campaign()).size()});
  if (samples.size() <= most_samples) return;
  std::size_t kept = 0;
  for (const history::Sample& sample : samples)
    if (kept == 0 || sample.seconds >= samples[kept - 1].seconds + interval)
      samples[kept++] = sample;
  samples.resize(kept);
}

/// Also notes the new entries in the shard, and in each of them how to run it again.
Store::Changes Journal::take_changes() {
  Store::Changes changes = ledger_.take_changes();
  shard().entry_ids.insert(changes.rewritten.begin(), changes.rewritten.end());
  const auto& entries = ledger_.campaign().entries;
  for (const std::string& id : changes.rewritten)
    if (const auto entry = entries.find(id); entry != entries.end())
      if (finding::Finding found = entry->second.finding; rerun_.note_in(found))
        ledger_.improve(id, std::move(found), /*used_all_its_time=*/false);
  ledger_.take_changes();  // Those same entries.
  return changes;
}

void Journal::tick(const device::PoolStatistics& workers) {
  history::Shard& own = shard();
  own.seconds = at_start_.seconds + now();
  own.driver_cpu_seconds = at_start_.driver_cpu_seconds + workers.cpu_seconds;
  own.own_cpu_seconds =
      at_start_.own_cpu_seconds + static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  take_sample();

  Store::Changes changes = take_changes();
  unsaved_.counted.merge(changes.counted);
  unsaved_.rewritten.merge(changes.rewritten);
  unsaved_.kernel_faults.merge(changes.kernel_faults);
  // Steering can be megabytes, so it is saved only as often as the page.
  const bool is_page_due = now() >= next_page_;
  if (!unsaved_.rewritten.empty() || !unsaved_.kernel_faults.empty() || now() >= next_save_ ||
      is_page_due) {
    store_.save(ledger_.campaign(), unsaved_, is_page_due ? &steering() : nullptr);
    unsaved_ = {};
    next_save_ = now() + 2;
  }
  if (is_page_due) {
    write_page(settings_.folder, ledger_.campaign(), store_.files());
    next_page_ = now() + 15;
    // Each thread's heap would otherwise stay as large as the largest batch that it ever held.
    malloc_trim(0);
  }
}

void Journal::close(const device::PoolStatistics& workers, bool completed) {
  if (completed) shard().open_budget = 0;
  next_save_ = next_page_ = 0;
  tick(workers);
}

}  // namespace cldelta::campaign
