#include "campaign/campaign.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <deque>
#include <stdexcept>

#include "campaign/hangs.h"
#include "campaign/kept_source.h"
#include "campaign/reductions.h"
#include "campaign/stream.h"

namespace cldelta::campaign {
namespace {

/// Tells whether a kernel is new, in bounded memory: of two that share a slot, the older is
/// forgotten.
class RecentKernels {
 public:
  bool is_new(std::uint64_t hash) {
    return std::exchange(slots_[hash % slots_.size()], hash) != hash;
  }

 private:
  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(1 << 20);
};

/// A GPU that hung first rests for this share of --timeout.
constexpr double first_rest_share = 1.0 / 6;

oracle::Settings watched_by(oracle::HangWatcher& watcher, oracle::Settings settings) {
  settings.hang_watcher = &watcher;
  return settings;
}

/// Owns all the state of a run, and gives each free job what the plan asks for.
class Coordinator {
 public:
  explicit Coordinator(const Settings& settings)
      : settings_(settings),
        pool_({.jobs = settings.jobs, .cancellation = &stop_}),
        recovery_(first_rest_share * std::chrono::duration<double>(settings.oracle.timeout).count(),
                  stop_, [this](const device::Device& gpu) { return oracle_.is_working(gpu); }),
        oracle_(pool_, watched_by(recovery_, settings.oracle)),
        devices_(choose_devices()),
        journal_(settings, started_),
        investigation_{settings,
                       journal_,
                       jobs_,
                       oracle_,
                       devices_,
                       stop_,
                       [this](const device::Device& device, const generator::Variant& variant) {
                         if (settings_.kept.empty())
                           streams_[&device - devices_.data()].feedback().reward(variant);
                       }} {
    const KeptKernels kept =
        settings.kept.empty() ? KeptKernels() : study_kept_cases(settings, journal_);
    for (const device::Device& device : devices_) {
      journal_.enrol(device);
      known_bugs_.push_back(corpus::features_of_bugs_in(settings.known.given, device));
      if (hang_is_costly(device) && !settings.oracle.keep_hung_gpu) warn_of_hangs(device);
      if (!kept.empty()) {
        streams_.emplace_back(device, kept, journal_.steering().devices[device.id]);
        continue;
      }
      Stream& stream = streams_.emplace_back(
          device, settings.seeds, journal_.store().seeds(device.id),
          journal_.steering().devices[device.id], oracle_.reference_settings());
      for (const std::string& refusal : stream.feedback().pool()->refusals)
        journal_.tell(fmt::format("{}: not a seed: {}", device.id, refusal));
      if (journal_.tally(device).tests == 0) stream.try_as_they_are(settings.seeds);
    }
  }
  ~Coordinator() { stop_.cancel(); }

  history::Campaign run() {
    while (!is_interrupted() && journal_.seconds_left().value_or(1) > 0 && !hopeless_stream()) {
      const Action action = next_action(situation());
      if (std::holds_alternative<Finish>(action)) break;
      if (const auto* tests = std::get_if<RunTests>(&action))
        start_batch(*tests);
      else if (const auto* confirm = std::get_if<Confirm>(&action))
        suspects_.start(*confirm);
      else if (const auto* reduce = std::get_if<Reduce>(&action))
        reductions_.start(*reduce);
      else if (const auto* resume = std::get_if<Resume>(&action))
        reductions_.resume(*resume);
      else
        collect();
    }
    stop_.cancel();
    while (jobs_.running() > 0) collect();
    suspects_.abandon();
    journal_.close(pool_.statistics(), !is_interrupted());
    if (const Stream* stream = hopeless_stream())
      throw std::runtime_error(fmt::format("no kernel could be tested; on {}: {}",
                                           stream->device().id, stream->last_trouble()));
    return journal_.ledger().campaign();
  }

 private:
  std::vector<device::Device> choose_devices() {
    std::vector<device::Device> devices = device::select_devices(pool_, settings_.devices);
    if (devices.empty())
      throw std::runtime_error(
          "fuzz needs a device, or --keep-source; `cldelta generate` makes variants without one");
    return devices;
  }

  void warn_of_hangs(const device::Device& gpu) {
    bool& is_left_alone = journal_.tally(gpu).left_alone;
    is_left_alone |= hangs_.has_hung(gpu);
    journal_.tell(gpu.id +
                  (is_left_alone ? " has hung in this campaign, and gets no more work"
                                 : " is a GPU: its first hang ends the campaign on it") +
                  "; with --keep-hung-gpu, testing goes on after a rest");
  }

