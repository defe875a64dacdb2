// The interestingness test that C-Vise gets in the comparison. It asks what cldelta's own reducer
// asks, as cheaply as a process of its own can: the device only sees what Clang and the reference
// pass.
//
//   reduce-interesting prepare CASE DEVICE SOURCE   writes the preprocessed source; prints the
//   signature reduce-interesting tokens  CASE DEVICE SOURCE   prints the source's size
//   reduce-interesting test    CASE DEVICE SOURCE SIGNATURE   exits 0 if it is valid and fails
//   alike

#include <fmt/core.h>

#include "case/load.h"
#include "case/source.h"
#include "device/pool.h"
#include "device/select.h"
#include "frontend/frontend.h"
#include "oracle/oracle.h"
#include "process/files.h"

namespace cldelta {
namespace {

std::string failure_of(const oracle::Examined& examined, const std::string& selector) {
  device::Pool pool;
  const device::Device device = device::select_devices(pool, {{selector}}).at(0);
  const oracle::DeviceResult result = oracle::Oracle(pool).run(examined, device, {.hasty = true});
  return fmt::format("{} {}", name_of(result.verdict), reported_signature(result).text());
}

int run(const std::vector<std::string>& words) {
  const std::string& mode = words.at(0);
  const std::string& source = words.at(3);
  if (mode == "test" && frontend::parse(process::read_file(source), "", {}).error) return 1;
  cases::Case original = cases::load_case(words.at(1));
  original.expectations.clear();
  if (mode == "prepare") {
    process::write_file(source, frontend::preprocess(*original.source, original.options, {})->text);
    fmt::print("{}", failure_of(oracle::examine(original), words.at(2)));
    return 0;
  }
  const std::optional<cases::Case> test = cases::with_source(original, process::read_file(source));
  if (!test) return 1;
  if (mode == "tokens") {
    fmt::print("{}", cases::count_tokens(*test));
    return 0;
  }
  const oracle::Examined examined = oracle::examine(*test, {.step_limit = 20'000'000});
  return oracle::is_beyond_doubt(examined) && failure_of(examined, words.at(2)) == words.at(4) ? 0
                                                                                               : 1;
}

}  // namespace
}  // namespace cldelta

int main(int count, char** words) try {
  return cldelta::run({words + 1, words + count});
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
