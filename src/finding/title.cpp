#include "finding/title.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "case/data.h"
#include "finding/sections.h"
#include "lang/build_options.h"

namespace cldelta::finding {
namespace {

using oracle::Verdict;

const LoneCall* lone_call_of(const Finding& finding) {
  return finding.cause && finding.cause->call ? &*finding.cause->call : nullptr;
}

/// "7, not 8"
std::string both_values(const Mismatch& mismatch) {
  const auto text = [&](std::uint64_t bits) {
    return cases::is_nan(mismatch.scalar, bits) ? "NaN"
                                                : cases::format_scalar(mismatch.scalar, bits);
  };
  const cases::Allowed& expected = mismatch.expected;
  return fmt::format("{}, not {}", text(mismatch.actual),
                     expected.kind == cases::Allowed::Kind::nan ? "NaN"
                     : expected.kind == cases::Allowed::Kind::range
                         ? fmt::format("{} to {}", text(expected.low), text(expected.high))
                         : text(expected.nominal));
}

/// ", in `.y`" for a lane or a member.
std::string part_named_by(const Mismatch& mismatch) {
  const std::size_t dot = mismatch.name.find('.');
  return dot == std::string::npos ? "" : fmt::format(", in `{}`", mismatch.name.substr(dot));
}

/// What the kernel is about: its call, its expression or its construct. Empty if that is not known.
std::string subject_of(const Finding& finding) {
  if (const LoneCall* call = lone_call_of(finding)) return fmt::format("`{}`", call->text);
  return finding.gist.expression.empty() ? finding.gist.construct
                                         : fmt::format("`{}`", finding.gist.expression);
}

std::string wrong_result_title(const Finding& finding) {
  if (const LoneCall* call = lone_call_of(finding); call && call->mismatch) {
    const Mismatch& wrong = *call->mismatch;
    return fmt::format("`{}` {} {}{}{}", call->text, wrong.buffer == "out" ? "gives" : "stores",
                       both_values(wrong), part_named_by(wrong),
                       call->needs_literals ? ", for literals" : "");
  }
  if (const auto& printed = finding.printed_mismatch; printed && finding.mismatches.empty()) {
    const auto line = [](const std::optional<std::string>& text) {
      return text ? fmt::format("{:?}", text->substr(0, 40)) : "nothing";
    };
    return fmt::format("`printf` prints {}, not {}", line(printed->actual),
                       line(printed->expected));
  }
  if (finding.mismatches.empty()) return "wrong result with " + subject_of(finding);
  const Mismatch& wrong = finding.mismatches.front();
  if (!finding.gist.expression.empty())
    return fmt::format("{} gives {}{}", subject_of(finding), both_values(wrong),
                       part_named_by(wrong));
  return fmt::format("with {}, `{}` is {}", subject_of(finding), wrong.name, both_values(wrong));
}

const NamedPass* pass_of(const Finding& finding) {
  return finding.cause && finding.cause->pass ? &*finding.cause->pass : nullptr;
}

/// "vplan-vec crashes"; empty unless a pass is to blame.
std::string crash_of_pass(const Finding& finding) {
  const NamedPass* pass = pass_of(finding);
  if (!pass || finding.verdict != Verdict::compiler_crash) return "";
  if (pass->method == NamedPass::Method::crash) return pass->name + " crashes";
  return pass->skipping_cures ? pass->name + " makes the compiler crash" : "";
}

/// Findings of the first release have only the signature.
const std::string& words_of(const Finding& finding) {
  return finding.objection.empty() ? finding.signature.text() : finding.objection;
}

/// The driver's own words, where they say more than that it died.
std::string message_of(const Finding& finding) {
  const bool has_words =
      finding.verdict == Verdict::build_failure || finding.signature.is_a_message();
  return has_words && !finding.signature.empty() ? ": " + words_of(finding) : "";
}

std::string runtime_error_title(const Finding& finding) {
  const std::string& signature = finding.signature.text();
  return fmt::format("a kernel with {} {}", subject_of(finding),
                     finding.status == launch::Status::stray_write ? "writes past its buffer"
                     : finding.status == launch::Status::api_error ? "fails with " + signature
                     : finding.status == launch::Status::crashed   ? "crashes when it runs"
                                                                   : "is given up");
}

bool needs_optimizer(const Finding& finding) {
  constexpr std::string_view option = "-cl-opt-disable";
  return std::ranges::any_of(finding.triggers,
                             [&](const Trigger& trigger) {
                               return trigger.kind == "option" && trigger.subject == option;
                             }) ||
         (finding.cause && std::ranges::count(finding.cause->settings, option) > 0);
}

/// ", with `-g`". A reduced case has only the options that it needs.
std::string options_in_words(const Finding& finding) {
  std::vector<std::string> options = lang::split_options(finding.options);
  std::erase_if(options, [](const std::string& option) {
    return option != "-g" && (!option.starts_with("-cl-") || option.starts_with("-cl-std="));
  });
  return options.empty() ? "" : fmt::format(", with `{}`", fmt::join(options, " "));
}

/// "wrong result with mad_sat"
std::string title_from_traits(const Finding& finding) {
  std::string title(name_of(finding.verdict));
  std::replace(title.begin(), title.end(), '-', ' ');
  // The traits of a large kernel are mostly beside the point, and operators add little to a
  // signature.
  constexpr std::uint64_t most_telling_tokens = 150;
  std::vector<std::string> traits = finding.traits;
  const auto is_operator = [](const std::string& trait) {
    return !std::isalpha(static_cast<unsigned char>(trait[0]));
  };
  if (traits.size() > 5) std::erase_if(traits, is_operator);
  if (traits.size() > 5 || finding.tokens_after > most_telling_tokens ||
      finding.verdict == oracle::Verdict::invalid)
    traits.clear();
  for (std::string& trait : traits)
    if (is_operator(trait)) trait = finding.signature.empty() ? "'" + trait + "'" : "";
  std::erase(traits, "");
  return fmt::format("{}{}{}{}{}", title, traits.empty() ? "" : " with ", fmt::join(traits, ", "),
                     finding.signature.empty() ? "" : ": ", words_of(finding));
}

}  // namespace

std::string title_of(const Finding& finding) {
  const std::string subject = subject_of(finding);
  if (subject.empty() || !blames_device(finding.verdict)) return title_from_traits(finding);
  if (const std::string crash = crash_of_pass(finding); !crash.empty())
    return fmt::format("{} on {}{}{}", crash, subject, options_in_words(finding),
                       message_of(finding));
  std::string title;
  switch (finding.verdict) {
    case Verdict::wrong_result: title = wrong_result_title(finding); break;
    case Verdict::compiler_crash: title = "the compiler crashes on " + subject; break;
    case Verdict::build_failure: title = "the compiler refuses " + subject; break;
    case Verdict::runtime_error: title = runtime_error_title(finding); break;
    default:
      title = finding.phase == name_of(launch::Phase::build)
                  ? "the compiler hangs on " + subject
                  : fmt::format("a kernel with {} never ends", subject);
  }
  return title + (needs_optimizer(finding) ? ", when optimized" : "") + options_in_words(finding) +
         message_of(finding);
}

std::string section_of(const Finding& finding) {
  if (finding.verdict != Verdict::wrong_result) return "";
  if (const LoneCall* call = lone_call_of(finding); call && call->mismatch)
    if (const lang::Builtin* builtin = lang::find_builtin(call->function))
      return section_on(*builtin, call->mismatch->expected.kind != cases::Allowed::Kind::range);
  return finding.gist.section;
}

}  // namespace cldelta::finding
