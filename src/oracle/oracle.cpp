#include "oracle/oracle.h"

#include <fmt/core.h>
#include <unistd.h>

#include "case/load.h"
#include "case/source.h"
#include "case/write.h"
#include "family/family.h"
#include "oracle/device_launch.h"
#include "oracle/interpret.h"
#include "oracle/limits.h"
#include "oracle/state.h"

namespace cldelta::oracle {
namespace {

DeviceResult not_run(const device::Device& device, Obstacle obstacle, std::string message) {
  return {.device = device.id,
          .verdict = Verdict::undecided,
          .message = std::move(message),
          .obstacle = obstacle};
}

DeviceResult not_launched(const device::Device& device, const reference::Fault& fault) {
  return {.device = device.id,
          .verdict = Verdict::invalid,
          .message = "not launched\n" + fault.message,
          .signature = signature_of(fault.kind),
          .step = fault.step};
}

launch::Outcome decisive_outcome(device::Response response) {
  const bool launched = response.build.ok() && !response.launches.empty();
  return std::move(launched ? response.launches.front() : response.build);
}

/// How any kernel ends on a device that is out of order. A hang has a control of its own.
bool may_be_ailment(Verdict verdict) {
  return verdict == Verdict::compiler_crash || verdict == Verdict::build_failure ||
         verdict == Verdict::runtime_error;
}

/// Four times the usual cap, as far as that leaves the machine half of its memory.
std::uint64_t generous_memory_limit() {
  const std::uint64_t machine = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE);
  const std::uint64_t usual = device::PoolSettings{}.memory_limit;
  return std::max(usual, std::min(4 * usual, machine / 2));
}

}  // namespace

Oracle::Oracle(device::Pool& pool, Settings settings)
    : state_(new State{pool, std::move(settings)}) {}
Oracle::~Oracle() = default;

const Settings& Oracle::settings() const { return state_->settings; }

reference::Settings Oracle::reference_settings(lang::Target target) const {
  return state_->reference_settings(std::move(target));
}

reference::Settings Oracle::State::reference_settings(lang::Target target) const {
  return {.target = std::move(target),
          .step_limit = settings.step_limit,
          .overlooked = settings.overlooked,
          .cancellation = pool.cancellation(),
          .tolerance = settings.tolerance,
          .allows_harmless = settings.allows_harmless};
}

Counts Oracle::counts() const {
  return {state_->builds, state_->kernels_compiled, state_->launches};
}

launch::Outcome Oracle::run_tools(const device::Device& device, std::string source,
                                  std::vector<launch::Words> tools,
                                  std::chrono::milliseconds timeout) {
  return state_->pool
      .run(device,
           {.source = std::move(source), .build_timeout = timeout, .tools = std::move(tools)})
      .build;
}

bool Oracle::is_working(const device::Device& device) { return state_->control_passes(device); }

void Oracle::release(const device::Device& device) { state_->pool.release(device.driver); }

bool Oracle::is_left_alone(const device::Device& device) const {
  return state_->is_left_alone(device);
}

bool Oracle::hung_gpu(const device::Device& device, const launch::Outcome& outcome) const {
  return state_->spares(device) && outcome.status == launch::Status::timed_out &&
         outcome.phase >= launch::Phase::run;
}

bool Oracle::State::is_left_alone(const device::Device& device) const {
  const std::scoped_lock lock(mutex);
  return hung_gpus.contains(device.id);
}

bool Oracle::State::admits(const device::Device& device) {
  if (settings.keep_hung_gpu && settings.hang_watcher && !settings.hang_watcher->await(device))
    leave_alone(device);
  return !is_left_alone(device);
}

void Oracle::State::note_gpu_hang(const Examined& examined, const device::Device& device,
                                  DeviceResult& result) {
  if (!settings.keep_hung_gpu) leave_alone(device);
  result.seen_once = true;
  result.message =
      with_detail(result.message, "seen once: a hung GPU does not get the kernel again");
  if (settings.hang_watcher)
    settings.hang_watcher->note_hang(examined, device, result);
  else
    result.message += " without --keep-hung-gpu";
  // Their contexts may not have survived.
  pool.release(device.driver);
}

void Oracle::State::leave_alone(const device::Device& device) {
  const std::scoped_lock lock(mutex);
  hung_gpus.insert(device.id);
}

device::Request Oracle::State::request_for(const Examined& examined, const device::Device& device,
                                           const Attempt& attempt) const {
  const cases::Case& test = examined.test;
  device::Request request{.options = options_for_pool(test, device),
                          .fresh_worker = attempt.fresh_worker};
  if (!test.rejection && !test.launch().kernel.empty())
    request.launches = {launch_for(test, device)};
  request.build_timeout = request.launch_timeout = attempt.timeout.value_or(settings.timeout);
  if (attempt.hasty && spares(device))
    request.launch_timeout = std::max(request.launch_timeout, settings.timeout);
  if (examined.run.status == reference::Status::ran) {
    const std::chrono::nanoseconds per_step = family::with_id(device.family).time_per_step;
    request.launch_timeout +=
        std::chrono::duration_cast<std::chrono::milliseconds>(per_step * examined.run.steps);
  }
  return request;
}

device::Response Oracle::State::submit(const device::Device& device, const device::Request& request,
                                       std::size_t programs) {
  const bool is_built = request.lease && *request.lease;
  device::Response response = pool.run(device, request);
  builds += !is_built;
  kernels_compiled += is_built ? 0 : programs;
  for (const launch::Outcome& outcome : response.launches)
    launches += outcome.status != launch::Status::skipped && !request.only_asks;
  return response;
}

