#include "interop/import.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "cli/command.h"
#include "cli/common.h"
#include "cli/output.h"
#include "interop/load.h"

namespace cldelta::cli {
namespace {

int run_import(const Arguments& arguments) {
  if (arguments.operands().empty())
    throw std::runtime_error("import needs a file: cldelta import FILE... -o DIR");
  const std::string folder = arguments.required("output");
  const cases::Overrides overrides = launch_overrides(arguments);
  const auto rules = arguments.has("piglit-rules") ? interop::PiglitRules::as_piglit
                                                   : interop::PiglitRules::as_meant;
  const Output output(arguments);
  report::Json::array_t saved;
  report::Json::array_t errors;
  for (const std::string& operand : arguments.operands())
    for (const std::string& file : interop::case_files(operand)) try {
        for (const interop::Loaded& loaded : interop::load_cases(file, {}, overrides, rules)) {
          const std::string path = interop::save_imported(loaded.test, folder);
          output.say(fmt::format("{} -> {}", loaded.test.name, path));
          for (const std::string& assumption : loaded.assumptions)
            output.say("  assumed " + assumption);
          if (const auto& rejection = loaded.test.rejection)
            output.say(fmt::format("  it does not compile: line {}: {}", rejection->line,
                                   rejection->message));
          saved.push_back(report::Json{
              {"from", loaded.test.name}, {"file", path}, {"assumed", loaded.assumptions}});
        }
      } catch (const std::runtime_error& error) {
        output.note(fmt::format("cldelta: {}", error.what()));
        errors.push_back(report::Json{{"file", file}, {"message", error.what()}});
      }
  if (saved.empty() && errors.empty())
    throw std::runtime_error("there is no .cl, .sim or .program_test file to import");
  const bool failed = !errors.empty();
  output.finish(report::Json{{"cases", std::move(saved)}, {"errors", std::move(errors)}});
  return failed ? exit_error : 0;
}

}  // namespace

Command import_command() {
  return {.name = "import",
          .usage = "FILE... -o DIR [FLAG...]",
          .summary = "turn piglit, Oclgrind .sim and CLsmith files into cases",
          .example =
              "cldelta import piglit/tests/cl/program/execute -o cases\n"
              "cldelta import CLProg.cl --options -ICLSmith/runtime -o cases",
          .flags = {{{"output,o", "DIR", "where the cases go; no file there is replaced"},
                     {"piglit-rules", "",
                      "expect any value wherever piglit's comparison passes any, as for a NaN"}},
                    launch_flags(),
                    output_flags()},
          .run = run_import};
}

}  // namespace cldelta::cli
