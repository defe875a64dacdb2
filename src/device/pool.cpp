#include "device/pool.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <set>

#include "device/connection.h"
#include "device/hang_cost.h"
#include "process/cancellation.h"

namespace cldelta::device {
namespace {

using launch::Outcome;
using launch::Status;

/// The pauses before each new try after a lost connection.
constexpr int retry_pauses_ms[] = {0, 500, 3000};

/// Whether the driver can be trusted after this: it succeeded, or declined before doing anything.
bool leaves_driver_sound(const Outcome& outcome) {
  const bool is_usage_error = outcome.error <= -30 && outcome.error >= -72;
  return outcome.ok() || outcome.status == Status::refused ||
         outcome.status == Status::unsupported ||
         (outcome.status == Status::crashed && !outcome.tool.empty()) ||
         (outcome.status == Status::api_error && is_usage_error &&
          (outcome.phase == launch::Phase::build || outcome.phase == launch::Phase::prepare ||
           outcome.call == "clEnqueueNDRangeKernel"));
}

Outcome lost_outcome(const ConnectionLost& cause) {
  return {.status = Status::lost, .log = cause.what()};
}

std::uint64_t bytes_in(const std::vector<launch::Argument>& arguments) {
  std::uint64_t bytes = 0;
  for (const launch::Argument& argument : arguments) {
    if (const auto* buffer = std::get_if<launch::Buffer>(&argument)) bytes += buffer->bytes.size();
    if (const auto* image = std::get_if<launch::Image>(&argument)) bytes += image->bytes.size();
  }
  return bytes;
}

std::uint64_t in_milliseconds(std::chrono::milliseconds timeout) {
  return std::clamp<std::int64_t>(timeout.count(), 1, std::int64_t{1} << 40);
}

}  // namespace

/// Lets so many threads in at once, in the order that they came.
class Places {
 public:
  explicit Places(unsigned count) : admitted_(count) {}

  void lock() {
    std::unique_lock lock(mutex_);
    const std::uint64_t ticket = issued_++;
    freed_.wait(lock, [&] { return ticket < admitted_; });
  }
  void unlock() {
    const std::lock_guard lock(mutex_);
    ++admitted_;
    freed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  std::uint64_t issued_ = 0;
  std::uint64_t admitted_;
};

struct PooledWorker {
  Driver driver;
  Connection connection;
  unsigned builds = 0;
  /// The build whose program it holds, and the kernels of that which have been launched.
  std::optional<launch::Build> built;
  std::set<std::string> launched;
  bool was_asked = false;  ///< About a kernel of that program, whose launch will follow.
  bool is_sound = true;    ///< Of a leased one: no launch has failed, or been cut short.

  /// Whether the request is for other kernels of the program that it holds, as for a file with
  /// many. A kernel that is asked for again is built again, since a compiler may fail only at
  /// times.
  bool can_reuse_program(const launch::Build& build, const Request& request) const {
    return !request.lease && built && built->device == build.device &&
           built->options == build.options && built->source == build.source &&
           built->tools == build.tools && built->llvm == build.llvm &&
           (was_asked || !launched.empty()) && !request.launches.empty() &&
           std::ranges::none_of(request.launches, [&](const launch::Launch& launch) {
             return launched.contains(launch.kernel);
           });
  }
};
using WorkerPtr = std::unique_ptr<PooledWorker>;

class Pool::State {
 public:
  explicit State(PoolSettings settings)
      : settings(settings), places_(std::max(settings.jobs, 1u)) {}

  Response run(const Device& device, const Request& request) {
    const std::lock_guard place(places_);
    Response response{.launches = std::vector<Outcome>(request.launches.size())};
    if (request.lease && *request.lease) return run_leased(device, request, std::move(response));
    const std::uint64_t memory_limit = memory_limit_for(request);
    const bool is_ordinary = memory_limit == settings.memory_limit &&
                             (device.driver.experiment.empty() || !request.fresh_worker);
    std::size_t next = 0;
    std::size_t retries = 0;
    bool needs_fresh = request.fresh_worker;
    while (true) {
      pause(0);
      const std::size_t first = next;
      WorkerPtr worker = is_ordinary ? take(device.driver, needs_fresh) : nullptr;
      const bool was_idle = worker != nullptr;
      const Outcome built = build(worker, device, request, memory_limit, response);
      if (first == 0) response.build = built;
      const Outcome* last = &built;
      for (; built.ok() && leaves_driver_sound(*last) && next < request.launches.size(); ++next) {
        response.launches[next] = launch(*worker, device, request, next, response);
        last = &response.launches[next];
      }
      if (leaves_driver_sound(*last)) {
        if (request.lease && built.ok())
          *request.lease = lease(std::move(worker), is_ordinary);
        else if (is_ordinary)
          keep(std::move(worker));
        return response;
      }
      worker.reset();
      // A worker that fails before it sees the source was harmed earlier, or while it was idle.
      const bool met_trouble_at_once =
          !built.ok() || (next == first + 1 && last->status != Status::lost);
      const bool was_stale = was_idle && met_trouble_at_once && last->phase == launch::Phase::start;
      // A launch that hangs a GPU can take its machine's connection with it.
      const bool may_repeat = last->status == Status::lost &&
                              retries < std::size(retry_pauses_ms) &&
                              !(built.ok() && hang_is_costly(device));
      if (was_stale || may_repeat) {
        if (!was_stale) pause(retry_pauses_ms[retries++]);
        if (built.ok()) --next;
        needs_fresh = true;
      } else if (!built.ok() || !request.run_all || next == request.launches.size()) {
        return response;
      }
    }
  }

