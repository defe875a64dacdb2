#include <nlohmann/json.hpp>
#include <stdexcept>

#include "campaign/store.h"
#include "cli/command.h"
#include "cli/known.h"
#include "cli/output.h"
#include "report/campaign.h"

namespace cldelta::cli {
namespace {

int run_report(const Arguments& arguments) {
  if (arguments.operands().size() != 1)
    throw std::runtime_error("report needs one campaign's folder: cldelta report DIR");
  const std::string& folder = arguments.operands().front();
  const history::Campaign done = campaign::read_campaign(folder);
  Output output(arguments);
  history::Campaign listed = done;
  std::erase_if(listed.entries, [least = class_given(arguments, "class")](const auto& entry) {
    return rank_of(entry.second.finding) < least;
  });
  output.say(report::describe(listed, folder));
  output.finish(report::to_json(listed, folder));
  campaign::write_page(folder, done, output.files());
  return 0;
}

}  // namespace

Command report_command() {
  return {"report",
          "DIR [FLAG...]",
          "show a campaign, running or not, and write its report.html",
          "cldelta report night",
          {{{"class", "CLASS", "list only findings of this class or a graver one, such as crash"}},
           output_flags()},
          run_report};
}

}  // namespace cldelta::cli
