#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "campaign/campaign.h"
#include "cli/command.h"
#include "cli/common.h"
#include "cli/known.h"
#include "cli/output.h"
#include "cli/seeds.h"
#include "cli/status_display.h"
#include "report/campaign.h"

namespace cldelta::cli {
namespace {

std::optional<std::uint64_t> slurm_array(std::string_view what) {
  const char* value = std::getenv(fmt::format("SLURM_ARRAY_TASK_{}", what).c_str());
  return value ? whole_number(value) : std::nullopt;
}

/// Shards may be counted from 0 or from 1, so N/N is 0/N.
void choose_shard(const Arguments& arguments, campaign::Settings& settings) {
  if (const auto text = arguments.text("shard")) {
    const std::size_t slash = text->find('/');
    const auto number = whole_number(text->substr(0, slash));
    const auto of = whole_number(slash == std::string::npos ? "" : text->substr(slash + 1));
    if (!number || !of || *of == 0 || *number > *of)
      throw std::runtime_error(
          fmt::format("--shard needs I/N with I at most N, such as 2/8, not '{}'", *text));
    settings.shard = *number % *of;
    settings.shards = *of;
  } else if (const auto task = slurm_array("ID"), first = slurm_array("MIN"),
             last = slurm_array("MAX");
             task && first && last && *first <= *task && *task <= *last) {
    settings.shard = *task - *first;
    settings.shards = *last - *first + 1;
  }
}

int run_fuzz(const Arguments& arguments) {
  if (!arguments.operands().empty())
    throw std::runtime_error(
        fmt::format("fuzz takes no operand; to start from {0}, give --seeds {0}",
                    arguments.operands().front()));
  const Output output(arguments);
  const std::optional<finding::Rank> least = class_given(arguments, "fail-on-finding");
  const device::PoolSettings pool = pool_settings(arguments);
  campaign::Settings settings{.folder = arguments.required("output"),
                              .devices = device_selection(arguments),
                              .jobs = pool.jobs,
                              .oracle = oracle_settings(arguments),
                              .budget = arguments.duration("for"),
                              .count = arguments.number("count", 1),
                              .random_seed = arguments.number("random-seed"),
                              .wanted = generator::parse_features(arguments.all("features")),
                              .without = generator::parse_features(arguments.all("without")),
                              .reduce = !arguments.has("no-reduce"),
                              .known = known_sources(arguments),
                              .interrupt = pool.cancellation};
  settings.known.without = settings.without;
  if (arguments.has("keep-source")) {
    KeptCases kept = chosen_kept_cases(arguments, output);
    settings.kept = std::move(kept.cases);
    settings.input_rules = std::move(kept.rules);
  } else {
    settings.seeds = chosen_seeds(arguments);
  }
  choose_shard(arguments, settings);

  const history::Campaign done = [&] {
    StatusDisplay display;
    settings.on_status = [&](const auto& campaign, const auto& now) {
      display.show(campaign, now);
    };
    settings.on_news = [&](const std::string& news) { display.say(news); };
    return campaign::run(settings);
  }();
  output.say(report::describe(done, settings.folder));
  output.finish(report::to_json(done, settings.folder));
  const bool has_faulty_kernel = std::ranges::any_of(done.kernel_faults, [](const auto& fault) {
    return fault.second.kind && !fault.second.is_unusual;
  });
  // The user has accepted the bugs that --known names, but may never have heard of the shipped
  // ones.
  const auto counts = [&](const history::Entry* entry) {
    const std::optional<finding::KnownAs>& known = entry->finding.known_as;
    return (!known || known->is_shipped) && rank_of(entry->finding) >= least;
  };
  return arguments.has("fail-on-finding") &&
         (has_faulty_kernel || std::ranges::any_of(history::findings_of(done), counts));
}

}  // namespace

Command fuzz_command() {
  return {
      "fuzz",
      "-o DIR [FLAG...]",
      "run or resume a campaign: make kernels, run them, reduce what fails",
      "cldelta fuzz -o night --for 8h\n"
      "cldelta fuzz -o next-night --for 8h --known night --fail-on-finding crash\n"
      "cldelta fuzz -o atomics --device gpu --features atomic --count 5000 --fail-on-finding\n"
      "cldelta fuzz -o mine --seeds blur.cl --keep-source --vary radius=1..8 --for 1m",
      {{{"output,o", "DIR", "the campaign's folder; one that holds a campaign is resumed"},
        {"for", "TIME", "stop after this long, such as 10m or 8h (default: at Ctrl-C)"},
        {"count", "N", "stop when the campaign has tested this many kernels, or inputs"},
        {"random-seed", "N",
         "fixes the generator's choices (default: the campaign's own, or a new one)"},
        {"seeds", "PATH", "start from these cases, not the built-in ones; may be repeated", true},
        {"features", "LIST", "make only kernels with one of these, such as atomic,goto", true},
        {"without", "LIST", "make no kernel with any of these", true},
        {"shard", "I/N", "do part I of N disjoint parts (default: from a Slurm job array)"},
        {"no-reduce", "", "keep failures as they are"},
        known_flag(),
        {"fail-on-finding", "[CLASS]",
         "exit 1 for a finding of this class or a graver one (default: any) that --known lacks"},
        {"keep-hung-gpu", "", "after a hang, let the GPU rest and go on (default: stop using it)"}},
       kept_source_flags(),
       device_flags(),
       effort_flags(),
       output_flags()},
      run_fuzz};
}

}  // namespace cldelta::cli
