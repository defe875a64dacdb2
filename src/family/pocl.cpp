#include "family/family.h"

namespace cldelta::family {
namespace {

/// "error: /tmp/tempfile_x.cl:3:5: MESSAGE" has the place after the word.
std::string_view without_pocl_place(std::string_view message) {
  const std::size_t file = message.rfind(".cl:");
  if (file == message.npos) return message;
  const std::size_t space = message.find(' ', file);
  return message.substr(space == message.npos ? file : space + 1);
}

/// Only a build for several CPUs, as distributions make, has these libraries of builtins.
Mode with_library(std::string_view name, const char* library, InstructionSet set) {
  return {name, {{"POCL_KERNELLIB_NAME", library}}, set, true};
}

std::vector<Mode> pocl_modes() {
  constexpr const char* method = "POCL_WORK_GROUP_METHOD";
  constexpr const char* width = "POCL_VECTORIZER_FORCE_VECTOR_WIDTH";
  return {with_library("sse2", "sse2", InstructionSet::sse2),
          with_library("sse4.1", "sse41", InstructionSet::sse4_1),
          with_library("avx", "avx", InstructionSet::avx),
          with_library("avx2", "avx2", InstructionSet::avx2),
          with_library("avx512", "avx512", InstructionSet::avx512),
          {"loops", {{method, "loops"}}},
          // It copies the kernel for each work-item, which for a large group looks like a hang.
          {.name = "repl",
           .environment = {{method, "repl"}, {"POCL_MAX_WORK_GROUP_SIZE", "32"}},
           .before_version = 7},
          {.name = "cbs", .environment = {{method, "cbs"}}, .since_version = 4},
          {"any-size", {{"POCL_WORK_GROUP_SPECIALIZATION", "0"}}},
          {.name = "width4", .environment = {{width, "4"}}, .since_version = 7},
          {.name = "width16", .environment = {{width, "16"}}, .since_version = 7}};
}

Bisection pocl_bisection() {
  using enum Stage;
  return {.has_shared_llvm = true,
          .switches =
              {{.setting = "POCL_PREGION_VALUE_REMAT=0", .stage = work_group, .since_version = 7},
               // The default method, without LLVM's vectorizers.
               {"POCL_WORK_GROUP_METHOD=loops", optimizer},
               {.setting = "POCL_WORK_GROUP_METHOD=cbs", .stage = work_group, .since_version = 4},
               {.setting = "POCL_WORK_GROUP_METHOD=repl",
                .stage = work_group,
                .before_version = 7,
                .most_work_items = 64},
               {"POCL_WORK_GROUP_SPECIALIZATION=0", work_group}},
          // Under a pass manager, a frame of its own is one of its passes.
          .marks = {{work_group,
                     {"pocl::", "libpocl.so", "/llvmopencl/", "Incoming edges to non-entry block"}},
                    {library, {"Cannot find symbol", "pocl_printf"}}}};
}

}  // namespace

/// PoCL generates code only at a kernel's first launch, and writes files even with its cache off.
Family pocl() {
  return {.id = "pocl",
          .recognition = {.platform = {"portable computing language"}},
          .environment = {.uncached = {{"POCL_KERNEL_CACHE", "0"}}, .folders = {"POCL_CACHE_DIR"}},
          .reading = {.compiler_symbols = {"pocl_llvm_", "llvm_codegen", "pocl_check_kernel"},
                      .without_place = without_pocl_place},
          .modes = pocl_modes(),
          .bisection = pocl_bisection()};
}

}  // namespace cldelta::family
