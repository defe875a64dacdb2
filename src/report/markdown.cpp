#include "report/markdown.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>

#include "device/modes.h"
#include "family/family.h"
#include "finding/rank.h"
#include "finding/title.h"
#include "process/shell.h"
#include "report/cause.h"
#include "report/mismatch_text.h"
#include "report/user_source.h"

namespace cldelta::report {
namespace {

using oracle::Verdict;
using process::shell_word;

/// Text from a driver or a kernel, kept from being read as Markdown or HTML.
std::string literal_markdown(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\`*[]<>|&~").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c == '\n' ? ' ' : c;
  }
  return escaped;
}

/// Likewise, but what stands in backquotes stays code.
std::string markdown_prose(std::string_view text) {
  const std::size_t open = text.find('`'), close = text.find('`', open + 1);
  if (close == text.npos || text.find('\n') < close) return literal_markdown(text);
  return literal_markdown(text.substr(0, open)) + std::string(text.substr(open, close + 1 - open)) +
         markdown_prose(text.substr(close + 1));
}

std::string code_block(std::string_view text, std::string_view language = "") {
  std::string fence = "```";
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fmt::format("{0}{1}\n{2}{3}{0}\n\n", fence, language, text,
                     text.ends_with('\n') ? "" : "\n");
}

std::string_view summary_of(const finding::Finding& finding) {
  const bool is_of_tool = !finding.script.empty() && finding.reproducer.empty();
  if (is_of_tool && finding.verdict == Verdict::build_failure)
    return "A tool refuses the kernel below, or what the tool before it made of that.";
  if (is_of_tool && finding.verdict == Verdict::compiler_crash)
    return "A tool crashes on the kernel below.";
  switch (finding.verdict) {
    case Verdict::wrong_result:
      return "The kernel below gives a result that the OpenCL specification does not allow.";
    case Verdict::build_failure: return "The driver refuses to build the kernel below.";
    case Verdict::compiler_crash: return "The driver's compiler crashes on the kernel below.";
    case Verdict::runtime_error: return "The kernel below builds, but fails when it is launched.";
    case Verdict::hang: return "The driver does not finish building or running the kernel below.";
    case Verdict::permitted:
      return "The result of the kernel below is not the correctly rounded one, and the OpenCL "
             "specification allows that. **This is not a driver bug.**";
    case Verdict::invalid:
      return "The kernel below is ill-formed, or its behaviour is undefined. **This is not a "
             "driver bug.**";
    default: return "Blame for what the kernel below does **could not be assigned**.";
  }
}

std::string environment_table(const finding::Finding& finding) {
  const finding::DeviceFacts& device = finding.device;
  const std::optional<finding::Rank> rank = rank_of(finding);
  const std::pair<std::string_view, std::string> rows[] = {
      {"Class", rank ? std::string(name_of(*rank)) : ""},
      {"Known", finding.known_as ? describe(*finding.known_as) : ""},
      {"Device", device.name},
      {"Platform", device.platform +
                       (device.platform.empty() || device.platform_version.empty() ? "" : ", ") +
                       device.platform_version},
      {"Driver version", device.driver_version},
      {"CPU", device.cpu},
      {"Operating system", device.operating_system},
      {"Environment", boost::join(device.environment, " ")},
      {"Build options", finding.options.empty() ? "none" : finding.options},
      {"Phase", finding.phase},
      {"Frequency", finding.seen_once   ? "seen once; not run again, since it hung the GPU"
                    : finding.runs == 0 ? "not measured"
                                        : fmt::format("{} of {} runs, each in a new process",
                                                      finding.failures, finding.runs)}};
  std::string table = "| | |\n| --- | --- |\n";
  for (const auto& [name, value] : rows)
    if (!value.empty()) table += fmt::format("| {} | {} |\n", name, literal_markdown(value));
  return table + "\n";
}

std::string outcome_section(const finding::Finding& finding) {
  std::string text =
      finding.verdict == Verdict::invalid ? "## The fault\n\n" : "## Expected and actual\n\n";
  if (const std::vector<MismatchText> mismatches = mismatch_texts(finding); !mismatches.empty()) {
    text += "| Scalar | Expected | Actual |\n| --- | --- | --- |\n";
    for (const MismatchText& m : mismatches)
      text += fmt::format("| `{}` | {} | {} |\n", m.cell, literal_markdown(m.expected),
                          literal_markdown(m.actual));
    text += "\n";
  } else if (blames_device(finding.verdict)) {
    text += fmt::format(
        "Expected: the kernel builds{}. Actual:\n\n",
        finding.script.empty() || !finding.culprit.empty() ? " and runs to its end" : "");
  }
  if (const std::string section = section_of(finding); !section.empty())
    text += fmt::format("The expected result follows from {}.\n\n", literal_markdown(section));
  text += code_block(finding.message);
  if (!finding.log.empty()) text += "From the driver:\n\n" + code_block(finding.log);
  return text;
}

std::string list_section(std::string_view heading, const std::vector<std::string>& items) {
  if (items.empty()) return "";
  return fmt::format("{}\n\n- {}\n\n", heading, boost::join(items, "\n- "));
}

std::string cause_section(const finding::Finding& finding) {
  std::vector<std::string> items;
  for (const std::string& sentence : cause_sentences(finding))
    items.push_back(markdown_prose(sentence));
  std::vector<std::string> files;
  for (const auto& [name, text] : ir_files_of(finding)) files.push_back('`' + name + '`');
  if (!files.empty())
    items.push_back("The IR around that pass is in " + boost::join(files, " and ") + ".");
  return list_section("## Cause", items);
}

std::string trigger_sections(const finding::Finding& finding) {
  std::vector<std::string> triggers, workarounds;
  for (const finding::Trigger& trigger : finding.triggers) {
    triggers.push_back(trigger.description);
    if (trigger.is_workaround && !finding.user_source.sought_workarounds)
      workarounds.push_back(trigger.description);
  }
  return list_section("## Triggers\n\nEach of these changes was run. The kernel:", triggers) +
         list_section("## Workarounds\n\nThe original, unreduced kernel also:", workarounds);
}

std::string user_source_sections(const finding::UserSource& source) {
  std::string text;
  if (!source.kernel.empty() || !source.lines.empty()) text = "## In the original source\n\n";
  if (!source.kernel.empty())
    text += fmt::format("The kernel is {}.\n\n", literal_markdown(source.kernel));
  if (!source.lines.empty())
    text += "The reduced case comes from these lines:\n\n" + code_block(listing_of(source.lines));
  if (!source.sought_workarounds) return text;
  text += "## Workarounds\n\n";
  if (source.workarounds.empty()) return text + "None was found.\n\n";
  text +=
      "With each of these, the original case passed on the device, and its right results stayed "
      "the same.\n\n";
  for (std::size_t at = 0; at < source.workarounds.size(); ++at) {
    const finding::Workaround& workaround = source.workarounds[at];
    text += fmt::format("{}. {}", at + 1, workaround.description);
    if (!workaround.patch.empty()) text += fmt::format(" (`patch -p0 < {}`)", patch_file_name(at));
    text += "\n\n" + (workaround.patch.empty() ? "" : code_block(workaround.patch, "diff"));
  }
  return text;
}

std::string settings_section(const finding::Finding& finding) {
  const auto row = [](const finding::DeviceFacts& device, Verdict verdict) {
    const std::string settings = settings_of(device);
    return fmt::format("| {} | {} | {} |\n", literal_markdown(device.id),
                       settings.empty() ? "the default" : literal_markdown(settings),
                       name_of(verdict));
  };
  std::string rows;
  for (const finding::Witness& witness : finding.witnesses)
    if (witness.same_device) rows += row(*witness.same_device, witness.verdict);
  if (rows.empty()) return "";
  return fmt::format(
      "## Other settings\n\n{}The same driver on the same machine gave these:\n\n"
      "| Device | Settings | Verdict |\n| --- | --- | --- |\n{}{}\n",
      settings_that_pass(finding).empty() ? "" : "**The bug depends on the settings.** ",
      row(finding.device, finding.verdict), rows);
}

std::string witness_section(const finding::Finding& finding) {
  std::vector<std::string> right, others;
  for (const finding::Witness& witness : finding.witnesses) {
    if (witness.same_device) continue;
    const std::string name = literal_markdown(witness.name);
    if (is_right(witness.verdict))
      right.push_back(name);
    else
      others.push_back(fmt::format("{}: {}", name, name_of(witness.verdict)));
  }
  return list_section("## Devices that get it right", right) +
         list_section("## Other devices", others);
}

std::string other_forms_section(const finding::Finding& finding) {
  if (finding.other_forms.empty()) return "";
  std::string text =
      "## Other forms\n\nThese fail too. They look like the same bug; check them after a fix.\n\n";
  for (const std::string& form : finding.other_forms) text += code_block(form, "c");
  return text;
}

std::string provenance_section(const finding::Finding& finding) {
  std::vector<std::string> notes;
  if (!finding.validity_checked)
    notes.emplace_back(
        "cldelta's reference executor cannot run this kernel, so its validity is unchecked.");
  else if (finding.verdict != Verdict::invalid)
    notes.emplace_back(
        "cldelta's reference executor ran the kernel and found no undefined behaviour. The "
        "expected values are its own, with the error that the specification allows.");
  if (finding.tokens_before > finding.tokens_after)
    notes.push_back(
        fmt::format("Reduced from {} to {} tokens.", finding.tokens_before, finding.tokens_after));
  for (const std::string& note : finding.notes) notes.push_back(literal_markdown(note));
  return list_section("## Notes", notes);
}

/// The ICD loader alone finds only the registered drivers of this machine.
std::string command_to_run_repro(const finding::DeviceFacts& device) {
  std::string selector = device.file.empty() ? device::split_off_mode(device.selector).device
                                             : device.selector_in_file;
  std::string remark;
  if (selector.starts_with("ssh:")) {
    const std::size_t slash = std::min(selector.find('/'), selector.size());
    remark = "  # on " + shell_word(selector.substr(4, slash - 4));
    selector.erase(0, slash + 1);
  }
  if (!selector.starts_with("icd:")) {
    const std::string_view wrapper = family::with_id(device.family).reproducer_wrapper;
    return fmt::format("{}{}./repro{}", wrapper, wrapper.empty() ? "" : " ", remark);
  }
  if (const std::size_t mark = selector.find_last_not_of("0123456789"); selector[mark] == '#')
    selector.erase(mark);
  return fmt::format("OCL_ICD_VENDORS={} ./repro{}", shell_word(selector.substr(4)), remark);
}

}  // namespace

std::string commands_to_repeat(const finding::Finding& finding) {
  const std::string& selector = finding.device.selector;
  std::string check = fmt::format("cldelta check reduced.cl --device {}",
                                  selector.empty() ? "none" : shell_word(selector));
  if (!finding.device.file.empty()) check += " --device-file " + shell_word(finding.device.file);
  for (const std::string& word : finding.check_flags) check += ' ' + shell_word(word);
  if (finding.script.empty() && (finding.reproducer.empty() || selector.empty())) return check;
  // Outside its container or root, the same line would test this machine's own driver.
  std::string where = process::shell_line(finding.device.command);
  std::ranges::replace(where, '\n', ' ');
  return fmt::format("{}{}\n{}",
                     finding.script.empty()
                         ? "cc repro.c -lOpenCL -o repro && " + command_to_run_repro(finding.device)
                         : "sh repro.sh",
                     where.empty() ? "" : "  # run this where the worker ran: " + where, check);
}

std::string markdown_report(const finding::Finding& finding) {
  const finding::DeviceFacts& device = finding.device;
  std::string text =
      fmt::format("# {}\n\n{}\n\n",
                  literal_markdown(device.platform) + (device.platform.empty() ? "" : ": ") +
                      markdown_prose(title_of(finding)),
                  summary_of(finding));
  if (device.simulated)
    text +=
        "**The device is simulated:** this is a fault planted for testing, in no real driver.\n\n";
  if (!finding.culprit.empty()) text += literal_markdown(finding.culprit) + "\n\n";
  if (!device.id.empty()) text += environment_table(finding);
  text +=
      "## Kernel\n\nThe opening comment gives the launch, the arguments and the right results.\n\n";
  text += code_block(finding.case_text, "c") + outcome_section(finding) + cause_section(finding) +
          trigger_sections(finding);
  text += user_source_sections(finding.user_source);
  text += "## To reproduce\n\n";
  if (!finding.script.empty())
    text +=
        "`repro.sh` has the exact commands, needs no cldelta, and exits 1 when the bug shows.\n\n";
  else if (!finding.reproducer.empty() && !device.id.empty())
    text +=
        "`repro.c` needs only OpenCL. It takes an optional part of a device's name, and exits 1 "
        "when the bug shows.\n\n";
  if (const std::optional<bool> shows = finding.reproducer_shows_bug)
    text += *shows ? "It was built and run once, and showed the bug.\n\n"
                   : "**It was built and run once, and did not show the bug.** Use the `check` "
                     "command.\n\n";
  text += code_block(commands_to_repeat(finding), "sh");
  if (!finding.ir_test.empty())
    text += "The same failure as a test for LLVM, in `repro.ll`:\n\n" +
            code_block(finding.ir_test, "llvm");
  text += settings_section(finding) + witness_section(finding) + other_forms_section(finding) +
          provenance_section(finding);
  text.pop_back();
  return text;
}

}  // namespace cldelta::report