  launch::DriverReport inspect(const Driver& driver) {
    const std::lock_guard place(places_);
    launch::DriverReport report;
    for (const int pause_ms : retry_pauses_ms) {
      pause(pause_ms);
      WorkerPtr worker;
      report = start(worker, driver, settings.memory_limit);
      if (report.outcome.ok() && !report.devices.empty()) keep(std::move(worker));
      if (report.outcome.status != Status::lost) break;
    }
    return report;
  }

  void release(const Driver& driver) {
    while (take(driver, false)) continue;
  }

  PoolStatistics statistics() const {
    const std::lock_guard lock(mutex_);
    return statistics_;
  }

  const PoolSettings settings;

 private:
  Lease lease(WorkerPtr worker, bool is_ordinary) {
    // Its program's variables will have changed.
    worker->built.reset();
    return {worker.release(), [this, is_ordinary](PooledWorker* leased) {
              WorkerPtr returned(leased);
              if (is_ordinary && returned->is_sound) keep(std::move(returned));
            }};
  }

  Response run_leased(const Device& device, const Request& request, Response response) {
    response.build = {.status = Status::ok, .phase = launch::Phase::build};
    if (request.launches.empty()) return response;
    PooledWorker& worker = **request.lease;
    worker.is_sound = false;
    response.launches.front() = launch(worker, device, request, 0, response);
    worker.is_sound = leaves_driver_sound(response.launches.front());
    if (!worker.is_sound) request.lease->reset();
    return response;
  }

  /// A worker holds several copies of a launch's data, which must not use up the driver's share.
  std::uint64_t memory_limit_for(const Request& request) const {
    std::uint64_t largest = bytes_in(request.sharing.to_keep);
    for (const launch::Launch& launch : request.launches)
      largest = std::max(largest, bytes_in(launch.arguments));
    const std::uint64_t limit = request.memory_limit ? request.memory_limit : settings.memory_limit;
    return 8 * largest > limit / 4 ? limit + 8 * largest : limit;
  }

  void pause(int milliseconds) const {
    process::sleep_unless_cancelled(std::chrono::milliseconds(milliseconds), settings.cancellation);
  }

  void count(std::uint64_t PoolStatistics::*counter, const Outcome& outcome) {
    const std::lock_guard lock(mutex_);
    ++(statistics_.*counter);
    statistics_.cpu_seconds += outcome.cpu_seconds;
  }

  WorkerPtr take(const Driver& driver, bool fresh) {
    const std::lock_guard lock(mutex_);
    const auto found = std::find_if(idle_.rbegin(), idle_.rend(), [&](const WorkerPtr& worker) {
      return worker->driver == driver && (!fresh || worker->builds == 0);
    });
    if (found == idle_.rend()) return nullptr;
    WorkerPtr worker = std::move(*found);
    idle_.erase(std::next(found).base());
    return worker;
  }

  void keep(WorkerPtr worker) {
    const std::lock_guard lock(mutex_);
    const auto alike = std::count_if(idle_.begin(), idle_.end(), [&](const WorkerPtr& other) {
      return other->driver == worker->driver;
    });
    if (worker->builds < settings.builds_per_worker && alike < std::max(settings.jobs, 1u))
      idle_.push_back(std::move(worker));
  }

  std::vector<launch::CachedFile> startup_cache_of(Driver driver) const {
    driver.experiment.clear();
    const std::lock_guard lock(mutex_);
    for (const auto& [owner, files] : startup_caches_)
      if (owner == driver) return files;
    return {};
  }

  void keep_startup_cache(const Driver& driver, std::vector<launch::CachedFile> files) {
    const std::lock_guard lock(mutex_);
    if (!files.empty() && driver.experiment.empty())
      startup_caches_.emplace_back(driver, std::move(files));
  }

