#include "reducer/editing/draft.h"

#include "case/arguments.h"
#include "case/source.h"
#include "lang/printer.h"
#include "reducer/editing/dead_code.h"
#include "reducer/editing/refit.h"
#include "reducer/editing/shape.h"

namespace cldelta::reducer {
namespace {

Draft adjusted_draft(const cases::Case& test, std::span<const Move* const> moves) {
  Draft draft{.adjusted = test, .keeps_program = true};
  for (const Move* move : moves) {
    if (move->adjust) move->adjust(draft.adjusted);
    draft.inputs.insert(draft.inputs.end(), move->inputs.begin(), move->inputs.end());
    draft.cuts.insert(draft.cuts.end(), move->cuts.begin(), move->cuts.end());
    draft.keeps_program &= move->edits.empty() && move->cuts.empty();
  }
  draft.keeps_program &= draft.adjusted.options == test.options;
  return draft;
}

}  // namespace

std::optional<Draft> draft_tree(const cases::Case& test, std::span<const Move* const> moves,
                                const std::unordered_set<NodeId>* spared) {
  Draft draft = adjusted_draft(test, moves);
  std::vector<Edit>& edits = draft.edits;
  for (const Move* move : moves) edits.insert(edits.end(), move->edits.begin(), move->edits.end());
  if (!draft.inputs.empty()) {
    Nodes parameters;
    for (const Input& input : draft.inputs) parameters.push_back(input.parameter);
    edits.push_back(lang::insert_before(lang::body_of(*cases::kernel_of(test)), parameters));
  }
  draft.edited = lang::apply(test.program, edits);
  if (!is_well_shaped(draft.edited)) return std::nullopt;
  if (spared)
    draft.edited = remove_dead_code(std::move(draft.edited), test.launch().kernel, *spared);
  if (spared && !is_well_shaped(draft.edited)) return std::nullopt;
  draft.source = lang::print(draft.edited);
  return draft;
}

Draft draft_text(const Subject& subject, std::span<const Move* const> moves) {
  Draft draft = adjusted_draft(subject.test, moves);
  draft.source = draft.cuts.empty() ? *subject.test.source
                                    : apply_cuts(*subject.test.source, subject.tokens, draft.cuts);
  return draft;
}

std::optional<cases::Case> parse_draft(const Draft& draft, const lang::Target& target,
                                       frontend::Origin origin) {
  if (draft.keeps_program && !draft.adjusted.rejection) {
    // A buffer that was cut short may no longer hold its aliases.
    if (cases::shares_a_buffer(draft.adjusted.launch()) &&
        !refit(draft.adjusted, draft.adjusted.program))
      return std::nullopt;
    return draft.adjusted;
  }
  frontend::Parsed parsed = frontend::parse(draft.source, draft.adjusted.options, target, origin);
  cases::Case test{.name = draft.adjusted.name,
                   .source = std::make_shared<const std::string>(draft.source),
                   .options = draft.adjusted.options,
                   .open_macros = std::move(parsed.open_macros),
                   .unmodelled = std::move(parsed.unmodelled)};
  if (parsed.error) {
    test.rejection = {parsed.error->crashed_clang, parsed.error->line, parsed.error->message};
    test.buffers = draft.adjusted.buffers;
    test.steps = draft.adjusted.steps;
    test.unbound_header = draft.adjusted.unbound_header;
    return test;
  }
  std::optional<launch::Launch> launch = refit(draft.adjusted, parsed.program, draft.inputs);
  if (!launch) return std::nullopt;
  test.program = std::move(parsed.program);
  cases::set_launch(test, std::move(*launch));
  return test;
}

}  // namespace cldelta::reducer
