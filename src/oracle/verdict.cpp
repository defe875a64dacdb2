#include "oracle/verdict.h"

namespace cldelta::oracle {

std::span<const Verdict> all_verdicts() {
  using enum Verdict;
  static constexpr Verdict verdicts[] = {
      unsupported,    ok,           permitted, undecided, hang, runtime_error, build_failure,
      compiler_crash, wrong_result, invalid};
  return verdicts;
}

std::string_view name_of(Verdict verdict) {
  constexpr std::string_view names[] = {"unsupported",   "ok",
                                        "permitted",     "undecided",
                                        "hang",          "runtime-error",
                                        "build-failure", "compiler-crash",
                                        "wrong-result",  "invalid"};
  return names[static_cast<unsigned>(verdict)];
}

std::optional<Verdict> parse_verdict(std::string_view name) {
  for (const Verdict verdict : all_verdicts())
    if (name_of(verdict) == name) return verdict;
  return std::nullopt;
}

int exit_code(Verdict gravest) {
  switch (gravest) {
    case Verdict::ok:
    case Verdict::permitted: return 0;
    case Verdict::unsupported: return 2;
    case Verdict::invalid: return 3;
    case Verdict::undecided: return 4;
    default: return 1;
  }
}

}  // namespace cldelta::oracle