  launch::DriverReport start(WorkerPtr& worker, const Driver& driver, std::uint64_t memory_limit) {
    try {
      // NOLINTNEXTLINE(modernize-make-unique): a Connection cannot be moved into place
      worker.reset(new PooledWorker{driver, Connection(driver, settings.cancellation)});
      launch::Open open{driver.library, driver.environment, memory_limit, startup_cache_of(driver)};
      std::ranges::copy(driver.experiment, std::back_inserter(open.environment));
      launch::DriverReport report = worker->connection.ask(std::move(open));
      keep_startup_cache(driver, std::exchange(report.startup_cache, {}));
      count(&PoolStatistics::workers_started, report.outcome);
      return report;
    } catch (const ConnectionLost& cause) {
      return {.outcome = lost_outcome(cause)};
    }
  }

  Outcome ask(PooledWorker& worker, const launch::Message& step, std::uint64_t timeout_ms,
              std::uint64_t PoolStatistics::*counter, Response& response) {
    try {
      Outcome outcome = worker.connection.ask(step, std::chrono::milliseconds(timeout_ms));
      count(counter, outcome);
      response.cpu_seconds += outcome.cpu_seconds;
      return outcome;
    } catch (const ConnectionLost& cause) {
      return lost_outcome(cause);
    }
  }

  /// Starts a worker first, if there is none.
  Outcome build(WorkerPtr& worker, const Device& device, const Request& request,
                std::uint64_t memory_limit, Response& response) {
    if (!worker) {
      Outcome started = start(worker, device.driver, memory_limit).outcome;
      response.cpu_seconds += started.cpu_seconds;
      if (!started.ok()) return started;
    }
    launch::Build build{device.index, request.source, with_own_options(device, request.options),
                        in_milliseconds(request.build_timeout)};
    build.llvm = device.llvm;
    build.wants_output = !request.tools.empty();
    build.tools = build.wants_output ? request.tools : commands_of(device.chain, build.options);
    if (worker->can_reuse_program(build, request))
      return {.status = Status::ok, .phase = launch::Phase::build};
    ++worker->builds;
    worker->built.reset();
    worker->launched.clear();
    worker->was_asked = false;
    Outcome outcome = ask(*worker, build, build.timeout_ms, &PoolStatistics::builds, response);
    if (outcome.ok()) worker->built = std::move(build);
    return outcome;
  }

  Outcome launch(PooledWorker& worker, const Device& device, const Request& request,
                 std::size_t index, Response& response) {
    const std::uint64_t timeout = in_milliseconds(request.launch_timeout);
    if (request.only_asks)
      worker.was_asked = true;
    else
      worker.launched.insert(request.launches[index].kernel);
    if (!device.has_driver()) return {.status = Status::ok, .phase = launch::Phase::build};
    // Without a global size, the worker only makes the kernel.
    if (device.builds_only())
      return ask(worker, launch::Run{{.kernel = request.launches[index].kernel}, false, timeout},
                 timeout, &PoolStatistics::launches, response);
    return ask(worker,
               launch::Run{request.launches[index], device.is_checker, timeout, request.only_asks,
                           request.sharing},
               timeout, &PoolStatistics::launches, response);
  }

  Places places_;
  mutable std::mutex mutex_;
  std::vector<WorkerPtr> idle_;
  std::vector<std::pair<Driver, std::vector<launch::CachedFile>>> startup_caches_;
  PoolStatistics statistics_;
};

Pool::Pool(PoolSettings settings) : state_(std::make_unique<State>(settings)) {
  process::make_room_for_many_children();
}
Pool::~Pool() = default;

Response Pool::run(const Device& device, const Request& request) {
  return state_->run(device, request);
}

launch::Greeting Pool::greet(const Driver& place) {
  try {
    return Connection(place, state_->settings.cancellation).greeting();
  } catch (const ConnectionLost& cause) {
    if (!place.command.empty())
      throw std::runtime_error(std::string(cause.what()) +
                               "\nthe command must run cldelta-worker with its input and output; "
                               "{worker} in it stands for the path of this one");
    if (place.host.empty()) throw;
    throw std::runtime_error(std::string(cause.what()) + "\ncheck that `ssh " + place.host +
                             " cldelta-worker --help` works without a password");
  }
}

launch::DriverReport Pool::inspect(const Driver& driver) { return state_->inspect(driver); }
void Pool::release(const Driver& driver) { state_->release(driver); }
unsigned Pool::jobs() const { return std::max(state_->settings.jobs, 1u); }

const process::Cancellation* Pool::cancellation() const { return state_->settings.cancellation; }
PoolStatistics Pool::statistics() const { return state_->statistics(); }

}  // namespace cldelta::device
