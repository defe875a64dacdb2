#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "case/write.h"
#include "cli/command.h"
#include "cli/common.h"
#include "cli/guessed_launch.h"
#include "cli/known.h"
#include "cli/large_launches.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "interop/load.h"
#include "process/cancellation.h"
#include "reducer/editing/crop.h"
#include "report/cause.h"
#include "report/verdicts.h"

namespace cldelta::cli {
namespace {

/// Checks cases several at a time, and reports them in the order given.
class Checker {
 public:
  explicit Checker(const Arguments& arguments)
      : output_(arguments),
        selection_(device_selection(arguments)),
        pool_(pool_settings(arguments)),
        oracle_(pool_, oracle_settings(arguments)),
        known_(known_sources(arguments)),
        listing_(arguments.has("verbose")),
        launches_(arguments, progress_) {}

  void begin_file(const std::string& file, std::size_t number, std::size_t files) {
    files_read_ = files > 1 ? fmt::format(", {} of {} files read", number, files) : "";
    show_progress("reading " + file);
  }

  void add(const std::string& file, interop::Loaded loaded) {
    if (!devices_) {
      show_progress("starting the devices");
      devices_ = device::select_devices(pool_, selection_);
    }
    if (running_.size() >= pool_.jobs()) report_next();
    Pending& pending = running_.emplace_back(Pending{file, std::move(loaded)});
    pending.result = std::async(std::launch::async, [this, &pending] {
      oracle::CaseResult result = launches_.check(oracle_, pending.loaded, *devices_);
      allow_for_guesses(pending.loaded, result);
      for (const oracle::DeviceResult& one : result.devices)
        if (auto known = recognize(pending.loaded.test, one))
          pending.known[one.device] = std::move(*known);
      return result;
    });
  }

  void save(const cases::Case& test, const std::string& path) {
    output_.files().protect(test.files);
    cases::save_case(test, path, output_.files());
  }

  void add_error(const std::string& file, const std::runtime_error& error) {
    progress_.interrupt([&] { output_.note(fmt::format("cldelta: {}", error.what())); });
    errors_.emplace_back(report::Json{{"file", file}, {"message", error.what()}});
  }

  int finish() {
    while (!running_.empty()) report_next();
    progress_.set("");
    progress_.interrupt([] {});
    if (const std::string summary = listing_.summary(); !summary.empty()) output_.say(summary);
    output_.finish(report::Json{{"cases", cases_}, {"errors", errors_}});
    if (!errors_.empty()) return exit_error;
    if (gravest_ == oracle::Verdict::unsupported)
      output_.note("cldelta: no device could run it; `cldelta devices` lists those there are");
    return oracle::exit_code(gravest_);
  }

 private:
  struct Pending {
    std::string file;
    interop::Loaded loaded;
    std::map<std::string, finding::KnownAs> known;  ///< By device; set once there is a result.
    std::future<oracle::CaseResult> result;
  };

  std::optional<finding::KnownAs> recognize(const cases::Case& test,
                                            const oracle::DeviceResult& result) {
    // To run edits of a larger case would take far longer than to check it.
    constexpr std::uint64_t most_work_items = 4096, most_bytes = 1 << 20;
    constexpr std::chrono::seconds time_for_edits(5);
    const auto device = std::ranges::find(*devices_, result.device, &device::Device::id);
    if (device == devices_->end() || !blames_device(result.verdict) ||
        result.verdict == oracle::Verdict::hang || test.rejection)
      return std::nullopt;
    corpus::Sighting sighting = corpus::sighting_of(test, *device, result);
    std::optional<reducer::Failure> failure;
    if (!test.is_sequence() && launch::work_items(test.launch()) <= most_work_items &&
        reducer::bytes_of_data(test) <= most_bytes)
      sighting.failure = [&]() -> const reducer::Failure& {
        if (!failure) failure = reducer::Failure{oracle_.examine(test, *device), &*device, result};
        return *failure;
      };
    const auto named = known_.recognize(oracle_, sighting, {.budget = time_for_edits});
    return named ? std::optional(named->name()) : std::nullopt;
  }

