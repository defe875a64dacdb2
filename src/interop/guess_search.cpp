#include "interop/guess_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "interop/next_guesses.h"

namespace cldelta::interop {
namespace {

using reference::Fault;
using reference::FaultKind;

// For each stage of the search. bench/interop/guesses.py shows what they buy.
constexpr unsigned attempts_to_cure = 36;
constexpr unsigned attempts_when_narrowed = 10;
constexpr unsigned attempts_to_improve = 14;
constexpr unsigned attempts_to_blame = 24;
constexpr std::size_t most_flags_named = 2;

bool is_same_fault(const Fault& a, const Fault& b) { return a.kind == b.kind && a.node == b.node; }

bool is_in_the_source(const Fault& fault) {
  return fault.kind == FaultKind::ill_formed || fault.kind == FaultKind::recursion;
}

/// The last dimension comes first, so that a greater one runs later. Zeros without groups.
reference::GlobalId faulty_group(const Attempt& attempt) {
  const std::vector<std::uint64_t>& local = attempt.guess.sizes.local;
  reference::GlobalId group{};
  for (std::size_t d = 0; attempt.run.fault && d < local.size(); ++d)
    group.at(2 - d) = attempt.run.fault->work_item.at(d) / local[d];
  return group;
}

/// Of valid attempts; greater is better.
auto merit_of(const Attempt& attempt) {
  return std::tuple(attempt.stores, !attempt.needs_large_sub_groups, attempt.run.doubts.empty(),
                    -std::ssize(attempt.unreached));
}

class GuessSearch {
 public:
  GuessSearch(const Gaps& gaps, Attempts& attempts) : gaps_(gaps), attempts_(attempts) {}

  BestGuess run() && {
    const Guess first = with_sizes({}, gaps_.sizes.front());
    tried_.insert(first);
    best_.attempt = attempts_.attempt(first);
    const reference::Run& run = best_.attempt.run;
    if (run.status == reference::Status::unsupported || (run.fault && is_in_the_source(*run.fault)))
      return std::move(best_);
    if (!best_.attempt.is_valid()) cure_best();
    if (best_.attempt.is_valid()) improve_best();
    if (run.fault) best_.flags_to_set = flags_to_blame(best_.attempt, *run.fault);
    return std::move(best_);
  }

 private:
  /// Nothing if it was tried before.
  std::optional<Attempt> try_new(const Guess& guess) {
    Guess key = guess;
    key.growth.clear();
    if (attempts_.is_spent() || !tried_.insert(std::move(key)).second) return std::nullopt;
    return attempts_.attempt(guess);
  }

  /// Goes from fault to fault, as long as each gets no less far than the last. `best_` follows to
  /// the furthest.
  std::optional<Attempt> cured(const Attempt& faulty, std::vector<Fault> passed) {
    if (faulty.run.fault) passed.push_back(*faulty.run.fault);
    for (const Guess& guess : guesses_to_cure(gaps_, faulty, attempts_)) {
      std::optional<Attempt> next = try_new(guess);
      if (!next) continue;
      if (next->is_valid()) {
        if (std::ranges::all_of(
                passed, [&](const Fault& fault) { return attempts_.meets_again(fault, *next); }))
          return next;
        if (next->stores) evasions_.emplace_back(faulty.guess, guess);
      } else if (is_progress(faulty, *next)) {
        if (std::pair(next->unreached.size(), faulty_group(best_.attempt)) <
            std::pair(best_.attempt.unreached.size(), faulty_group(*next)))
          best_.attempt = *next;
        if (std::optional<Attempt> valid = cured(*next, passed)) return valid;
      }
    }
    return std::nullopt;
  }

  /// Whether the second gets further: to another fault, or to the same one in a later group.
  bool is_progress(const Attempt& before, const Attempt& after) {
    const std::optional<Fault>& fault = after.run.fault;
    if (!fault) return false;
    if (before.run.fault) {
      if (after.unreached.size() > before.unreached.size()) return false;
      if (is_same_fault(*before.run.fault, *fault) && faulty_group(after) <= faulty_group(before))
        return false;
    }
    return faults_met_.emplace(fault->kind, fault->node, faulty_group(after)).second;
  }

  void cure_best() {
    attempts_.allow(attempts_to_cure);
    std::optional<Attempt> valid = cured(Attempt(best_.attempt), {});
    if (!valid && best_.attempt.run.fault)
      valid = cured_by_narrowing(Attempt(best_.attempt), Fault(*best_.attempt.run.fault));
    if (valid) best_.attempt = std::move(*valid);
  }

  /// Groups may collide only because no strides were found that keep them apart.
  std::optional<Attempt> cured_by_narrowing(const Attempt& faulty, const Fault& fault) {
    const auto is_stride = [&](std::uint32_t index) {
      const lang::ParameterUse& use = gaps_.uses[index];
      return use.is_stride || use.is_outer_factor || use.is_divisor;
    };
    if (std::ranges::none_of(guessed_among(gaps_, origins_of(gaps_, fault)), is_stride))
      return std::nullopt;
    for (const LaunchSizes& sizes : narrowed_sizes(gaps_.draft, faulty.guess.sizes)) {
      attempts_.allow(attempts_when_narrowed);
      Guess guess = faulty.guess;
      guess.sizes = sizes;
      std::optional<Attempt> next = try_new(guess);
      if (next && is_progress(faulty, *next)) next = cured(*next, {fault});
      if (!next || !next->is_valid() || !attempts_.meets_again(fault, *next)) continue;
      if (next->guess.sizes == sizes) best_.fault_when_wider = fault;
      return next;
    }
    return std::nullopt;
  }

