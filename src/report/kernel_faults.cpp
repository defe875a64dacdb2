#include "report/kernel_faults.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <nlohmann/json.hpp>
#include <utility>

#include "finding/title.h"
#include "report/html_parts.h"

namespace cldelta::report {
namespace {

constexpr std::string_view on_unusual_inputs =
    "only with unusual inputs, which your program may never give (--pin and --vary say which it "
    "does)";

std::string_view kind_text(const history::KernelFault& fault) {
  return fault.kind ? name_of(*fault.kind) : "doubt";
}

std::string input_text(const history::KernelFault& fault) {
  return fault.changes.empty() ? "with the case as it is"
                               : "with " + boost::join(fault.changes, "; ");
}

}  // namespace

std::filesystem::path file_of(const history::KernelFault& fault,
                              const std::filesystem::path& folder) {
  return folder / "kernel-faults" / (fault.id + ".cl");
}

std::string title_of(const history::KernelFault& fault) {
  return fmt::format("{}: {}{}", fault.kernel, kind_text(fault),
                     fault.line == 0 ? "" : fmt::format(" on line {}", fault.line));
}

std::string describe_kernel_faults(const history::Campaign& campaign, const std::string& folder) {
  const std::vector<const history::KernelFault*> faults = kernel_faults_of(campaign);
  const auto unusual = std::ranges::count_if(faults, &history::KernelFault::is_unusual);
  std::vector<std::string> lines = {
      fmt::format("faults of the kernel: {}", std::ssize(faults) - unusual)};
  bool is_in_unusual = false;
  for (const history::KernelFault* fault : faults) {
    if (fault->is_unusual && !std::exchange(is_in_unusual, true))
      lines.push_back(fmt::format("{}: {}", on_unusual_inputs, unusual));
    lines.push_back(fmt::format("  {}  (inputs: {})\n    {}\n    {}\n    {}", title_of(*fault),
                                hits_of(*fault), fault->message, input_text(*fault),
                                file_of(*fault, folder).string()));
  }
  return boost::join(lines, "\n");
}

Json kernel_faults_json(const history::Campaign& campaign, const std::string& folder) {
  Json::array_t faults;
  for (const history::KernelFault* fault : kernel_faults_of(campaign))
    faults.emplace_back(Json{{"id", fault->id},
                             {"kernel", fault->kernel},
                             {"kind", kind_text(*fault)},
                             {"line", fault->line},
                             {"message", fault->message},
                             {"changes", fault->changes},
                             {"unusual", fault->is_unusual},
                             {"hits", hits_of(*fault)},
                             {"file", file_of(*fault, folder).string()}});
  return faults;
}

std::string kernel_faults_html(const history::Campaign& campaign) {
  std::string html = "<h2>Faults of the kernel</h2>";
  if (campaign.kernel_faults.empty()) return html + R"(<p class="dim">No input has shown one.</p>)";
  html += R"(<div class="wide"><table><tr><th>Fault<th>Input<th class="n">Hits<th>Case)";
  for (const history::KernelFault* fault : kernel_faults_of(campaign))
    html += fmt::format(
        R"(<tr><td><span class="{}">{}</span><br>{}<td>{}{}<td class="n">{}<td><a href="{}">{}.cl</a>)",
        fault->is_unusual ? "dim" : "bad", html_text(title_of(*fault)), html_prose(fault->message),
        html_text(input_text(*fault)),
        fault->is_unusual ? fmt::format(R"(<br><span class="dim">{}</span>)", on_unusual_inputs)
                          : "",
        hits_of(*fault), file_of(*fault, "").string(), fault->id);
  return html + "</table></div>";
}

}  // namespace cldelta::report