  void show_progress(const std::string& doing) {
    progress_.set(fmt::format("{} case{} done{}; {}", cases_.size(), cases_.size() == 1 ? "" : "s",
                              files_read_, doing));
  }

  void report_next() {
    Pending& pending = running_.front();
    show_progress("checking " + pending.loaded.test.name);
    try {
      report(pending, pending.result.get());
    } catch (const process::Cancelled&) {
      throw;
    } catch (const std::runtime_error& error) {
      add_error(pending.file, error);
    }
    running_.pop_front();
  }

  void report(const Pending& pending, const oracle::CaseResult& result) {
    const interop::Loaded& loaded = pending.loaded;
    progress_.interrupt([&] {
      output_.say(listing_.add(loaded.test.name, result, loaded.assumptions));
      for (const auto& [device, known] : pending.known)
        output_.say(fmt::format("  on {}, {}", device, report::describe(known)));
    });
    report::Json entry = report::to_json(pending.file, result);
    for (report::Json& device : entry["devices"]) {
      const auto known = pending.known.find(device["id"].get<std::string>());
      device["known"] =
          known == pending.known.end() ? report::Json() : report::Json(known->second.name);
    }
    entry["name"] = loaded.test.name;
    entry["assumptions"] = loaded.assumptions;
    cases_.emplace_back(std::move(entry));
    gravest_ = std::max(gravest_, result.verdict);
  }

  Output output_;
  device::Selection selection_;
  device::Pool pool_;
  oracle::Oracle oracle_;
  const corpus::KnownCases known_;
  std::optional<std::vector<device::Device>> devices_;
  report::Json::array_t cases_;
  report::Json::array_t errors_;
  report::Listing listing_;
  oracle::Verdict gravest_ = oracle::Verdict::unsupported;
  std::string files_read_;
  Progress progress_;
  LargeLaunches launches_;
  std::deque<Pending> running_;  ///< Last, so that its threads end before what they use.
};

int run_check(const Arguments& arguments) {
  if (arguments.operands().empty())
    throw std::runtime_error("check needs a case: cldelta check kernel.cl");
  const cases::Overrides overrides = launch_overrides(arguments);
  Checker checker(arguments);
  std::vector<std::string> files;
  for (const std::string& operand : arguments.operands()) {
    const std::vector<std::string> found = interop::case_files(operand);
    if (found.empty()) throw std::runtime_error(fmt::format("{} holds no case", operand));
    files.insert(files.end(), found.begin(), found.end());
  }
  for (std::size_t number = 0; number < files.size(); ++number) {
    const std::string& file = files[number];
    checker.begin_file(file, number + 1, files.size());
    if (process::cancel_on_interrupt().is_cancelled()) throw process::Cancelled();
    std::vector<interop::Loaded> loaded;
    try {
      loaded = interop::load_cases(file, {}, overrides);
    } catch (const process::Cancelled&) {
      throw;
    } catch (const std::runtime_error& error) {
      checker.add_error(file, error);
      continue;
    }
    if (const auto path = arguments.text("save")) {
      if (files.size() != 1 || loaded.size() != 1)
        throw std::runtime_error(
            "--save writes one case, and there are several; use `cldelta import`");
      checker.save(loaded.front().test, *path);
    }
    for (interop::Loaded& one : loaded) checker.add(file, std::move(one));
  }
  return checker.finish();
}

}  // namespace

Command check_command() {
  return {"check",
          "CASE... [FLAG...]",
          "run cases on the reference and the devices, and say who is at fault",
          "cldelta check kernel.cl\n"
          "cldelta check blur.cl --device gpu --global 64,64 --arg 'radius=3' --save blur-case.cl",
          {device_flags(),
           launch_flags(),
           {{"save", "FILE", "write the case, with the launch as given and inferred"},
            known_flag(),
            {"verbose,v", "", "show every assumption and note, and each failure in full"}},
           validity_flags(),
           {sample_flag()},
           effort_flags(),
           output_flags()},
          run_check};
}

}  // namespace cldelta::cli
