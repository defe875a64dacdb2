#include "oracle/examine.h"

#include <fmt/core.h>

#include "reference/judge.h"

namespace cldelta::oracle {
namespace {

reference::Run run_of_rejected(const cases::Rejection& rejection) {
  reference::Run run;
  if (rejection.crashed_clang) {
    run.status = reference::Status::unsupported;
    run.reason = "source that crashes or hangs Clang";
    return run;
  }
  run.status = reference::Status::invalid;
  run.fault = {.kind = reference::FaultKind::ill_formed,
               .line = rejection.line,
               .message = fmt::format("line {}: {}", rejection.line, rejection.message)};
  return run;
}

}  // namespace

Examined examine(cases::Case test, const reference::Settings& settings) {
  Examined examined;
  examined.run = test.rejection ? run_of_rejected(*test.rejection) : reference::run(test, settings);
  if (!examined.run.chosen_local_size.empty()) test.launch().local = examined.run.chosen_local_size;
  if (examined.run.status == reference::Status::ran && !test.expectations.empty())
    examined.contradiction = reference::contradiction(test, examined.run);
  examined.has_open_macros = !test.open_macros.empty();
  examined.test = std::move(test);
  return examined;
}

bool is_beyond_doubt(const Examined& examined) {
  return examined.run.status == reference::Status::ran && examined.run.doubts.empty() &&
         !examined.contradiction && !examined.has_open_macros && !examined.missing_feature;
}

}  // namespace cldelta::oracle
