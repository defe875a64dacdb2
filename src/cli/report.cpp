#include <nlohmann/json.hpp>
#include <stdexcept>

#include "campaign/store.h"
#include "cli/command.h"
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
  output.say(report::describe(done, folder));
  output.finish(report::to_json(done, folder));
  campaign::write_page(folder, done, output.files());
  return 0;
}

}  // namespace

Command report_command() {
  return {"report",
          "DIR",
          "show a campaign, running or not, and write its report.html",
          "cldelta report night",
          {output_flags()},
          run_report};
}

}  // namespace cldelta::cli
