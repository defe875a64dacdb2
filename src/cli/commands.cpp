#include "cli/command.h"

namespace cldelta::cli {

Command devices_command();
Command check_command();
Command reduce_command();
Command bisect_command();
Command fuzz_command();
Command generate_command();
Command regress_command();
Command corpus_command();
Command import_command();
Command export_command();
Command capture_command();
Command merge_command();
Command report_command();

std::vector<Command> all_commands() {
  return {devices_command(), check_command(),    reduce_command(),  bisect_command(),
          fuzz_command(),    generate_command(), regress_command(), corpus_command(),
          import_command(),  export_command(),   capture_command(), merge_command(),
          report_command()};
}

}  // namespace cldelta::cli
