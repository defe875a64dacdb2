#include "finding/rank.h"

#include <algorithm>
#include <cmath>

#include "case/data.h"
#include "lang/builtins.h"

namespace cldelta::finding {
namespace {

/// The suite measures most functions by their error in ulp alone. So it overlooks the sign of a
/// zero, and an edge case whose result should be exact and is only within the function's bound.
bool passes_conformance_suite(const LoneCall& call) {
  const lang::Builtin* builtin = lang::find_builtin(call.function);
  if (!builtin || !call.mismatch) return false;
  const Mismatch& wrong = *call.mismatch;
  using enum lang::Operation;
  const bool has_zeros_checked =
      builtin->operation == tanpi || builtin->operation == cospi || builtin->operation == atanpi;
  if (is_sign_of_zero(wrong)) return !has_zeros_checked;
  if (!lang::is_float(wrong.scalar) || wrong.expected.kind != cases::Allowed::Kind::exact ||
      builtin->accuracy.kind != lang::Accuracy::Kind::ulp)
    return false;
  const double bound = wrong.scalar == lang::Scalar::f64   ? builtin->accuracy.double_ulp
                       : wrong.scalar == lang::Scalar::f32 ? builtin->accuracy.float_ulp
                                                           : builtin->accuracy.half_ulp;
  const cases::Allowed near =
      cases::allowing(wrong.scalar, wrong.expected.nominal, static_cast<std::uint64_t>(bound));
  const double actual = cases::float_value(wrong.scalar, wrong.actual);
  return near.kind == cases::Allowed::Kind::range &&
         cases::float_value(wrong.scalar, near.low) <= actual &&
         actual <= cases::float_value(wrong.scalar, near.high);
}

Rank rank_of_wrong_result(const Finding& finding) {
  if (finding.cause && finding.cause->call)
    return passes_conformance_suite(*finding.cause->call) ? Rank::by_the_letter
                                                          : Rank::library_value;
  const bool is_of_a_format = std::ranges::count(finding.triggers, "printf", &Trigger::kind) > 0;
  if (finding.printed_mismatch && finding.mismatches.empty() && is_of_a_format)
    return Rank::library_value;
  const bool has_only_zeros =
      !finding.mismatches.empty() && std::ranges::all_of(finding.mismatches, is_sign_of_zero);
  return has_only_zeros && !finding.printed_mismatch ? Rank::by_the_letter : Rank::wrong_code;
}

}  // namespace

std::span<const Rank> all_ranks() {
  using enum Rank;
  static constexpr Rank ranks[] = {wrong_code, crash, refusal, library_value, by_the_letter};
  return ranks;
}

std::string_view name_of(Rank rank) {
  constexpr std::string_view names[] = {"by-the-letter", "library-value", "refusal", "crash",
                                        "wrong-code"};
  return names[static_cast<unsigned>(rank)];
}

std::optional<Rank> parse_rank(std::string_view name) {
  for (const Rank rank : all_ranks())
    if (name_of(rank) == name) return rank;
  return std::nullopt;
}

std::optional<Rank> rank_of(const Finding& finding) {
  using enum oracle::Verdict;
  if (!blames_device(finding.verdict)) return std::nullopt;
  if (finding.verdict == wrong_result) return rank_of_wrong_result(finding);
  // An error after the launch began is how a GPU reports a crash.
  const bool declines_launch = finding.status == launch::Status::ok ||
                               (finding.status == launch::Status::api_error && finding.cause &&
                                finding.cause->stage == family::Stage::runtime);
  return finding.verdict == build_failure || (finding.verdict == runtime_error && declines_launch)
             ? Rank::refusal
             : Rank::crash;
}

}  // namespace cldelta::finding
