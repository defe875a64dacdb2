#include "interop/infer.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <set>

#include "case/arguments.h"
#include "case/data.h"
#include "case/write.h"
#include "interop/guess_search.h"
#include "interop/next_guesses.h"

namespace cldelta::interop {
namespace {

std::string sizes_flag(std::string_view flag, const std::vector<std::uint64_t>& sizes) {
  std::string text(flag);
  for (const std::uint64_t size : sizes)
    text += fmt::format("{}{}", text == flag ? ' ' : ',', size);
  return text;
}

std::uint64_t marker_for(lang::Scalar scalar) {
  if (scalar == lang::Scalar::boolean) return 1;
  return lang::is_float(scalar)    ? cases::float_bits(scalar, -7777)
         : lang::is_signed(scalar) ? -77
                                   : 177;
}

/// "line 4", "lines 4, 7, 8, ...".
std::string lines_text(const std::vector<const lang::Node*>& statements) {
  constexpr std::size_t most_shown = 6;
  std::set<std::uint32_t> lines;
  for (const lang::Node* statement : statements) lines.insert(statement->line);
  std::vector<std::string> shown;
  for (const std::uint32_t line : lines)
    if (shown.size() <= most_shown)
      shown.push_back(shown.size() < most_shown ? std::to_string(line) : "...");
  return (lines.size() == 1 ? "line " : "lines ") + boost::join(shown, ", ");
}

class Inference {
 public:
  Inference(const cases::Draft& draft, const lang::Target& target)
      : draft_(draft), gaps_(draft), attempts_(gaps_, target) {}

  Loaded infer() {
    BestGuess best = search_guesses(gaps_, attempts_);
    Attempt& attempt = best.attempt;
    if (attempt.is_valid()) fit_buffers(attempt);
    Loaded loaded{std::move(attempt.test)};
    list_assumptions(loaded);
    if (const auto& fault = attempt.run.fault) {
      loaded.faults_under_any_guess = best.flags_to_set.empty();
      if (!best.flags_to_set.empty())
        loaded.guessed_fault = fmt::format("{}; but that may come from a guess: set {}",
                                           fault->message, boost::join(best.flags_to_set, " and "));
    }
    if (const auto& wider = best.fault_when_wider)
      loaded.notes.push_back(
          fmt::format("the launch is kept small, since no strides were found for a larger one ({} "
                      "on line {}); give them with --arg, and set --global",
                      name_of(wider->kind), wider->line));
    if (attempt.is_valid()) describe_coverage(attempt, loaded);
    return loaded;
  }

 private:
  /// To the first of 1, 2, 4... elements for each work-item that is enough.
  void shorten_local(cases::Case& test, const reference::Run& before, std::uint32_t index) {
    std::uint64_t& size = std::get<launch::LocalBuffer>(test.launch().arguments[index]).size;
    const std::uint64_t enough = size;
    const std::uint64_t group = std::max<std::uint64_t>(launch::work_items(test.launch().local), 1);
    for (size = group * cases::shape_of(test, index).element_size; size < enough; size *= 2)
      if (runs_as_well(test, before)) return;
    size = enough;
  }

  /// Cuts each guessed buffer to that many times what the kernel uses of it.
  void cut_buffers(cases::Case& test, const reference::Run& run, std::uint64_t factor) const {
    for (const std::uint32_t index : draft_.lacking_arguments) {
      launch::Buffer* buffer = cases::buffer_at(test, index);
      if (!buffer) continue;
      const reference::Usage usage = reference::usage_at(test, run, index);
      const cases::Shape shape = cases::shape_of(test, index);
      const std::uint64_t used =
          std::max<std::uint64_t>((usage.end + shape.element_size - 1) / shape.element_size, 1);
      const std::uint64_t size =
          std::min<std::uint64_t>(factor * used * shape.element_size, buffer->bytes.size());
      buffer->bytes.resize(size);
      if (!usage.written || usage.read) continue;
      for (std::uint64_t i = 0; i < shape.cells_in(size); ++i)
        cases::write_scalar(buffer->bytes, shape.slot(i), marker_for(shape.slot(i).scalar));
    }
  }

