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

}  // namespace

/// PoCL generates code only at a kernel's first launch, and writes files even with its cache off.
Family pocl() {
  return {.id = "pocl",
          .recognition = {.platform = {"portable computing language"}},
          .environment = {.uncached = {{"POCL_KERNEL_CACHE", "0"}}, .folders = {"POCL_CACHE_DIR"}},
          .reading = {.compiler_symbols = {"pocl_llvm_", "llvm_codegen", "pocl_check_kernel"},
                      .without_place = without_pocl_place}};
}

}  // namespace cldelta::family
