#include "generator/grow/scope.h"

#include <algorithm>
#include <bit>

#include "lang/queries.h"

namespace cldelta::generator {

Scope::Scope(Draft& owner)
    : draft(owner), random(owner.random), palette(owner.palette), build(owner.build) {}

Scope::Scope(Draft& owner, const Site& site) : Scope(owner) {
  const Node& function = draft.index.declaration_around(*site.block);
  draft.work_in(function);
  in_kernel = &function == &draft.kernel;
  std::vector<const Node*> variables =
      lang::variables_in_scope(draft.original.program, draft.index, *site.block);
  for (std::size_t position = 0; position < site.position; ++position)
    if (site.block->child(position).is<lang::Variable>())
      variables.push_back(&site.block->child(position));
  for (const Node* variable : variables) {
    const Node* holder = draft.index.parent(*variable);
    const Facts* facts = draft.knowledge.find(variable->id);
    if (facts && holder && holder != &draft.kernel)
      locals.push_back({variable->shared_from_this(), *facts});
  }
  for (const Node* around = site.block; around; around = draft.index.parent(*around))
    if (lang::is_loop(*around)) trips *= 8;
}

std::vector<Source> Scope::sources() const {
  std::vector<Source> all;
  const auto add_known = [&](const Nodes& declarations) {
    for (const NodePtr& declaration : declarations) {
      const Facts* facts = draft.knowledge.find(declaration->id);
      const bool is_object =
          declaration->is<lang::Variable>() || declaration->is<lang::Parameter>();
      if (facts && is_object && (facts->length > 0 || !declaration->type.is_pointer()))
        all.push_back({declaration, *facts});
    }
  };
  add_known(draft.visible_declarations());
  if (in_kernel) add_known(draft.parameters());
  all.insert(all.end(), locals.begin(), locals.end());
  if (only_uniform) std::erase_if(all, [](const Source& source) { return !source.facts.uniform; });
  return all;
}

Source Scope::add(NodePtr declaration, const Facts& facts) {
  draft.knowledge.facts[declaration->id] = facts;
  return locals.emplace_back(Source{std::move(declaration), facts});
}

void Scope::add_counter(NodePtr declaration, std::uint64_t end) {
  const Facts facts{.bound = {static_cast<unsigned>(std::bit_width(end)), true},
                    .uniform = converged,
                    .limit = declaration->type.is_integral() ? end : 0};
  add(std::move(declaration), facts);
}

void Scope::enter_loop(std::uint64_t most_trips) {
  trips *= static_cast<unsigned>(std::min<std::uint64_t>(most_trips, 1 << 12));
  may_break = !converged;
  in_loop = true;
}

Scope Scope::diverged() const {
  Scope inner = *this;
  inner.converged = false;
  return inner;
}

Scope Scope::uniform() const {
  Scope inner = *this;
  inner.only_uniform = true;
  return inner;
}

}  // namespace cldelta::generator
