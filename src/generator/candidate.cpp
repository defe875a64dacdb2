#include "generator/candidate.h"

#include <algorithm>

#include "generator/language_version.h"

namespace cldelta::generator {
namespace {

unsigned weight_in(const Palette& palette, const Mutation& mutation) {
  bool is_permitted = mutation.features.empty();
  bool is_wanted = false;
  for (std::string_view rest = mutation.features; !rest.empty();) {
    const std::string_view feature = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(rest.size(), feature.size() + 1));
    is_permitted |= palette.permits(feature);
    is_wanted |= palette.wants(feature);
  }
  return !is_permitted ? 0 : is_wanted ? 100 + mutation.weight : mutation.weight;
}

}  // namespace

bool Candidate::take_step(std::string_view name, const std::function<bool(Draft&)>& change) {
  Draft draft(test(), knowledge_, pool_, palette_, random_);
  if (!change(draft)) return false;
  cases::Case result = draft.finish();
  knowledge_ = std::move(draft.knowledge);
  steps_.push_back({name, std::move(result)});
  return true;
}

void Candidate::enable_extensions() {
  const std::vector<std::string> missing =
      missing_pragmas(test().program, language_version_of(test(), pool_.target));
  if (missing.empty()) return;
  take_step("repair", [&](Draft& draft) {
    for (const std::string& extension : missing) draft.enable(extension);
    return true;
  });
}

bool Candidate::mutate(Stage stage) {
  const std::span<const Mutation> table = all_mutations();
  std::vector<unsigned> weights(table.size());
  for (std::size_t row = 0; row < table.size(); ++row)
    if (table[row].stage == stage)
      weights[row] = weight_in(palette_, table[row]) * pool_.favour[row];
  for (int tries = 0; tries < 4; ++tries) {
    const std::size_t row = random_.weighted(weights);
    if (row < table.size() && mutate(table[row])) return true;
  }
  return false;
}

}  // namespace cldelta::generator
