#include "bisect/lone_call.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>

#include "case/arguments.h"
#include "case/data.h"
#include "case/load.h"
#include "case/source.h"
#include "lang/build_options.h"
#include "lang/builtin_calls.h"
#include "lang/printer.h"
#include "reducer/editing/subject.h"
#include "reducer/search/failure_tester.h"

namespace cldelta::bisect {
namespace {

using lang::Node;
using reducer::Subject;

/// Each costs a build. A reduced case has one or two.
constexpr std::size_t most_calls = 12;
/// Enough for a driver to vectorize across them, if it did in the case.
constexpr std::uint64_t most_work_items = 64;

/// These round a float, as a conversion does.
bool stores_halves(const lang::Builtin& builtin) {
  return builtin.operation == lang::Operation::vstore_half ||
         builtin.operation == lang::Operation::vstorea_half;
}

/// `any`, `all` and plain conversions of integers are a kernel's conditions and casts.
bool is_library_call(const Node& node) {
  const lang::Builtin* builtin = lang::builtin_of(node);
  if (!builtin || node.children.empty()) return false;
  using enum lang::Family;
  if (builtin->family == convert)
    return builtin->saturates || node.type.is_floating() || node.child(0).type.is_floating();
  if (builtin->operation == lang::Operation::any || builtin->operation == lang::Operation::all)
    return false;
  return builtin->family == integer || builtin->family == math || builtin->family == common ||
         builtin->family == geometric || builtin->family == relational ||
         builtin->family == shuffle || stores_halves(*builtin);
}

const lang::Type& value_type(const Node& argument) {
  return argument.type.is_pointer() ? *argument.type.element : argument.type;
}

/// One call, as a case: "out[i] = f(a[i], 2, b + i)", or "vstore_half(a[i], i, out)".
class CallCase {
 public:
  CallCase(const Subject& subject, const Node& call) : subject_(subject), call_(call) {}

  bool has_values() const {
    return subject_.count(call_) > 0 &&
           std::ranges::all_of(call_.children, [&](const auto& argument) {
             return argument->type.is_pointer() || subject_.sample(*argument);
           });
  }
  bool has_literals() const {
    return std::ranges::any_of(operands(),
                               [](const auto& argument) { return lang::is_constant(*argument); });
  }

  /// Work-items with even ids get the values of the call's first run, the others those of its last.
  cases::Case build(bool keeps_literals) const {
    std::string header =
        fmt::format("global = [{}]\noptions = \"{}\"\n[args]\nout = {{ count = {} }}\n",
                    work_items(), language_option(), work_items() * outputs_per_item());
    std::string parameters =
        fmt::format("global {} *out", stores_ ? "half" : lang::numeric_name(call_.type));
    std::vector<std::string> arguments;
    std::vector<const Node*> passed;
    for (const lang::NodePtr& argument : operands()) {
      if (keeps_literals && argument->type.is_numeric() && lang::is_constant(*argument)) {
        arguments.push_back(literal_of(*argument, false));
        continue;
      }
      const char name = static_cast<char>('a' + passed.size());
      passed.push_back(argument.get());
      header += fmt::format("{} = {{ count = {} }}\n", name, work_items());
      parameters += fmt::format(", global {} *{}", lang::numeric_name(value_type(*argument)), name);
      arguments.push_back(fmt::format("{}{}[i]", argument->type.is_pointer() ? "&" : "", name));
    }
    if (stores_) arguments.emplace_back("i, out");
    cases::Case test = cases::parse_case(
        fmt::format("/* cldelta\n{}*/\n{}kernel void k({}) {{\n  size_t i = get_global_id(0);\n"
                    "  {}{}({});\n}}\n",
                    header, pragmas(), parameters, stores_ ? "" : "out[i] = ", name(),
                    fmt::join(arguments, ", ")),
        "call.cl", subject_.target);
    test.options = subject_.test.options;
    return test.rejection ? test : with_values(std::move(test), passed);
  }

  /// "fmax(1.0f, NAN)", with the values of one work-item.
  std::string text(std::uint64_t work_item) const {
    std::vector<std::string> arguments;
    for (const lang::NodePtr& argument : call_.children)
      arguments.push_back(argument->type.is_pointer() ? "p"
                                                      : literal_of(*argument, work_item % 2 != 0));
    constexpr std::size_t longest = 70;
    std::string text = fmt::format("{}({})", name(), fmt::join(arguments, ", "));
    if (text.size() <= longest) return text;
    for (std::size_t at = 0; at < arguments.size(); ++at)
      if (call_.child(at).type.is_vector())
        arguments[at] = lang::numeric_name(call_.child(at).type);
    return fmt::format("{}({})", name(), fmt::join(arguments, ", "));
  }

  const std::string& name() const { return call_.as<lang::BuiltinCall>().name; }

  std::uint64_t outputs_per_item() const {
    return stores_ ? lang::stride_of(*lang::builtin_of(call_)) : 1;
  }

