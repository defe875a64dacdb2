#include "family/family.h"

namespace cldelta::family {

/// An interpreter. It reports on stderr, and its calls succeed even after it has given up.
Family oclgrind() {
  return {.id = "oclgrind",
          .recognition = {.unregistered_libraries = {"/usr/lib/oclgrind/liboclgrind-rt-icd.so",
                                                     "/usr/lib64/oclgrind/liboclgrind-rt-icd.so",
                                                     "/usr/local/lib/liboclgrind-rt-icd.so",
                                                     "/usr/lib/liboclgrind-rt-icd.so",
                                                     "/usr/lib64/liboclgrind-rt-icd.so"}},
          .reading = {.fatal_heading = "OCLGRIND FATAL"},
          .checking = Checking{.environment = {{"OCLGRIND_DATA_RACES", "1"},
                                               {"OCLGRIND_UNINITIALIZED", "1"},
                                               {"OCLGRIND_MAX_ERRORS", "4"}},
                               .options = "-cl-opt-disable"},
          .time_per_step = std::chrono::microseconds(1),
          .reproducer_wrapper = "oclgrind",
          .bisection = {.has_shared_llvm = true,
                        .marks = {{Stage::runtime, {"OCLGRIND FATAL", "oclgrind::"}}}}};
}

}  // namespace cldelta::family