  bool is_interrupted() const { return settings_.interrupt && settings_.interrupt->is_cancelled(); }
  bool is_in_use(const Stream& stream) { return !journal_.tally(stream.device()).left_alone; }

  /// Once a run has tested something, it waits for its devices for as long as it has time.
  const Stream* hopeless_stream() {
    const unsigned patience = has_tested_ ? 16 : 6;
    if (has_tested_ && settings_.budget) return nullptr;
    const Stream* hopeless = nullptr;
    for (const Stream& stream : streams_) {
      if (!is_in_use(stream)) continue;
      if (stream.troubles_in_a_row() < patience) return nullptr;
      hopeless = &stream;
    }
    return hopeless;
  }

  Situation situation() {
    history::Shard& shard = journal_.shard();
    Steering& steering = journal_.steering();
    const std::size_t stopped = reductions_.count_stopped();
    Situation state{.jobs = settings_.jobs,
                    .reduces = settings_.reduce,
                    .timeout = std::chrono::duration<double>(settings_.oracle.timeout).count(),
                    .tests_wanted = settings_.count.value_or(UINT64_MAX),
                    .now = journal_.now(),
                    .seconds_left = journal_.seconds_left(),
                    .tests = shard.tests,
                    .tests_underway = tests_underway_,
                    .jobs_underway = jobs_.running() - stopped,
                    .reducing_since_tests = shard.time["reducing"] - reducing_at_last_batch_,
                    .hangs_underway = investigation_.hangs_underway,
                    .time = {.generating = shard.time["generating"],
                             .testing = shard.time["testing"],
                             .confirming = shard.time["confirming"],
                             .reducing = shard.time["reducing"],
                             .on_hangs = steering.seconds_on_hangs},
                    .suspects = suspects_.review(),
                    .entries = reductions_.unreduced()};
    for (const Stream& stream : streams_) {
      const DeviceSteering& learned = steering.devices.at(stream.device().id);
      state.devices.push_back(
          {.is_left_alone = !is_in_use(stream),
           .paused_until =
               std::max(stream.paused_until(), state.now + recovery_.rest_left(stream.device())),
           .load = stream.load(),
           .seconds_per_test = learned.pace.costs().seconds_per_test,
           .seconds_reducing_wrong_results = learned.seconds_reducing_wrong_results,
           .seconds_reducing_others = learned.seconds_reducing_others});
    }
    return state;
  }

  void start_batch(const RunTests& order) {
    history::Shard& shard = journal_.shard();
    Stream* stream = &streams_[order.device];
    Batch batch = stream->begin_batch(
        settings_.kept.empty() ? order.most
                               : std::min(order.most, most_inputs_to_a_round(settings_)));
    generator::Request& request = batch.request;
    request.random_seed = shard.random_seed;
    request.index = shard.number + shard.variants_begun * shard.of;
    request.wanted = settings_.wanted;
    request.without = settings_.without;
    for (generator::Features& features :
         journal_.ledger().avoided_on(stream->device().id, known_bugs_[order.device]))
      request.avoided.push_back(std::move(features));
    // What the user asks for is made, even if it keeps failing.
    std::erase_if(request.avoided, [&](const generator::Features& features) {
      return generator::has_all(request.wanted, features);
    });
    batch.stride = shard.of;
    batch.cancellation = &stop_;
    if (batch.inputs) place_in_shard(*batch.inputs, shard);
    shard.variants_begun += batch.size;
    const std::size_t size = batch.size + batch.seeds.size();
    tests_underway_ += size;

    const auto result = std::make_shared<BatchResult>();
    jobs_.start([this, result, batch = std::move(batch)] { *result = run_batch(oracle_, batch); },
                [this, result, stream, size](const Jobs::Ending& ending) {
                  tests_underway_ -= size;
                  if (!ending.cancelled) end_batch(*stream, *result, ending);
                });
  }

  void end_batch(Stream& stream, BatchResult& result, const Jobs::Ending& ending) {
    const device::Device& device = stream.device();
    journal_.shard().time["generating"] += result.generating_seconds;
    journal_.shard().time["testing"] += ending.seconds - result.generating_seconds;
    reducing_at_last_batch_ = journal_.shard().time["reducing"];

    std::optional<std::string> trouble =
        ending.error.empty() ? "no variant fits the seeds, --features and --without" : ending.error;
    if (!settings_.kept.empty()) {
      trouble = ending.error;
      if (record_faults(journal_, result.round)) trouble.reset();
      keep_one_failure_of_each_kind(result.tests, journal_.tally(device));
    }
    for (const Test& test : result.tests) {
      if (record(stream, test))
        trouble.reset();
      else if (trouble)
        trouble = test.result.message;
    }
    stream.end_batch(result, ending.seconds, journal_.now(), trouble,
                     investigation_.known_features);
    if (!ending.error.empty())
      journal_.record_event(fmt::format("{}: a batch was lost: {}", device.id, ending.error));
    else if (trouble && stream.is_paused(journal_.now()))
      journal_.record_event(
          fmt::format("{} is paused, and will be tried again: {}", device.id, *trouble));
  }

