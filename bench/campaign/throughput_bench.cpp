// Runs the same generated kernels in a fresh process each, in a warm one, and in shared builds.
//
//   throughput_bench DEVICE [KERNELS]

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

namespace cldelta {
namespace {

double own_cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void measure(const std::string& selector, std::size_t count) {
  device::Pool pool;
  const device::Device device = device::select_devices(pool, {{selector}}).at(0);
  oracle::Oracle oracle(pool);

  // A campaign soon steers away from kernels that crash a driver, so those are left out.
  const generator::Pool seeds =
      generator::make_pool(cases::builtin_seeds(device.target), device.target);
  std::vector<oracle::Examined> kernels;
  std::vector<std::size_t> sizes;
  double generating = 0;
  for (std::uint64_t index = 0; kernels.size() < count; ++index) {
    const double before = own_cpu_seconds();
    const auto variant = generator::make_variant(seeds, {.random_seed = 1, .index = index});
    generating += own_cpu_seconds() - before;
    if (!variant) continue;
    const oracle::Examined kernel{variant->trials[0].test, variant->trials[0].run};
    if (!oracle.run(kernel, device).outcome.ok()) continue;
    kernels.push_back(kernel);
    sizes.push_back(cases::count_tokens(kernel.test, device.target));
  }
  std::sort(sizes.begin(), sizes.end());
  fmt::print("{}: {} kernels, median {} tokens, {:.1f} ms of CPU to generate each\n", device.id,
             count, sizes[count / 2], 1e3 * generating / count);

  double baseline = 0;
  const auto time = [&](std::string_view way, const std::function<void()>& run_all) {
    const double workers_before = pool.statistics().cpu_seconds, own_before = own_cpu_seconds();
    const campaign::Stopwatch stopwatch;
    run_all();
    const double wall = stopwatch.seconds() + generating;
    const double own = own_cpu_seconds() - own_before + generating;
    const double cpu = pool.statistics().cpu_seconds - workers_before + own;
    if (baseline == 0) baseline = wall;
    fmt::print(
        "{:14}{:7.1f} ms a test ({:.1f}x), {:7.1f} ms of CPU, {:.0f}% of it outside the driver\n",
        way, 1e3 * wall / count, baseline / wall, 1e3 * cpu / count, 100 * own / cpu);
  };
  time("fresh process", [&] {
    for (const oracle::Examined& kernel : kernels)
      oracle.run(kernel, device, {.fresh_worker = true});
  });
  time("warm", [&] {
    for (const oracle::Examined& kernel : kernels) oracle.run(kernel, device);
  });
  time("shared builds", [&] {
    constexpr std::size_t batch_size = 48;
    std::vector<const oracle::Examined*> all;
    for (const oracle::Examined& kernel : kernels) all.push_back(&kernel);
    for (std::size_t first = 0; first < count; first += batch_size)
      oracle.run_batch(std::span(all).subspan(first, std::min(batch_size, count - first)), device);
  });
}

}  // namespace
}  // namespace cldelta

int main(int count, char** words) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    if (count < 2) throw std::runtime_error("usage: throughput_bench DEVICE [KERNELS]");
    cldelta::measure(words[1], count > 2 ? std::max(1ul, std::stoul(words[2])) : 96);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
