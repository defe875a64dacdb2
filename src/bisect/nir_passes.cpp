#include "bisect/passes.h"

namespace cldelta::bisect {

PassSearch search_nir_passes(Experiments& experiments) {
  if (!driver_family_of(experiments.device()).bisection.has_nir) return {};
  const std::string transcript = experiments.transcript_of({.settings = {"NIR_DEBUG=print_ks"}});
  const std::vector<std::string> passes = nir_passes_with_progress(transcript);
  if (passes.empty()) return {};
  // Skipping a pass that only prepares the faulty one's input cures too, and it comes earlier.
  for (std::size_t at = passes.size(); at-- > 0;) {
    const std::string& name = passes[at];
    if (!family::Phrases{"_opt_", "copy_prop"}.found_in(name)) continue;
    const std::string setting = "NIR_SKIP=" + name;
    if (!experiments.run({.settings = {setting}, .wants_transcript = true}).passes()) continue;
    return {.pass = finding::NamedPass{.name = name,
                                       .method = finding::NamedPass::Method::skipping,
                                       .skip = finding::NamedPass::Skip::every_run,
                                       .skipping_cures = true},
            .gap = finding::Cause::Gap::none,
            .print_ir = [ir = nir_around(transcript, name)] { return ir; },
            .setting = setting};
  }
  return {.gap = finding::Cause::Gap::fails_without_passes};
}

}  // namespace cldelta::bisect
