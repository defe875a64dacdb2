#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "case/arguments.h"
#include "case/load.h"
#include "process/files.h"
#include "process/scratch.h"
#include "report/finding_folder.h"
#include "report/html.h"
#include "report/markdown.h"
#include "report/status.h"

namespace cldelta::report {
namespace {

using oracle::Verdict;

bool holds(const std::string& text, std::string_view part) { return text.find(part) != text.npos; }

/// As if a device had left the kernel's one cell at zero.
finding::Finding finding_for(const std::string& type, const std::string& expression,
                             const std::string& family = "pocl") {
  const oracle::Examined examined = oracle::examine(
      cases::parse_case("/* cldelta\nglobal = [1]\n[args]\nout = { count = 1 }\nx = 1000\n*/\n"
                        "kernel void k(global long *out, " +
                            type + " x) { out[0] = " + expression + "; }\n",
                        "k.cl"));
  const device::Device device{.id = family,
                              .family = family,
                              .selector = family,
                              .name = "Model 7",
                              .platform = "Some Platform",
                              .driver_version = "3.1",
                              .operating_system = "Debian 12"};
  const oracle::DeviceResult result{
      .verdict = Verdict::wrong_result,
      .judgement =
          reference::judge(examined.test, examined.run,
                           cases::results_by_buffer(examined.test, {launch::Bytes(8), {}}))};
  return finding::make_finding(examined, result, &device);
}

history::Campaign campaign_with(const finding::Finding& finding) {
  return {
      {{.id = "s", .tests = 10, .seconds = 20, .devices = {{"pocl", {finding.device, 10}}}}},
      {{"a", {.id = "a", .finding = finding, .is_finding = true, .hits = {{"s", {{"pocl", 3}}}}}}}};
}

TEST(Fingerprint, IgnoresTypesAndIncidentalsButNotBuiltinsOrDrivers) {
  const std::string known = finding_for("int", "mad_sat(x, x, x)").fingerprint;
  EXPECT_EQ(finding_for("long", "mad_sat(x, -2L, x) + 1").fingerprint, known);
  EXPECT_NE(finding_for("int", "add_sat(x, x)").fingerprint, known);
  EXPECT_NE(finding_for("int", "mad_sat(x, x, x)", "rusticl").fingerprint, known);
  EXPECT_NE(finding_for("int", "x * 3").fingerprint, finding_for("int", "x / 3").fingerprint);
}

TEST(Markdown, HasAllThatAVendorAsksFor) {
  finding::Finding finding = finding_for("long", "x * 0x1234");
  finding.failures = 3;
  finding.runs = 5;
  finding.triggers = {{.description = "passes without `volatile`", .is_workaround = true},
                      {.description = "passes without the loop"}};
  finding.witnesses = {{"a", "Good Driver", Verdict::ok}, {"b", "Bad Driver", Verdict::hang}};
  const std::string report = markdown_report(finding);
  for (const char* part :
       {"| Device | Model 7 |", "| Driver version | 3.1 |", "| Operating system | Debian 12 |",
        "3 of 5 runs", "| `out[0]` | 4660000 (0x0000000000471b20) | 0 |", "[expect]", "x * 0x1234",
        "also:\n\n- passes without `volatile`\n\n", "- passes without the loop",
        "get it right\n\n- Good Driver\n\n", "Bad Driver: hang", "cc repro.c -lOpenCL"})
    EXPECT_TRUE(holds(report, part)) << part << " is not in\n" << report;
  EXPECT_FALSE(holds(report, "simulated"));
  finding.device.simulated = true;
  EXPECT_TRUE(holds(markdown_report(finding), "The device is simulated"));
}

TEST(Markdown, RunsTheReproducerWhereTheDriverIs) {
  finding::Finding finding = finding_for("int", "x", "oclgrind");
  for (const auto& [selector, command] :
       {std::pair{"oclgrind", "&& oclgrind ./repro\n"},
        {"icd:/opt/lib.so.2", "&& OCL_ICD_VENDORS=/opt/lib.so.2 ./repro\n"},
        {"icd:/opt/lib.so#1", "&& OCL_ICD_VENDORS=/opt/lib.so ./repro\n"},
        {"ssh:board/icd:/lib.so", "&& OCL_ICD_VENDORS=/lib.so ./repro  # on board\n"}}) {
    finding.device.selector = selector;
    EXPECT_TRUE(holds(commands_to_repeat(finding), command)) << commands_to_repeat(finding);
  }
  EXPECT_TRUE(holds(commands_to_repeat(finding_for("int", "x")), "&& ./repro\n"));
}

TEST(Reports, KeepTheTextOfKernelsAndDriversAsText) {
  finding::Finding finding = finding_for("int", "x /* ``` </pre><script>alert(1)</script> */");
  finding.device.name = finding.device.id = finding.log = "<img src=x> |\x1b[2J";
  finding.signature = oracle::Signature(finding.log);
  finding.device.selector = "it's; rm";
  const std::string report = markdown_report(finding);
  EXPECT_TRUE(holds(report, "````c\n"));
  EXPECT_TRUE(holds(report, "| Device | \\<img src=x\\> \\|"));
  EXPECT_TRUE(holds(report, "--device 'it'\\''s; rm'"));

  const std::string page = html_report(campaign_with(finding));
  EXPECT_TRUE(holds(page, "&lt;script&gt;alert(1)"));
  EXPECT_FALSE(holds(page, "<script>alert") || holds(page, "<img"));
  for (const std::string& line : status_screen(campaign_with(finding), {}, {}))
    EXPECT_FALSE(holds(line, "\x1b")) << line;
}

TEST(Page, PutsNewGraveFindingsFirstAmongFiveHundred) {
  history::Campaign campaign = campaign_with(finding_for("int", "x + 1"));
  const history::Entry model = campaign.entries.extract("a").mapped();
  for (int number = 0; number < 500; ++number) {
    history::Entry& entry = campaign.entries["f" + std::to_string(number)] = model;
    entry.id = "f" + std::to_string(number);
    entry.found_at = number;
    if (number < 250) entry.finding.known_as = {"old"};
    if (number != 0 && number != 499)
      entry.finding.verdict = number == 498 ? Verdict::compiler_crash : Verdict::build_failure;
  }
  const std::string page = html_report(campaign);
  const auto place = [&](const std::string& id) { return page.find("<details id=\"" + id + '"'); };
  EXPECT_EQ(place("f499"), page.find("<details"));
  EXPECT_LT(place("f498"), place("f250"));
  EXPECT_LT(place("f497"), place("f0"));
  EXPECT_LT(place("f0"), place("f1"));
}

TEST(Page, ShowsATriggersCodeAsCodeAndNamesAFindingBesideItsHits) {
  finding::Finding finding = finding_for("int", "mad_sat(x, x, x)");
  finding.triggers = {{.description = "passes without `a < b`, or a lone `"}};
  const std::string page = html_report(campaign_with(finding));
  EXPECT_TRUE(holds(page, "<li>passes without <code>a &lt; b</code>, or a lone `</li>"));
  EXPECT_TRUE(holds(
      page, R"(<code>mad_sat(x, x, x)</code> gives 0, not 1001000</a><td class="bad"><b>3 hits)"));
}

TEST(StatusScreen, FitsItsTerminal) {
  const history::Campaign campaign = campaign_with(finding_for("int", "x"));
  const Activity activity{.seconds_left = 3700, .devices = {{"pocl", ""}}};
  const std::vector<std::string> small =
      status_screen(campaign, activity, {.columns = 30, .rows = 5});
  EXPECT_EQ(small.size(), 4);
  for (const std::string& line : small) EXPECT_LT(line.size(), 30);
  EXPECT_EQ(status_screen(campaign, activity, {.colour = true})[0],
            "\x1b[1mcldelta fuzz: 10 tests in 20s, 0.5/s, 1h01m left\x1b[0m");
}

TEST(FindingFolder, ReadsBackWhatWasWrittenAndRefusesALaterFormat) {
  const process::ScratchFolder scratch;
  const std::filesystem::path folder = scratch.path() + "/new/finding/";
  finding::Finding finding = finding_for("int", "x");
  finding.triggers = {{"qualifier", "volatile", "passes", true, false}};
  write_finding(folder, finding);
  EXPECT_EQ(to_json(read_finding(folder)).dump(), to_json(finding).dump());
  EXPECT_EQ(cases::load_case(folder / "reduced.cl").expectations.at(0).cells.at(0).nominal, 1000);

  process::write_file(folder / "finding.json", R"({"format": 2})");
  EXPECT_THROW(read_finding(folder), std::runtime_error);
  process::write_file(folder / "notes.txt", "mine");
  remove_finding(folder);
  EXPECT_EQ(process::read_file(folder / "notes.txt"), "mine");
  EXPECT_FALSE(exists(folder / "reduced.cl"));
}

}  // namespace
}  // namespace cldelta::report