  void improve_best() {
    attempts_.allow(attempts_to_improve, best_.attempt.stores ? best_.attempt.run.steps : 0);
    for (bool has_improved = true; has_improved;) {
      has_improved = false;
      Attempt& best = best_.attempt;
      for (const Guess& guess : guesses_to_improve(gaps_, best)) {
        if (best_.fault_when_wider && guess.sizes != best.guess.sizes) continue;
        std::optional<Attempt> next = try_new(guess);
        if (!next) continue;
        // A fault in the body says more than a run that never gets there.
        const bool is_first_in_body =
            !best.stores && next->run.fault && next->unreached.size() < best.unreached.size();
        if (!is_first_in_body && (!next->is_valid() || merit_of(*next) <= merit_of(best))) continue;
        best = std::move(*next);
        if (is_first_in_body) return cure_best();
        has_improved = true;
        break;
      }
    }
  }

  std::string flag_for(std::uint32_t index, std::string_view value = "...") const {
    return fmt::format("--arg '{}={}'", lang::name_of(gaps_.parameter(index)), value);
  }

  std::vector<std::string> flags_for(const LaunchSizes& sizes) const {
    std::vector<std::string> flags;
    if (gaps_.draft.lacks_global) flags.emplace_back("--global");
    if (gaps_.sizes.size() > 1 && (!sizes.local.empty() || !gaps_.draft.lacks_global))
      flags.emplace_back("--local");
    return flags;
  }

  /// The flags in which two guesses differ.
  std::vector<std::string> flags_between(const Guess& a, const Guess& b) const {
    if (a.sizes != b.sizes) return flags_for(a.sizes);
    std::vector<std::string> flags;
    const auto fill = [](const Guess& guess, std::uint32_t index) {
      return guess.fills.contains(index) ? guess.fills.at(index) : Fill::varied;
    };
    for (const std::uint32_t index : gaps_.draft.lacking_arguments)
      if (gaps_.is_value(index) ? number_for(gaps_, a, index) != number_for(gaps_, b, index)
                                : fill(a, index) != fill(b, index))
        flags.push_back(flag_for(index));
    return flags;
  }

  /// Guesses that test little, each of which changes one thing.
  std::vector<Guess> trivial_guesses(const Guess& guess,
                                     const std::vector<std::uint32_t>& involved) const {
    std::vector<Guess> guesses;
    for (const std::int64_t value : {1, 0})
      for (const std::uint32_t index : involved)
        if (gaps_.is_value(index))
          guesses.emplace_back(guess).numbers[index] = value;
        else if (value == 0)
          guesses.emplace_back(guess).fills[index] = Fill::zeros;
    return guesses;
  }

  bool removes(const Guess& guess, const Fault& fault) {
    const Attempt other = attempts_.attempt(guess);
    // Another fault counts only if it comes later.
    if (other.run.fault && other.unreached.size() >= best_.attempt.unreached.size()) return false;
    return attempts_.reaches(fault, other) || (other.is_valid() && other.stores);
  }

  std::vector<std::string> flags_to_blame(const Attempt& faulty, const Fault& fault) {
    attempts_.allow(attempts_to_blame);
    const lang::Origins origins = origins_of(gaps_, fault);
    const std::vector<std::uint32_t> involved = guessed_among(gaps_, origins);
    std::vector<std::string> flags;
    const auto add = [&](const std::vector<std::string>& more) {
      for (const std::string& flag : more)
        if (flags.size() < most_flags_named && std::ranges::count(flags, flag) == 0)
          flags.push_back(flag);
    };
    for (const Guess& guess : trivial_guesses(faulty.guess, involved))
      if (flags.size() < most_flags_named && !attempts_.is_spent() && removes(guess, fault))
        add(flags_between(faulty.guess, guess));
    if (attempts_.overruns_guess(faulty.run) && flags.empty()) {
      const std::uint32_t overrun = fault.argument.value();
      add({flag_for(overrun, gaps_.parameter(overrun).type.is_image() ? "..." : "{count=N}")});
    }
    Guess smallest = faulty.guess;
    smallest.sizes = smallest_sizes(gaps_.draft, smallest.sizes);
    if (flags.empty() && smallest != faulty.guess && removes(smallest, fault))
      add(flags_for(faulty.guess.sizes));
    for (const auto& [before, after] : evasions_)
      if (flags.empty() || before == faulty.guess) add(flags_between(before, after));
    if (!flags.empty()) return flags;

    // No guess removed it, but not all were tried: what it depends on is not cleared.
    const bool needs_a_partner = fault.kind == FaultKind::data_race ||
                                 fault.kind == FaultKind::barrier_divergence ||
                                 fault.kind == FaultKind::uninitialized;
    for (const std::uint32_t index : involved) add({flag_for(index)});
    if (origins.sizes || (needs_a_partner && (origins.local_ids || origins.global_ids)))
      add(flags_for(faulty.guess.sizes));
    return flags;
  }

  const Gaps& gaps_;
  Attempts& attempts_;
  BestGuess best_;
  std::set<Guess> tried_;
  std::set<std::tuple<FaultKind, lang::NodeId, reference::GlobalId>> faults_met_;
  /// A guess with a fault, and one that stores something and never gets to that operation.
  std::vector<std::pair<Guess, Guess>> evasions_;
};

}  // namespace

BestGuess search_guesses(const Gaps& gaps, Attempts& attempts) {
  return GuessSearch(gaps, attempts).run();
}

}  // namespace cldelta::interop