  /// Whether the device judged the kernel.
  bool record(Stream& stream, const Test& test) {
    const device::Device& device = stream.device();
    const generator::Variant& variant = *test.variant;
    const oracle::DeviceResult& result = test.result;
    history::DeviceTally& tally = journal_.tally(device);
    if (result.obstacle == oracle::Obstacle::no_worker ||
        result.obstacle == oracle::Obstacle::left_alone)
      return false;
    ++tally.verdicts[std::string(name_of(result.verdict))];
    if (result.verdict == oracle::Verdict::unsupported ||
        result.outcome.status == launch::Status::skipped)
      return false;

    has_tested_ = true;
    ++tally.tests;
    if (auto& kept = journal_.shard().kept_source) {
      ++journal_.shard().tests;
      kept->kernels.insert(variant.trials.front().test.name);
    } else {
      journal_.shard().tests += kernels_.is_new(test.hash);
    }
    // Its cause is sought among the features that kernels without a hang seldom have.
    if (result.seen_once) return true;
    for (const generator::Feature& feature : variant.features)
      if (!feature.operand) ++journal_.shard().features[feature.name];

    if (test.failed)
      suspects_.add({{*test.failed, &device, result}, origin_of(variant, test.trial)});
    else if (is_right(result.verdict) && !variant.steps.empty() &&
             stream.feedback().record(variant))
      journal_.store().add_seed(device.id, generator::kept_seed_of(variant));
    return true;
  }

  void collect() {
    jobs_.collect(std::chrono::milliseconds(200));
    for (const GpuHang& hang : recovery_.take_hangs()) hangs_.enter(hang);
    report::Activity activity{.seconds_left = journal_.seconds_left(),
                              .tests_wanted = settings_.count,
                              .reductions = reductions_.describe(),
                              .unconfirmed = suspects_.size()};
    for (const Stream& stream : streams_) {
      const device::Device& device = stream.device();
      if (oracle_.is_left_alone(device) && !std::exchange(journal_.tally(device).left_alone, true))
        journal_.record_event(
            device.id +
            (settings_.oracle.keep_hung_gpu
                 ? " is left alone, since it has run no control kernel since its hang"
                 : " is left alone since a kernel hung on it; --keep-hung-gpu goes on using it"));
      activity.devices[device.id] = !is_in_use(stream)                ? "left alone after a hang"
                                    : recovery_.rest_left(device) > 0 ? "resting after a hang"
                                    : stream.is_paused(journal_.now())
                                        ? "paused: " + stream.last_trouble()
                                        : "";
    }
    journal_.tick(pool_.statistics());
    if (settings_.on_status) settings_.on_status(journal_.ledger().campaign(), activity);
  }

  const Settings& settings_;
  const Stopwatch started_;  ///< Before the devices are looked for, which takes time too.
  process::Cancellation stop_;
  device::Pool pool_;
  Recovery recovery_;
  oracle::Oracle oracle_;
  const std::vector<device::Device> devices_;
  Journal journal_;
  Hangs hangs_{journal_};
  double reducing_at_last_batch_ = journal_.shard().time["reducing"];
  std::deque<Stream> streams_;                                ///< One for each device.
  std::vector<std::vector<generator::Features>> known_bugs_;  ///< Of --known, for each device.
  RecentKernels kernels_;
  std::uint64_t tests_underway_ = 0;
  bool has_tested_ = false;
  Investigation investigation_;
  Suspects suspects_{investigation_};
  Reductions reductions_{investigation_, suspects_};
  Jobs jobs_;  ///< Last, so that its threads end before what they use.
};

}  // namespace

history::Campaign run(const Settings& settings) {
  const std::vector<std::string>& selectors = settings.devices.selectors;
  const auto is_none = [](const std::string& selector) { return boost::iequals(selector, "none"); };
  if (!settings.kept.empty() && !selectors.empty() && std::ranges::all_of(selectors, is_none))
    return run_without_device(settings);
  return Coordinator(settings).run();
}

}  // namespace cldelta::campaign
