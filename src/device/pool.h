#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "device/device.h"
#include "launch/outcome.h"

namespace cldelta::process {
class Cancellation;
}
namespace cldelta::launch {
struct Greeting;
struct DriverReport;
}  // namespace cldelta::launch

namespace cldelta::device {

struct PooledWorker;

/// A worker that one caller has to itself, with its program and the memory that it keeps. It goes
/// back to its pool, which must outlive it, when it is dropped.
using Lease = std::shared_ptr<PooledWorker>;

/// One build, and any number of launches of its kernels, each on buffers of its own.
struct Request {
  std::string source;
  std::string options;
  std::vector<launch::Launch> launches;  ///< One without a global size only makes its kernel.
  std::chrono::milliseconds build_timeout = std::chrono::seconds(30);
  std::chrono::milliseconds launch_timeout = std::chrono::seconds(30);  ///< For each launch.
  /// Use a worker that has built nothing yet.
  bool fresh_worker = false;
  /// A launch that fails, other than by a CL_INVALID_ error, costs the worker, and those after it
  /// are `skipped`. With this they run in a new worker instead, after another build.
  bool run_all = false;
  /// For this request alone, which then gets a worker to itself; 0 for the pool's. Very large
  /// buffers raise either.
  std::uint64_t memory_limit = 0;
  /// Launch nothing: only make each launch's kernel, and ask about its sub-groups and its largest
  /// work-group. Arguments may be left out. An `ok` outcome then has no results.
  bool only_asks = false;
  /// Run these on the source in place of the device's compiler, and answer with their output file.
  std::vector<launch::Words> tools;
  /// For the one launch of a sequence's step. While the lease is empty the program is built anew;
  /// after that nothing is built or retried. A launch that costs the worker empties it again.
  Lease* lease = nullptr;
  launch::Sharing sharing;
};

struct Response {
  /// With Phase::start, the driver failed before it saw the source.
  launch::Outcome build;
  std::vector<launch::Outcome> launches;  ///< One for each of the request's.
  double cpu_seconds = 0;                 ///< In all, a new worker's start included.
};

struct PoolSettings {
  unsigned jobs = 1;  ///< How many workers may be busy at once, over all devices.
  std::uint64_t memory_limit = std::uint64_t{4} << 30;
  unsigned builds_per_worker = 1000;  ///< Drivers leak, so a worker is replaced after this many.
  const process::Cancellation* cancellation = nullptr;  ///< Must outlive the pool.
};

struct PoolStatistics {
  std::uint64_t workers_started = 0;
  std::uint64_t builds = 0;
  std::uint64_t launches = 0;
  double cpu_seconds = 0;  ///< Spent in workers.
};

/// Sandboxed workers, kept warm between requests. Every member is safe in any thread.
class Pool {
 public:
  explicit Pool(PoolSettings settings = {});
  ~Pool();

  /// Blocks until one of `jobs` places is free, first come first served, and the request is done.
  /// Whatever the driver does comes back as an outcome. Throws process::Cancelled, or if no worker
  /// can be started on this machine at all.
  Response run(const Device& device, const Request& request);

  /// What there is at the driver's host, or behind its command. Throws if it cannot be reached.
  launch::Greeting greet(const Driver& place);
  /// Loads a driver, and keeps the worker for the requests to come.
  launch::DriverReport inspect(const Driver& driver);
  /// Ends the driver's idle workers.
  void release(const Driver& driver);

  unsigned jobs() const;
  /// That of its settings.
  const process::Cancellation* cancellation() const;
  PoolStatistics statistics() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace cldelta::device
