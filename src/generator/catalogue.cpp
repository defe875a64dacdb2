#include "generator/catalogue.h"

#include <algorithm>

namespace cldelta::generator {

using lang::Family;

namespace {

/// Whether the target's version has the overload, and the mutations know how to call it.
bool can_be_grown(const Overload& overload, const lang::Target& target) {
  const Type& first = overload.operand();
  // Of Intel's block functions, only those on buffers are grown.
  if (overload.builtin->family == Family::collective)
    return !first.is_image() &&
           (!first.is_pointer() || first.element->space == AddressSpace::global);
  if (!first.is_image() || target.language_version >= 120) return true;
  const bool lacks_sampler = overload.builtin->operation == Operation::read_image &&
                             overload.signature.parameters.size() == 2;
  return !lacks_sampler && lang::dimensions_of(first.image_kind) > 1 &&
         !lang::is_layered(first.image_kind);
}

/// Sorts overloads into lists, in the order in which their keys first come.
class Grouping {
 public:
  void add(std::vector<Overloads>& lists, unsigned key, Overload overload) {
    const auto [place, is_new] = positions_.try_emplace({&lists, key}, lists.size());
    if (is_new) lists.emplace_back();
    lists[place->second].push_back(std::move(overload));
  }

 private:
  std::map<std::pair<const std::vector<Overloads>*, unsigned>, std::size_t> positions_;
};

void add_overload(Catalogue& catalogue, Grouping& grouping, Overload overload) {
  const lang::Builtin& builtin = *overload.builtin;
  const auto operation = static_cast<unsigned>(builtin.operation);
  const auto image_kind = static_cast<unsigned>(overload.operand().image_kind);
  switch (builtin.family) {
    case Family::atomic: return catalogue.atomics.push_back(std::move(overload));
    case Family::atomic_object:
      return grouping.add(catalogue.atomic_objects, operation, std::move(overload));
    case Family::vector_memory:
      return grouping.add(catalogue.vector_moves, operation, std::move(overload));
    case Family::image:
      if (builtin.is_pure) return catalogue.image_queries.push_back(std::move(overload));
      return grouping.add(builtin.operation == Operation::read_image ? catalogue.image_reads
                                                                     : catalogue.image_writes,
                          image_kind, std::move(overload));
    default: break;
  }
  // The many functions that take a ballot apart count as one operation.
  const unsigned kind =
      std::min(operation, static_cast<unsigned>(Operation::sub_group_inverse_ballot));
  grouping.add(
      builtin.uses_sub_groups ? catalogue.sub_group_functions : catalogue.work_group_functions,
      2 * kind + (builtin.party == lang::Party::sub_group), std::move(overload));
}

bool is_catalogued(const lang::Builtin& builtin) {
  constexpr Family families[] = {Family::atomic, Family::atomic_object, Family::vector_memory,
                                 Family::image, Family::collective};
  return computes_on_numbers(builtin) || std::ranges::count(families, builtin.family) > 0 ||
         builtin.operation == Operation::sub_group_barrier;
}

}  // namespace

bool computes_on_numbers(const lang::Builtin& builtin) {
  return (builtin.family >= Family::integer && builtin.family <= Family::relational) ||
         builtin.family == Family::shuffle;
}

Catalogue::Catalogue(const lang::Target& target) {
  Grouping grouping;
  for (const lang::Builtin& builtin : lang::all_builtins()) {
    if (!is_catalogued(builtin)) continue;
    Overloads computing;
    for (lang::Signature& signature : lang::signatures_of(builtin, target)) {
      Overload overload{&builtin, std::move(signature)};
      if (computes_on_numbers(builtin))
        computing.push_back(std::move(overload));
      else if (can_be_grown(overload, target))
        add_overload(*this, grouping, std::move(overload));
    }
    for (const Overload& overload : computing) {
      const lang::Signature& signature = overload.signature;
      if (!signature.parameters.back().is_pointer())
        by_result[{signature.result.scalar, signature.result.lanes}].push_back(overload);
    }
    if (!computing.empty()) computations.push_back(std::move(computing));
  }
}

}  // namespace cldelta::generator