bool Oracle::State::control_passes(const device::Device& device) {
  const device::Request control{
      .source = "kernel void control(global uchar *out) { out[0] = 42; }",
      .launches = {{.kernel = "control", .global = {1}, .arguments = {launch::Buffer{{0}}}}},
      .build_timeout = settings.timeout,
      .launch_timeout = settings.timeout};
  const launch::Outcome outcome = decisive_outcome(pool.run(device, control));
  return outcome.ok() && (device.builds_only() || outcome.results.at(0) == launch::Bytes{42});
}

DeviceResult Oracle::run(const Examined& examined, const device::Device& device,
                         const Attempt& attempt) {
  if (examined.test.is_sequence()) return run_sequence(examined, device, attempt);
  std::shared_ptr<const Examined> fitted = state_->fit_sub_groups(examined, device, attempt);
  DeviceResult result = run_as_examined(fitted ? *fitted : examined, device, attempt);
  if (!result.examined_again) result.examined_again = std::move(fitted);
  return result;
}

std::optional<DeviceResult> Oracle::State::keep_from_device(const Examined& examined,
                                                            const device::Device& device) {
  const cases::Case& test = examined.test;
  const reference::Run& reference = examined.run;
  if (const auto need =
          examined.missing_feature ? examined.missing_feature : unmet_need(test, device);
      need && (!reference.fault || test.rejection || settings.run_invalid))
    return DeviceResult{device.id, Verdict::unsupported, *need};
  if (reference.fault && !test.rejection && !settings.run_invalid)
    return not_launched(device, *reference.fault);
  if (!admits(device))
    return not_run(device, Obstacle::left_alone,
                   "left alone since a kernel hung on it\n--keep-hung-gpu goes on using it");
  return std::nullopt;
}

bool Oracle::State::deserves_more_time(const device::Device& device, DeviceResult& result) {
  if (control_passes(device)) return true;
  withhold_blame(result, "a trivial kernel fails now too; if the machine is busy, raise --timeout");
  return false;
}

DeviceResult Oracle::run_as_examined(const Examined& examined, const device::Device& device,
                                     const Attempt& attempt,
                                     const std::function<void(device::Request&)>& as_step) {
  State& state = *state_;
  const cases::Case& test = examined.test;
  if (auto kept_back = state.keep_from_device(examined, device)) return std::move(*kept_back);

  device::Request request = state.request_for(examined, device, attempt);
  request.source = cases::source_of(test);
  const bool is_beyond = needs_second_opinion(examined);
  const SecondOpinion opinion = is_beyond ? second_opinion(examined) : SecondOpinion{};
  const bool is_unchecked = examined.sub_groups.is_partly_invalid || examined.run.sample ||
                            (is_beyond && (!opinion.checked || opinion.fault));
  const bool is_held_back = is_unchecked && hang_is_costly(device) && !state.settings.run_invalid;
  if (is_held_back) request.launches.clear();
  if (as_step) as_step(request);

  launch::Outcome outcome = decisive_outcome(state.submit(device, request));
  if (is_held_back && outcome.ok())
    return not_run(device, Obstacle::unchecked,
                   "built, and not launched\na kernel of unknown validity can take a GPU down; "
                   "--run-invalid launches it");
  DeviceResult result = state.conclude(examined, device, std::move(outcome));

  const bool ran_out = result.outcome.status == launch::Status::out_of_memory;
  if ((result.verdict == Verdict::hang || ran_out) && !attempt.hasty && !as_step &&
      !hung_gpu(device, result.outcome) && state.deserves_more_time(device, result)) {
    request.fresh_worker = true;
    request.build_timeout *= patience;
    request.launch_timeout *= patience;
    if (ran_out) request.memory_limit = generous_memory_limit();
    result = state.conclude(examined, device, decisive_outcome(state.submit(device, request)));
  }
  result.is_suspect = opinion.fault.has_value();
  if (result.is_suspect && result.verdict == Verdict::wrong_result)
    withhold_blame(result, "the kernel may be at fault: " + opinion.fault->message);
  if (hung_gpu(device, result.outcome)) state.note_gpu_hang(examined, device, result);
  return result;
}

/// A full disk, say, makes a driver refuse every kernel for a while. That may end just after the
/// run, or begin just before it, so one control is not enough.
DeviceResult Oracle::run_between_controls(const Examined& examined, const device::Device& device) {
  const bool worked_before = state_->admits(device) && state_->control_passes(device);
  DeviceResult result = run(examined, device, {.fresh_worker = true});
  if (may_be_ailment(result.verdict) && !(worked_before && state_->control_passes(device))) {
    withhold_blame(result, "a trivial kernel fails too");
    result.obstacle = Obstacle::no_worker;
  }
  return result;
}

Confirmation Oracle::confirm(const cases::Case& test, const device::Device& device,
                             const DeviceResult& seen, unsigned runs) {
  Confirmation confirmation{
      examine(cases::parse_case(cases::case_text(test), test.name, device.target), device)};
  for (; confirmation.runs < runs && !confirmation.result.seen_once; ++confirmation.runs) {
    DeviceResult result = may_be_ailment(seen.verdict)
                              ? run_between_controls(confirmation.examined, device)
                              : run(confirmation.examined, device, {.fresh_worker = true});
    const bool failed = same_failure(result, seen);
    if (confirmation.failures == 0) confirmation.result = std::move(result);
    confirmation.failures += failed;
  }
  return confirmation;
}

}  // namespace cldelta::oracle
