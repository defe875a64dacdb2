#include "cli/command.h"

namespace cldelta::cli {

// clang-format off
#define CLDELTA_COMMANDS(ROW) \
  ROW(devices) \
                \
  ROW(check) \
                \
  ROW(reduce) \
                \
  ROW(fuzz) \
                \
  ROW(generate) \
                \
  ROW(regress) ROW(corpus) \
                \
  ROW(import) ROW(export) \
                \
  ROW(capture) \
                \
  ROW(merge) ROW(report)
// clang-format on

#define CLDELTA_DECLARE(name) Command name##_command();
CLDELTA_COMMANDS(CLDELTA_DECLARE)

std::vector<Command> all_commands() {
#define CLDELTA_CALL(name) name##_command(),
  return {CLDELTA_COMMANDS(CLDELTA_CALL)};
}

}  // namespace cldelta::cli
