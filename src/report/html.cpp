#include "report/html.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "finding/rank.h"
#include "finding/title.h"
#include "report/campaign.h"
#include "report/cause.h"
#include "report/html_parts.h"
#include "report/kernel_faults.h"
#include "report/markdown.h"
#include "report/mismatch_text.h"

namespace cldelta::report {
namespace {

using Findings = std::vector<const history::Entry*>;

std::string html_list(const std::vector<std::string>& items,
                      std::string (*to_html)(std::string_view) = html_text) {
  std::string html;
  for (const std::string& item : items) html += "<li>" + to_html(item) + "</li>";
  return "<ul>" + html + "</ul>";
}

std::string evidence_of(const finding::Finding& finding) {
  std::string html =
      R"(<h3>What happened</h3><pre class="words">)" + html_text(finding.message) + "</pre>";
  if (const std::vector<MismatchText> mismatches = mismatch_texts(finding); !mismatches.empty()) {
    html += "<table><tr><th>Cell<th>Expected<th>Actual";
    for (const MismatchText& m : mismatches) {
      html += fmt::format(R"(<tr><td>{}<td>{}<td class="bad">{})", html_text(m.cell),
                          html_text(m.expected), html_text(m.actual));
    }
    html += "</table>";
  }
  if (const std::string section = section_of(finding); !section.empty())
    html += "<p>The expected result follows from " + html_text(section) + ".</p>";
  if (const std::vector<std::string> cause = cause_sentences(finding); !cause.empty())
    html += "<h3>Cause</h3>" + html_list(cause, html_prose);
  if (!finding.log.empty())
    html += "<h3>The driver's output</h3><pre>" + html_text(finding.log) + "</pre>";
  std::vector<std::string> triggers;
  for (const finding::Trigger& trigger : finding.triggers) triggers.push_back(trigger.description);
  return triggers.empty() ? html : html + "<h3>Triggers</h3>" + html_list(triggers, html_prose);
}

std::string finding_details(const history::Entry& entry) {
  const finding::Finding& finding = entry.finding;
  const auto link = [&](std::string_view file) {
    return fmt::format(R"( &middot; <a href="findings/{0}/{1}">{1}</a>)", entry.id, file);
  };
  return fmt::format(
      R"(<p>{} &middot; {}{}{}{}</p><div class="sides"><div><h3>Case</h3><pre>{}</pre>)"
      "</div><div>{}<h3>To repeat it</h3><pre>cd findings/{}\n{}</pre></div></div>",
      html_text(describe(finding.device)),
      finding.seen_once ? "seen once, in the phase " + html_text(finding.phase)
                        : fmt::format("failed in {} of {} runs", finding.failures, finding.runs),
      link("report.md"), link("reduced.cl"), finding.reproducer.empty() ? "" : link("repro.c"),
      highlighted(finding.case_text), evidence_of(finding), entry.id,
      html_text(commands_to_repeat(finding)));
}

std::string totals_section(const history::Shard& total, const Findings& findings,
                           std::size_t shards) {
  const auto known = static_cast<std::uint64_t>(std::ranges::count_if(
      findings, [](const history::Entry* entry) { return entry->finding.known_as.has_value(); }));
  const auto tile = [](std::uint64_t count, std::string_view noun) {
    return fmt::format("<div><b>{}</b>{}{}</div>", count, noun, count == 1 ? "" : "s");
  };
  std::string notices;
  for (const std::string& notice : cut_short_notices(total))
    notices += R"(<p class="bad">)" + html_text(notice) + "</p>";
  return fmt::format(
      R"(<div class="totals">{}{}{}{}<div><b>{}</b>running time</div></div>{})",
      known == 0 ? tile(findings.size(), "finding")
                 : tile(findings.size() - known, "new finding") + tile(known, "known bug"),
      tile(total.tests, total.kept_source ? "input" : "test"), tile(total.devices.size(), "device"),
      shards > 1 ? tile(shards, "shard") : "", duration_text(total.seconds), notices);
}

template <class Texts>
std::string choice(std::string_view id, const Texts& values) {
  std::string html =
      fmt::format(R"( <select id="{0}" aria-label="{0}"><option value="">every {0}</option>)", id);
  for (const std::string_view value : values)
    html += fmt::format(R"(<option value="{0}">{0}</option>)", html_text(value));
  return html + "</select>";
}

std::string finding_row(const history::Entry& entry) {
  const finding::Finding& finding = entry.finding;
  std::vector<std::string> devices = {finding.device.id};
  for (const auto& [id, hits] : hits_by_device(entry))
    if (id != finding.device.id) devices.push_back(id);
  const std::string remarks =
      fmt::format("{}{}{}", entry.is_reduced ? "" : fmt::format(" ({})", state_of(entry)),
                  finding.device.simulated ? " (simulated)" : "",
                  finding.known_as ? fmt::format(" (known as `{}`)", finding.known_as->name) : "");
  const auto ranks = finding::all_ranks();
  return fmt::format(
      R"(<details id="{0}" data-finding="{1}"><summary class="row"><span>{2}<span class="dim">{3}</span></span>)"
      R"(<span>{4}</span><span>{5}</span><span data-value="{6}">{7}</span>)"
      R"(<span class="n" data-value="{8}">{8}</span><span class="n" data-value="{9}">{9}</span>)"
      R"(<span class="n" data-value="{10}">{11}</span></summary><div>{12}</div></details>)"
      "\n",
      entry.id, finding.known_as ? "known" : "new", html_prose(title_of(finding)),
      html_prose(remarks), html_text(fmt::format("{}", fmt::join(devices, ", "))),
      name_of(finding.verdict),
      std::find(ranks.begin(), ranks.end(), rank_of(finding)) - ranks.begin(), class_of(finding),
      finding.tokens_after, hits_of(entry), entry.found_at, duration_text(entry.found_at),
      finding_details(entry));
}

std::string findings_section(const Findings& findings) {
  std::set<std::string> devices, verdicts;
  std::string rows;
  for (const history::Entry* entry : findings) {
    devices.insert(entry->finding.device.id);
    for (const auto& [id, hits] : hits_by_device(*entry)) devices.insert(id);
    verdicts.emplace(name_of(entry->finding.verdict));
    rows += finding_row(*entry);
  }
  std::vector<std::string_view> classes;
  for (const finding::Rank rank : finding::all_ranks()) classes.push_back(name_of(rank));
  return fmt::format(
      R"(<h2>Findings</h2><p><input id="search" type="search" placeholder="Search" aria-label="search">{}{}{}{})"
      R"( <span id="shown" class="dim"></span></p><div class="row"><button>Finding</button>)"
      R"(<button>Device</button><button>Verdict</button><button>Class</button><button class="n">Tokens</button>)"
      R"(<button class="n">Hits</button><button class="n">Found at</button></div><div id="findings">{}</div>)",
      choice("device", devices), choice("verdict", verdicts), choice("class", classes),
      choice("finding", std::array{"new", "known"}), rows);
}

std::string matrix_section(const Findings& findings, const history::Shard& total) {
  if (findings.empty()) return "";
  std::string html =
      R"(<h2>Findings by device</h2><p class="dim">Each device's hits in the campaign or, where it )"
      R"(had none, its verdict on the reduced case.</p><div class="wide"><table><tr><th>Finding)";
  for (const auto& [id, tally] : total.devices) html += "<th>" + html_text(id);
  for (const history::Entry* entry : findings) {
    html += fmt::format(
        "\n"
        R"(<tr><td><a href="#{0}" title="{0}">{1}</a>)",
        entry->id, html_prose(title_of(entry->finding)));
    history::Counts hits = hits_by_device(*entry);
    for (const auto& [id, tally] : total.devices) {
      std::string cell = "<td>";
      for (const finding::Witness& witness : entry->finding.witnesses)
        if (witness.device == id)
          cell = fmt::format(R"(<td class="{}">{})", blames_device(witness.verdict) ? "bad" : "dim",
                             name_of(witness.verdict));
      html += hits[id] > 0 ? fmt::format(R"(<td class="bad"><b>{} hit{}</b>)", hits[id],
                                         hits[id] == 1 ? "" : "s")
                           : cell;
    }
  }
  return html + "</table></div>";
}

std::string devices_section(const history::Shard& total) {
  std::set<oracle::Verdict> verdicts;
  for (const auto& [id, tally] : total.devices)
    for (const auto& [name, count] : tally.verdicts)
      if (const auto verdict = oracle::parse_verdict(name)) verdicts.insert(*verdict);
  std::string html =
      R"(<h2>Devices</h2><p class="dim">Tests by their first verdict, before confirmation.</p>)"
      R"(<div class="wide"><table><tr><th>Device<th class="n">tests)";
  for (const oracle::Verdict verdict : verdicts)
    html += fmt::format(R"(<th class="n">{})", name_of(verdict));
  for (auto [id, tally] : total.devices) {
    html += fmt::format(R"(<tr><td>{}<br><span class="dim">{}</span><td class="n">{})",
                        html_text(id), html_text(describe(tally.device)), tally.tests);
    for (const oracle::Verdict verdict : verdicts) {
      const std::uint64_t count = tally.verdicts[std::string(name_of(verdict))];
      html += fmt::format(R"(<td class="n{}">{})",
                          count == 0               ? " dim"
                          : blames_device(verdict) ? " bad"
                                                   : "",
                          count);
    }
  }
  return html + "</table></div>";
}

/// The tests that a shard had done by that time, between its samples in proportion.
double tests_by(const history::Shard& shard, double seconds) {
  history::Sample before, after{shard.seconds, shard.tests};
  for (const history::Sample& sample : shard.samples) {
    if (sample.seconds <= seconds) before = sample;
    if (sample.seconds > seconds && sample.seconds < after.seconds) after = sample;
  }
  if (seconds >= after.seconds) return after.tests;
  return before.tests + (after.tests - before.tests) * (seconds - before.seconds) /
                            (after.seconds - before.seconds);
}

std::string plots_section(const history::Campaign& campaign, const Findings& findings, double end) {
  std::vector<std::pair<double, double>> found = {{0, 0}}, rates;
  for (const history::Entry* entry : findings) found.emplace_back(entry->found_at, found.size());
  // Tests are counted when their batch ends, so a shorter step would show the batches.
  const int steps = std::clamp(static_cast<int>(end / 30), 1, 60);
  for (int step = 0; step < steps && end > 0; ++step) {
    const double from = end * step / steps, to = end * (step + 1) / steps;
    double tests = 0;
    for (const history::Shard& shard : campaign.shards)
      tests += tests_by(shard, to) - tests_by(shard, from);
    rates.emplace_back(from, tests / (to - from));
  }
  return R"(<h2>Over time</h2><div class="plots">)" + step_plot("Findings", found, end) +
         step_plot("Tests per second", rates, end) + "</div>";
}

std::string bar(std::string_view name, std::string_view amount, double share) {
  return fmt::format(
      R"(<div class="bar" style="--share:{:.1f}%"><span>{}</span><span>{}</span></div>)",
      100 * share, html_text(name), amount);
}

std::string time_section(const history::Shard& total) {
  double all = 0;
  for (const auto& [activity, seconds] : total.time) all += seconds;
  std::string html = R"(<h2>Where the time went</h2><div class="bars">)";
  for (const auto& [activity, seconds] : total.time)
    html += bar(activity, duration_text(seconds), seconds / std::max(all, 1.0));
  return html + fmt::format(R"(</div><p class="dim">CPU time: {} in drivers, {} in cldelta.</p>)",
                            duration_text(total.driver_cpu_seconds),
                            duration_text(total.own_cpu_seconds));
}

std::string features_section(const history::Shard& total) {
  std::vector<std::pair<std::string, std::uint64_t>> features(total.features.begin(),
                                                              total.features.end());
  std::stable_sort(features.begin(), features.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  std::string html = fmt::format(
      R"(<h2>Features</h2><details><summary><span>{} features were reached; each with its number of )"
      R"(tests</span></summary><div class="bars">)",
      features.size());
  for (const auto& [feature, tests] : features)
    html += bar(feature, std::to_string(tests), static_cast<double>(tests) / features[0].second);
  return html + "</div></details>";
}

}  // namespace

std::string html_report(const history::Campaign& campaign) {
  const history::Shard total = total_of(campaign);
  const Findings findings = ranked_findings_of(campaign);
  return fmt::format(
      R"(<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>cldelta campaign</title><style>{}</style>
<h1>cldelta campaign</h1>
{}{}{}{}{}{}{}{}<script>{}</script></html>
)",
      page_style(), totals_section(total, findings, campaign.shards.size()),
      (total.kept_source ? kernel_faults_html(campaign) : "") + findings_section(findings),
      matrix_section(findings, total),
      plots_section(campaign, findings_of(campaign), total.seconds), devices_section(total),
      time_section(total), total.kept_source ? "" : features_section(total),
      total.events.empty() ? "" : "<h2>Events</h2>" + html_list(total.events), page_script());
}

}  // namespace cldelta::report
