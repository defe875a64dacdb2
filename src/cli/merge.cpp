#include "campaign/merge.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "cli/command.h"
#include "cli/output.h"
#include "report/campaign.h"

namespace cldelta::cli {
namespace {

int run_merge(const Arguments& arguments) {
  if (arguments.operands().empty())
    throw std::runtime_error("merge needs the campaigns' folders: cldelta merge DIR... -o DIR");
  const std::string folder = arguments.required("output");
  const history::Campaign merged = campaign::merge(arguments.operands(), folder);
  const Output output(arguments);
  output.say(report::describe(merged, folder));
  output.finish(report::to_json(merged, folder));
  return 0;
}

}  // namespace

Command merge_command() {
  return {
      "merge",
      "DIR... -o DIR",
      "join campaigns, with one finding for each bug",
      "cldelta merge night/shard-* -o night/all",
      {{{"output,o", "DIR", "a new folder, or the result of an earlier merge"}}, output_flags()},
      run_merge};
}

}  // namespace cldelta::cli