  bool runs_as_well(const cases::Case& test, const reference::Run& before) {
    const reference::Run run = attempts_.run(test);
    return run.status == reference::Status::ran && run.doubts.size() <= before.doubts.size();
  }

  void fit_buffers(Attempt& attempt) {
    // A kernel may form pointers past what it reads, and those must stay in the buffer too.
    for (const std::uint64_t factor : {1, 4, 1 << 20}) {
      cases::Case cut = attempt.test;
      cut_buffers(cut, attempt.run, factor);
      // A launch of the user's may be too long to run once more.
      if (attempts_.traces_all() && !runs_as_well(cut, attempt.run)) continue;
      attempt.test = std::move(cut);
      break;
    }
    for (const std::uint32_t index : draft_.lacking_arguments)
      if (std::holds_alternative<launch::LocalBuffer>(attempt.test.launch().arguments[index]))
        shorten_local(attempt.test, attempt.run, index);
  }

  void list_assumptions(Loaded& loaded) const {
    const cases::Step& launch = loaded.test.launch();
    if (draft_.lacks_global) loaded.assumptions.push_back(sizes_flag("--global", launch.global));
    if (launch.local != draft_.test.launch().local)
      loaded.assumptions.push_back(sizes_flag("--local", launch.local));
    for (const std::uint32_t index : draft_.lacking_arguments) {
      std::string value = cases::argument_text(loaded.test, index);
      std::erase_if(value, [](char character) { return character == ' ' || character == '\n'; });
      constexpr std::size_t longest_shown = 200;
      if (value.size() > longest_shown) value = value.substr(0, longest_shown) + "...";
      loaded.assumptions.push_back(
          fmt::format("--arg '{}={}'", lang::name_of(gaps_.parameter(index)), value));
    }
    loaded.guessed_arguments = draft_.lacking_arguments;
  }

  /// The one or two flags that decide whether the first of these statements run.
  std::string flags_to_reach(const std::vector<const lang::Node*>& unreached) const {
    lang::Origins conditions;
    for (const lang::Node* statement : unreached)
      if (guessed_among(gaps_, conditions).empty())
        conditions.add(conditions_before(gaps_.flow, *statement));
    std::vector<std::string> flags;
    for (const std::uint32_t index : guessed_among(gaps_, conditions))
      if (flags.size() < 2)
        flags.push_back(fmt::format("--arg '{}=...'", lang::name_of(gaps_.parameter(index))));
    if (flags.empty() && draft_.lacks_global && (conditions.varies() || conditions.sizes))
      flags.emplace_back("--global");
    return flags.empty() ? "" : "; set " + boost::join(flags, " and ");
  }

  void describe_coverage(const Attempt& attempt, Loaded& loaded) const {
    const std::vector<const lang::Node*>& unreached = attempt.unreached;
    if (unreached.empty()) return;
    const std::string flags = flags_to_reach(unreached);
    if (!attempt.stores)
      loaded.shortfall =
          fmt::format("nothing was stored under any guessed launch, since {} did not run{}",
                      lines_text(unreached), flags);
    else if (attempts_.traces_all())
      loaded.notes.push_back(
          fmt::format("the guessed launch runs {} of {} statements, and not {}{}",
                      attempts_.statements() - unreached.size(), attempts_.statements(),
                      lines_text(unreached), flags));
  }

  const cases::Draft& draft_;
  const Gaps gaps_;
  Attempts attempts_;
};

}  // namespace

Loaded infer_launch(cases::Draft draft, const lang::Target& target) {
  if (!draft.lacks_global && draft.lacking_arguments.empty()) return {std::move(draft.test)};
  return Inference(draft, target).infer();
}

}  // namespace cldelta::interop
