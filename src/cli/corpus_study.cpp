#include "cli/corpus_study.h"

#include <fmt/core.h>

#include <cstring>
#include <mutex>
#include <nlohmann/json.hpp>

#include "campaign/stopwatch.h"
#include "cli/common.h"
#include "cli/corpus_files.h"
#include "cli/output.h"
#include "corpus/study.h"
#include "interop/load.h"
#include "process/cancellation.h"
#include "reducer/parallel.h"
#include "report/cause.h"

namespace cldelta::cli {
namespace {

constexpr std::chrono::seconds time_for_each_search(60);

/// Not if it has been studied on this version or a later one, or is recorded as passing on this
/// one under these settings.
bool is_worth_trying(const corpus::Status& status, const device::Device& device) {
  const corpus::Study* study = study_for(status, device.family);
  if (study && study->evidence.family == device.family &&
      strverscmp(study->version.c_str(), device.driver_version.c_str()) >= 0)
    return false;
  const corpus::Record own = corpus::record_for(finding::facts_of(device));
  const corpus::Record* record = nearest_record(status, own);
  return !record || record->version != own.version || record->settings != own.settings ||
         blames_device(record->verdict);
}

report::Json study_json(const std::string& file, const device::Device& device,
                        const corpus::Study& study, double seconds) {
  report::Json json{{"file", file},
                    {"device", device.id},
                    {"title", study.title},
                    {"class", name_of(study.rank)},
                    {"seconds", seconds}};
  json.update(report::bisection_json({.cause = study.cause}));
  return json;
}

}  // namespace

int run_corpus_study(const Arguments& arguments) {
  Output output(arguments);
  const std::vector<std::string> files =
      corpus_files({arguments.operands().begin() + 1, arguments.operands().end()});
  std::vector<corpus::Status> statuses;
  for (const std::string& file : files) statuses.push_back(corpus::read_status(file));
  device::Pool pool(pool_settings(arguments));
  oracle::Oracle oracle(pool, oracle_settings(arguments));
  const std::vector<device::Device> devices =
      device::select_devices(pool, device_selection(arguments));
  if (devices.empty())
    throw std::runtime_error("corpus study needs a device; `cldelta devices` lists them");

  const reducer::Settings limits{.budget = time_for_each_search,
                                 .cancellation = &process::cancel_on_interrupt()};
  std::mutex mutex;
  report::Json::array_t studies;
  reducer::run_in_parallel(files.size(), pool.jobs(), [&](std::size_t at) {
    corpus::Status& status = statuses[at];
    for (const device::Device& device : devices) {
      if (!is_worth_trying(status, device)) continue;
      const std::vector<interop::Loaded> cases = interop::load_cases(files[at], device.target);
      const auto failure = cases.size() == 1
                               ? fresh_failure(oracle, cases.front().test, status, device)
                               : std::nullopt;
      if (!failure) continue;
      const campaign::Stopwatch clock;
      const corpus::Study study = study_failure(oracle, *failure, status, limits);
      if (limits.cancellation->is_cancelled()) throw process::Cancelled();
      enter(status, study);
      const std::lock_guard lock(mutex);
      write_status(files[at], status, output.files());
      output.say(
          fmt::format("{} on {}: {}: {}", files[at], device.id, name_of(study.rank), study.title));
      studies.push_back(study_json(files[at], device, study, clock.seconds()));
    }
  });
  output.say(fmt::format("studies added: {}", studies.size()));
  output.finish(report::Json{{"studies", studies}});
  return 0;
}

}  // namespace cldelta::cli
