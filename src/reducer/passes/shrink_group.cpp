#include <algorithm>

#include "case/data.h"
#include "reducer/editing/resize.h"
#include "reducer/editing/types.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// Numbers that seem to follow from a size, and what they become with it.
struct Rescaling {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> pairs;

  void add(std::uint64_t from, std::uint64_t to) {
    // Smaller numbers turn up everywhere by chance.
    for (const auto& pair :
         {std::pair(from, to), std::pair(from - 1, to - 1), std::pair(from / 2, to / 2)})
      if (pair.first > 2) pairs.push_back(pair);
  }
  std::optional<std::uint64_t> of(std::uint64_t value) const {
    for (const auto& [from, to] : pairs)
      if (value == from) return to;
    return std::nullopt;
  }
};

/// The move, with literals, array lengths and scalar arguments following the sizes.
std::optional<Move> with_dependents(const Subject& subject, Move move, const Rescaling& rescaling) {
  const std::size_t own_edits = move.edits.size();
  for (const Node* literal : subject.syntax.all<lang::Literal>())
    if (const auto value = rescaling.of(literal->as<lang::Literal>().bits);
        value && literal->type.is_integral())
      move.edits.push_back(
          lang::replace(*literal, lang::with_form(*literal, lang::Literal{*value})));
  for (Edit& edit : change_types(subject.syntax, [&](const Type& type) {
         const auto length = type.is_array() ? rescaling.of(type.length) : std::nullopt;
         return length.value_or(0) ? std::optional(lang::array_of(*type.element, *length))
                                   : std::nullopt;
       }))
    if (initializers_of(subject.syntax, subject.syntax.at(edit.target)).empty())
      move.edits.push_back(std::move(edit));

  std::vector<std::pair<std::size_t, launch::Value>> scalars;
  for (std::size_t at = 0; at < subject.kernel_parameters().size(); ++at) {
    const Type& type = subject.kernel->child(at).type;
    if (!type.is_scalar() || !type.is_integral()) continue;
    launch::Value value = std::get<launch::Value>(subject.test.launch().arguments[at]);
    const auto rescaled = rescaling.of(cases::read_scalar(value.bytes, {0, type.scalar}));
    if (!rescaled) continue;
    cases::write_scalar(value.bytes, {0, type.scalar}, *rescaled);
    scalars.emplace_back(at, std::move(value));
  }
  if (move.edits.size() == own_edits && scalars.empty()) return std::nullopt;
  move.adjust = [resize = move.adjust, scalars](cases::Case& test) {
    resize(test);
    for (const auto& [at, value] : scalars) test.launch().arguments[at] = value;
  };
  return move;
}

}  // namespace

/// Makes work-groups smaller and keeps their number: as they are, and with what is sized by them.
Moves shrink_group(const Subject& subject) {
  const cases::Step& launch = subject.test.launch();
  Moves moves;
  for (std::size_t d = 0; d < launch.local.size(); ++d) {
    const std::uint64_t size = launch.local[d];
    std::uint64_t previous = 0;
    for (const std::uint64_t smaller :
         {std::uint64_t{1}, std::uint64_t{2}, std::uint64_t{4}, size / 2}) {
      if (smaller >= size || smaller <= previous) continue;
      previous = smaller;
      std::vector<std::uint64_t> global = launch.global;
      std::vector<std::uint64_t> local = launch.local;
      global[d] = (global[d] + size - 1) / size * smaller;
      local[d] = smaller;
      Rescaling rescaling;
      rescaling.add(size, smaller);
      rescaling.add(launch.global[d], global[d]);
      // The failure may need the last group to stay a smaller one.
      if (const std::uint64_t rest = launch.global[d] % size; rest > 0 && smaller > 1) {
        std::vector<std::uint64_t> uneven = global;
        uneven[d] -= smaller - std::min(rest, smaller - 1);
        moves.push_back(*resized(subject, uneven, local, launch.offset));
      }
      moves.push_back(*resized(subject, global, local, launch.offset));
      if (std::optional<Move> move = with_dependents(subject, moves.back(), rescaling))
        moves.push_back(std::move(*move));
    }
  }
  return moves;
}

}  // namespace cldelta::reducer
