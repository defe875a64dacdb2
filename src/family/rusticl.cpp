#include "family/mesa.h"

namespace cldelta::family {
namespace {

/// A Rust panic's text is often that of any failed unwrap(); its place tells them apart.
std::optional<std::string> panic_signature(std::string_view last_words) {
  const std::size_t place = last_words.find(".rs:");
  if (place == last_words.npos) return std::nullopt;
  const std::size_t start = last_words.find_last_of("/ ", place) + 1;
  return "panic at " +
         std::string(last_words.substr(start, last_words.find(':', place + 4) - start));
}

}  // namespace

/// Mesa's OpenCL driver in Rust.
Family rusticl() {
  // The variable replaces the list that Mesa was built with, so it names every driver that can be
  // on that list. Older releases know Adreno and newer Mali GPUs only by their kernel drivers'
  // names.
  Family family = mesa_family(
      "rusticl", {"RUSTICL_ENABLE", "llvmpipe,iris,radeonsi,asahi,freedreno,msm,panfrost,panthor"});
  family.reading.allocation_failures = {"memory allocation of"};
  family.reading.crash_signature = panic_signature;
  // Zink turns a kernel into Vulkan's SPIR-V, which lavapipe then runs.
  family.modes.push_back(
      {.name = "zink",
       .environment = {{"GALLIUM_DRIVER", "zink"}, {"LIBGL_ALWAYS_SOFTWARE", "1"}},
       .changes_name = true,
       .needed_library = "libvulkan_lvp.so"});
  return family;
}

}  // namespace cldelta::family
