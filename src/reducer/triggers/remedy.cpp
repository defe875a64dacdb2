#include "reducer/triggers/remedy.h"

#include <algorithm>

#include "lang/printer.h"
#include "reducer/editing/draft.h"

namespace cldelta::reducer {

// clang-format off
#define CLDELTA_REMEDIES(ROW) \
  ROW(qualifier, true) \
  ROW(attribute, true) \
  ROW(spelling, true) \
  ROW(builtin, true) \
  ROW(dimension, true) \
  ROW(printf, true) \
  ROW(sampler, true) \
  ROW(format, true) \
  ROW(order, true) \
  ROW(by_value, true) \
  ROW(long_loop, true) \
  ROW(jump, true) \
  ROW(literal, true) \
  ROW(operation, true) \
  ROW(given_option, true) \
  ROW(loop, false) \
  ROW(branch, false) \
  ROW(function, false) \
  ROW(argument, false) \
  ROW(stride, false) \
  ROW(type, false) \
  ROW(launch, false) \
  ROW(option, false)
// clang-format on

#define CLDELTA_DECLARE_REMEDY(name, identifies) Remedies name##_remedies(const Subject&);
CLDELTA_REMEDIES(CLDELTA_DECLARE_REMEDY)

std::span<const RemedyKind> all_remedy_kinds() {
#define CLDELTA_LIST_REMEDY(name, identifies) RemedyKind{#name, name##_remedies, identifies},
  static constexpr RemedyKind kinds[] = {CLDELTA_REMEDIES(CLDELTA_LIST_REMEDY)};
  return kinds;
}

std::optional<cases::Case> remedied(const Subject& subject, std::span<const Move* const> moves) {
  const bool edits = std::any_of(moves.begin(), moves.end(),
                                 [](const Move* move) { return !move->edits.empty(); });
  if (edits && !lang::is_printable(subject.test.program)) return std::nullopt;
  const std::optional<Draft> draft =
      edits ? draft_tree(subject.test, moves, nullptr) : draft_text(subject, moves);
  if (!draft) return std::nullopt;
  std::optional<cases::Case> test = parse_draft(
      *draft, subject.target, edits ? frontend::Origin::printed : frontend::Origin::foreign);
  if (test && test->rejection && !subject.test.rejection) return std::nullopt;
  return test;
}

std::optional<cases::Case> remedied(const Subject& subject, std::string_view kind,
                                    std::string_view what) {
  Remedies remedies;
  for (const RemedyKind& row : all_remedy_kinds())
    if (row.name == kind) remedies = row.find(subject);
  std::vector<const Move*> moves;
  for (const Remedy& remedy : remedies)
    if (remedy.subject == what) moves.push_back(&remedy.move);
  return moves.empty() ? std::nullopt : remedied(subject, moves);
}

}  // namespace cldelta::reducer