 private:
  /// The arguments, less the place of a store.
  std::span<const lang::NodePtr> operands() const {
    return std::span(call_.children).first(stores_ ? 1 : call_.children.size());
  }

  std::uint64_t work_items() const {
    const std::uint64_t items =
        std::min(launch::work_items(subject_.test.launch()), most_work_items);
    return subject_.count(call_) > 1 ? std::max<std::uint64_t>(items, 2) : items;
  }

  const reference::Bits& value_of(const Node& argument, bool is_last) const {
    const reference::Observation& seen = *subject_.sample(argument);
    return is_last ? seen.last : seen.first;
  }

  std::string literal_of(const Node& argument, bool is_last) const {
    const lang::Type type = lang::numeric_type(argument.type.scalar, argument.type.lanes);
    return lang::print(subject_.test.program,
                       *subject_.builder.literal(type, value_of(argument, is_last)));
  }

  /// The one option without which the call may not parse.
  std::string language_option() const {
    const unsigned version = lang::parse_build_options(subject_.test.options).language_version;
    return version == 0 ? "" : fmt::format("-cl-std=CL{}.{}", version / 100, version / 10 % 10);
  }

  std::string pragmas() const {
    std::string lines;
    for (const lang::NodePtr& declaration : subject_.test.program.declarations)
      if (const auto* pragma = declaration->get_if<lang::Pragma>())
        lines += "#pragma " + pragma->text + '\n';
    return lines;
  }

  cases::Case with_values(cases::Case test, const std::vector<const Node*>& passed) const {
    for (std::uint32_t position = 1; position <= passed.size(); ++position) {
      const Node& argument = *passed[position - 1];
      if (argument.type.is_pointer()) continue;
      std::vector<std::uint64_t> cells;
      for (std::uint64_t item = 0; item < work_items(); ++item)
        std::ranges::copy(value_of(argument, item % 2 != 0), std::back_inserter(cells));
      *cases::bytes_at(test, position) = cases::to_bytes(cases::shape_of(test, position), cells);
    }
    return test;
  }

  const Subject& subject_;
  const Node& call_;
  const bool stores_ = stores_halves(*lang::builtin_of(call_));
};

}  // namespace

std::optional<finding::LoneCall> find_lone_call(oracle::Oracle& oracle,
                                                const reducer::Failure& failure,
                                                const reducer::Deadline& deadline) {
  const cases::Case& failing = failure.examined.test;
  const auto has_call = [](const lang::NodePtr& declaration) {
    return lang::contains(*declaration, is_library_call);
  };
  if (failing.rejection || failing.is_sequence() ||
      failure.result.verdict == oracle::Verdict::hang || reducer::is_large(failure.examined) ||
      std::ranges::none_of(failing.program.declarations, has_call))
    return std::nullopt;
  reducer::FailureTester tester(oracle, failure, deadline);
  const cases::Case test = reducer::with_own_source(failing);
  const auto& differences = failure.result.judgement.differences;
  const Subject subject(test, tester.reference_settings(),
                        differences.empty() ? std::nullopt : std::optional(differences.front()));

  const auto run = [&](const CallCase& call,
                       bool keeps_literals) -> std::optional<finding::LoneCall> {
    cases::Case lone = call.build(keeps_literals);
    if (lone.rejection) return std::nullopt;
    const oracle::Examined examined = tester.examine(std::move(lone), tester.reference_settings());
    if (!is_beyond_doubt(examined)) return std::nullopt;
    const reducer::Answer answer = tester.run_alone(examined);
    if (!answer.fails) return std::nullopt;
    finding::LoneCall found{
        .function = call.name(), .text = call.text(0), .needs_literals = keeps_literals};
    if (const reference::Judgement& judgement = answer.result.judgement;
        !judgement.differences.empty()) {
      const reference::Difference& first = judgement.differences.front();
      found.text =
          call.text(first.cell / cases::shape_of(examined.test, first.buffer).slots.size() /
                    call.outputs_per_item());
      found.mismatch = finding::mismatches_of(examined.test, judgement).front();
    }
    return found;
  };

  reducer::Sites calls = subject.syntax.all<lang::BuiltinCall>();
  std::erase_if(calls, [](const Node* call) { return !is_library_call(*call); });
  // Conversions are many, and seldom wrong.
  std::stable_partition(calls.begin(), calls.end(), [](const Node* call) {
    return lang::builtin_of(*call)->family != lang::Family::convert;
  });
  std::set<std::string> tried;
  for (const Node* node : calls) {
    const CallCase call(subject, *node);
    if (tried.size() == most_calls || !call.has_values() || !tried.insert(call.text(0)).second)
      continue;
    if (auto found = run(call, false)) return found;
    if (call.has_literals())
      if (auto found = run(call, true)) return found;
  }
  return std::nullopt;
}

}  // namespace cldelta::bisect
