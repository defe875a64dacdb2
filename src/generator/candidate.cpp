#include "generator/candidate.h"

#include <algorithm>

#include "generator/language_version.h"
#include "generator/repair.h"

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
  Draft draft(test(), knowledge_, pool_, dialect_, palette_, random_);
  if (!change(draft)) return false;
  cases::Case result = draft.finish();
  knowledge_ = std::move(draft.knowledge);
  steps_.push_back({name, std::move(result)});
  return true;
}

void Candidate::complete_source() {
  const lang::Target target = target_under(test().options, pool_.target);
  const std::vector<std::string> missing = missing_pragmas(test().program, target.language_version);
  const bool is_misread = has_generic_pointers(target) && leaves_private_unsaid(test().program);
  if (missing.empty() && !is_misread) return;
  take_step("repair", [&](Draft& draft) {
    for (const std::string& extension : missing) draft.enable(extension);
    if (is_misread)
      draft.declare(draft.build.make(lang::Typedef{draft.name("T")},
                                     pointer_into(AddressSpace::generic, Type{})));
    return true;
  });
}

std::optional<Trial> Candidate::run_and_repair(const Vetting& vetting) {
  constexpr unsigned most_repairs = 6;
  for (;; ++repairs_) {
    Trial trial = vetting.run(test(), true);
    if (vetting.objection(trial).empty()) return trial;
    const auto cure = [&](Draft& draft) { return repair(draft, trial.run); };
    if (repairs_ == most_repairs || !take_step("repair", cure)) return std::nullopt;
  }
}

bool Candidate::mutate(std::string_view name) {
  const Mutation& mutation = all_mutations()[mutation_number(name)];
  return take_step(mutation.name, mutation.apply);
}

bool Candidate::mutate(Stage stage) {
  const std::span<const Mutation> table = all_mutations();
  std::vector<unsigned> weights(table.size());
  for (std::size_t row = 0; row < table.size(); ++row)
    if (table[row].stage == stage)
      weights[row] = weight_in(palette_, table[row]) * pool_.favour[row];
  for (int tries = 0; tries < 4; ++tries) {
    const std::size_t row = random_.weighted(weights);
    if (row < table.size() && take_step(table[row].name, table[row].apply)) return true;
  }
  return false;
}

}  // namespace cldelta::generator
