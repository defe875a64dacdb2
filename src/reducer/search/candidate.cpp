#include "reducer/search/candidate.h"

#include <algorithm>

#include "case/arguments.h"
#include "case/data.h"
#include "case/source.h"
#include "reducer/editing/dead_code.h"
#include "reducer/editing/repair.h"

namespace cldelta::reducer {
namespace {

constexpr int most_repairs = 4;

class Digest {
 public:
  void add(std::string_view bytes) {
    value_ = (value_ ^ std::hash<std::string_view>()(bytes)) * 0x9e3779b97f4a7c15;
  }
  template <class T>
  void add(const std::vector<T>& values) {
    add({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
  }
  /// Any variant of the kinds of argument.
  void add_argument(const auto& argument) {
    add_numbers({argument.index()});
    std::visit([this](const auto& kind) { this->add_kind(kind); }, argument);
  }

  void add(const std::string& source, const cases::Case& test) {
    add(source);
    add(test.options);
    add(test.launch().global);
    add(test.launch().local);
    add(test.launch().offset);
    add(test.launch().out_of_order ? "out of order" : "");
    for (const cases::Argument& argument : test.launch().arguments) add_argument(argument);
    for (const cases::NamedBuffer& buffer : test.buffers) add_argument(buffer.contents);
  }
  std::uint64_t value() const { return value_; }

 private:
  void add_numbers(const std::vector<std::uint64_t>& numbers) { add(numbers); }

  void add_kind(const auto& kind) {
    if constexpr (requires { kind.bytes; }) add(kind.bytes);
    if constexpr (requires { kind.size; }) add_numbers({kind.size});
    if constexpr (requires { kind.offset; }) add_numbers({kind.offset});
    if constexpr (requires { kind.initialized; }) add_numbers({kind.initialized});
    if constexpr (requires { kind.filter; })
      add_numbers({kind.normalized, kind.addressing, kind.filter});
    if constexpr (requires { kind.width; })
      add_numbers({kind.width, kind.height, kind.depth, kind.channel_order, kind.channel_type});
  }

  std::uint64_t value_ = 0;
};

std::uint64_t digest_of(const Draft& draft) {
  Digest digest;
  digest.add(draft.source, draft.adjusted);
  for (const Input& input : draft.inputs) digest.add_argument(input.argument);
  return digest.value();
}

Candidate candidate_of(oracle::Examined examined, Labels labels, Provenance provenance) {
  Digest digest;
  digest.add(*examined.test.source, examined.test);
  const Size size = size_of(examined.test);
  return {std::move(examined), size, std::move(labels), digest.value(), std::move(provenance)};
}

std::optional<reference::Difference> first_difference(const Answer& answer) {
  const auto& differences = answer.result.judgement.differences;
  return differences.empty() ? std::nullopt : std::optional(differences.front());
}

reference::Settings settings_near(const SearchState& state, const reference::Run& run) {
  reference::Settings settings = state.reference;
  settings.step_limit = steps_allowed_after(run, settings.step_limit);
  return settings;
}

Label label_of_fault(const Candidate& candidate) {
  Label label = 0;
  lang::walk(candidate.examined.test.program, [&](const Node& node) {
    if (node.id == candidate.examined.run.fault->node)
      label = candidate.labels[static_cast<std::size_t>(lang::strip_implicit(node).id)];
  });
  return label;
}

}  // namespace

CandidateMaker::CandidateMaker(SearchState& state, const Candidate& best, const Answer& answer,
                               Medium medium)
    : state_(state),
      best_(best),
      medium_(medium),
      subject_(best.examined.test, state.reference, first_difference(answer)),
      validity_(best.examined),
      implementation_defined_(subject_.test.program, subject_.run.trace) {
  if (medium == Medium::tree)
    for (const Move& move :
         find_dead_code(subject_.syntax, subject_.builder, subject_.test.launch().kernel))
      dead_code_.insert(move.edits.front().target);
}

std::optional<Candidate> CandidateMaker::make(std::span<const Move* const> moves,
                                              bool removes_dead_code) {
  ++state_.statistics.candidates;
  std::optional<Draft> draft =
      medium_ == Medium::tree
          ? draft_tree(subject_.test, moves, removes_dead_code ? &dead_code_ : nullptr)
          : draft_text(subject_, moves);
  std::optional<Candidate> candidate;
  if (draft && tokenize(draft->source).size() <= best_.size.tokens) {
    // The best case only gets smaller and more valid, so what was refused once would be again.
    const std::uint64_t digest = digest_of(*draft);
    if (!state_.refused.contains(digest)) candidate = make_from(std::move(*draft));
    if (!candidate) state_.refused.insert(digest);
  }
  state_.statistics.refused += !candidate;
  return candidate;
}

std::optional<Candidate> CandidateMaker::make_from(Draft draft) {
  const bool is_tree = medium_ == Medium::tree;
  const Labels* known = &best_.labels;
  Labels labels;
  Provenance provenance = best_.provenance;
  lang::Program before = best_.examined.test.program;
  for (int repairs = 0; repairs <= most_repairs; ++repairs) {
    std::optional<cases::Case> test =
        parse_draft(draft, state_.reference.target,
                    is_tree ? frontend::Origin::printed : frontend::Origin::foreign);
    if (!test || size_of(*test) >= best_.size || !validity_.admits_text(*test)) return std::nullopt;
    const reference::Settings settings = settings_near(state_, best_.examined.run);
    oracle::Examined examined = state_.interesting.examine(std::move(*test), settings);
    labels = is_tree ? state_.labeller.follow(draft.edited, *known, examined.test.program)
                     : state_.labeller.follow(draft.cuts, *known, tokenize(draft.source).size());
    known = &labels;
    provenance = is_tree ? after_printing(provenance, before, draft.edited, examined.test.program,
                                          draft.edits)
                         : after_cuts(provenance, draft.cuts);
    before = examined.test.program;

    if (validity_.admits_run(examined.run)) {
      if (!implementation_defined_.admits(examined.test, examined.run, settings))
        return std::nullopt;
      std::optional<oracle::Examined> safe =
          state_.interesting.made_safe(std::move(examined), settings);
      if (!safe || (!safe->test.source && !is_tree)) return std::nullopt;
      if (!safe->test.source) {
        draft = {.adjusted = safe->test, .source = cases::source_of(safe->test)};
        draft.edited = safe->test.program;
        continue;
      }
      Candidate candidate =
          candidate_of(std::move(*safe), std::move(labels), std::move(provenance));
      if (candidate.size < best_.size && keeps_fault(candidate)) return candidate;
      return std::nullopt;
    }
    const std::optional<Move> repair = is_tree ? repair_for(examined) : std::nullopt;
    if (!repair) return std::nullopt;
    const Move* moves[] = {&*repair};
    draft = *draft_tree(examined.test, moves, nullptr);
  }
  return std::nullopt;
}

/// Whether the candidate still has what its failure cannot do without.
bool CandidateMaker::keeps_fault(const Candidate& candidate) const {
  const reference::Run& run = candidate.examined.run;
  if (run.fault)
    return medium_ == Medium::text || label_of_fault(candidate) == label_of_fault(best_);
  return !subject_.wrong || !subject_.culprit() || writes_a_buffer(run);
}

std::optional<Candidate> make_rewording(SearchState& state, const Candidate& best, cases::Case test,
                                        Medium medium, Provenance provenance) {
  ++state.statistics.candidates;
  const ValidityCheck validity(best.examined);
  if (!validity.admits_text(test)) return std::nullopt;
  const reference::Settings settings = settings_near(state, best.examined.run);
  oracle::Examined examined = state.interesting.examine(std::move(test), settings);
  if (!validity.admits_run(examined.run)) return std::nullopt;
  std::optional<oracle::Examined> safe = state.interesting.made_safe(std::move(examined), settings);
  if (!safe || (!safe->test.source && medium == Medium::text)) return std::nullopt;
  if (safe->test.source) {
    examined = std::move(*safe);
  } else {
    examined =
        state.interesting.examine(cases::reparse(safe->test, settings.target), state.reference);
    provenance = after_printing(provenance, {}, safe->test.program, examined.test.program);
  }
  if (!validity.admits_run(examined.run)) return std::nullopt;
  Labels labels = medium == Medium::tree
                      ? state.labeller.follow({}, {}, examined.test.program)
                      : state.labeller.follow({}, {}, tokenize(*examined.test.source).size());
  return candidate_of(std::move(examined), std::move(labels), std::move(provenance));
}

}  // namespace cldelta::reducer
