// Runs the same generated kernels in a fresh process each, in a warm one, and in shared builds.
// Each way has the same number of jobs, one unless it is given.
//
//   throughput_bench DEVICE [KERNELS [JOBS]]

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <functional>

#include "campaign/stopwatch.h"
#include "case/seeds.h"
#include "case/source.h"
#include "device/pool.h"
#include "device/select.h"
#include "generator/generator.h"
#include "oracle/oracle.h"
#include "reducer/parallel.h"

namespace cldelta {
namespace {

double own_cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct Sample {
  std::vector<oracle::Examined> kernels;
  double generating_seconds = 0;
};

/// A campaign soon steers away from kernels that crash a driver, so those are left out.
Sample make_sample(oracle::Oracle& oracle, const device::Device& device, std::size_t count,
                   unsigned jobs) {
  const generator::Pool seeds =
      generator::make_pool(cases::builtin_seeds(device.target), device.target);
  Sample sample;
  for (std::uint64_t index = 0; sample.kernels.size() < count;) {
    const double before = own_cpu_seconds();
    std::vector<oracle::Examined> made;
    while (sample.kernels.size() + made.size() < count)
      if (const auto variant = generator::make_variant(
              seeds, {.random_seed = 1, .index = index++, .without = {"sequence"}}))
        made.push_back({variant->trials[0].test, variant->trials[0].run});
    sample.generating_seconds += own_cpu_seconds() - before;
    std::vector<launch::Outcome> outcomes(made.size());
    reducer::run_in_parallel(made.size(), jobs, [&](std::size_t i) {
      outcomes[i] = oracle.run(made[i], device, {.hasty = true}).outcome;
    });
    if (oracle.is_left_alone(device)) throw std::runtime_error("a kernel hung on " + device.id);
    for (std::size_t i = 0; i < made.size(); ++i)
      if (outcomes[i].ok()) sample.kernels.push_back(std::move(made[i]));
  }
  return sample;
}

void measure(const std::string& selector, std::size_t count, unsigned jobs) {
  device::Pool pool({.jobs = jobs});
  const device::Device device = device::select_devices(pool, {{selector}}).at(0);
  oracle::Oracle oracle(pool);
  const Sample sample = make_sample(oracle, device, count, jobs);
  const double generating = sample.generating_seconds;
  std::vector<const oracle::Examined*> kernels;
  std::vector<std::size_t> sizes;
  for (const oracle::Examined& kernel : sample.kernels) {
    kernels.push_back(&kernel);
    sizes.push_back(cases::count_tokens(kernel.test, device.target));
  }
  std::sort(sizes.begin(), sizes.end());
  fmt::print("{}, {} at a time: {} kernels, median {} tokens, {:.1f} ms of CPU to generate each\n",
             device.id, jobs, count, sizes[count / 2], 1e3 * generating / count);

  double baseline = 0;
  const auto time = [&](std::string_view way, const std::function<void()>& run_all) {
    const double workers_before = pool.statistics().cpu_seconds, own_before = own_cpu_seconds();
    const campaign::Stopwatch stopwatch;
    run_all();
    const double wall = stopwatch.seconds() + generating / jobs;
    const double own = own_cpu_seconds() - own_before + generating;
    const double cpu = pool.statistics().cpu_seconds - workers_before + own;
    if (baseline == 0) baseline = wall;
    fmt::print(
        "{:14}{:7.1f} ms a test ({:.1f}x), {:7.1f} ms of CPU, {:.0f}% of it outside the driver\n",
        way, 1e3 * wall / count, baseline / wall, 1e3 * cpu / count, 100 * own / cpu);
  };
  const auto run_singly = [&](oracle::Attempt attempt) {
    reducer::run_in_parallel(count, jobs,
                             [&](std::size_t i) { oracle.run(*kernels[i], device, attempt); });
  };
  time("fresh process", [&] { run_singly({.fresh_worker = true}); });
  time("warm", [&] { run_singly({}); });
  time("shared builds", [&] {
    // Several jobs get two builds or more each, so that they end at about the same time.
    const std::size_t size = std::clamp<std::size_t>(count / (2 * jobs - 1), 1, 48);
    reducer::run_in_parallel((count + size - 1) / size, jobs, [&](std::size_t build) {
      const std::size_t first = build * size;
      oracle.run_batch(std::span(kernels).subspan(first, std::min(size, count - first)), device);
    });
  });
}

}  // namespace
}  // namespace cldelta

int main(int count, char** words) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    if (count < 2) throw std::runtime_error("usage: throughput_bench DEVICE [KERNELS [JOBS]]");
    cldelta::measure(words[1], count > 2 ? std::max(1ul, std::stoul(words[2])) : 96,
                     count > 3 ? std::max(1, std::stoi(words[3])) : 1);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
