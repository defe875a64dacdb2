#include "oracle/limiters.h"

#include <algorithm>
#include <map>

#include "case/source.h"
#include "lang/builder.h"
#include "lang/edit.h"
#include "lang/printer.h"
#include "lang/queries.h"
#include "oracle/counted_loops.h"
#include "reference/outputs.h"

namespace cldelta::oracle {
namespace {

/// A limit is `margin * (trips + spare_trips)`. The trace has one input and no path but the nominal
/// one, so the margin grows until the others fit too.
constexpr std::uint64_t limiter_margins[] = {4, 64, 1024, 16384};
constexpr std::uint64_t spare_trips = 8;
constexpr std::uint64_t trips_beyond_the_reference = 1 << 14;

struct TripCount {
  const lang::Node* loop;
  std::uint64_t trips;  ///< No work-item made more.
};

bool has_atomics(const lang::Program& program) {
  return std::ranges::any_of(program.declarations, [](const lang::NodePtr& declaration) {
    return lang::contains(*declaration, [](const lang::Node& node) {
      const auto* call = node.get_if<lang::BuiltinCall>();
      const lang::Builtin* builtin = call ? lang::find_builtin(call->name) : nullptr;
      return builtin && (builtin->family == lang::Family::atomic ||
                         builtin->family == lang::Family::atomic_object);
    });
  });
}

const lang::Node& limited_body(const lang::Node& loop) {
  return loop.is<lang::DoWhile>() ? loop.child(0) : *loop.children.back();
}

std::vector<TripCount> count_trips(const Examined& examined,
                                   const std::vector<const lang::Node*>& loops,
                                   reference::Settings settings) {
  std::vector<TripCount> counts;
  if (examined.run.status != reference::Status::ran) {
    for (const lang::Node* loop : loops) counts.push_back({loop, trips_beyond_the_reference});
    return counts;
  }
  settings.trace = true;
  settings.sub_groups = examined.run.sub_groups;
  const reference::Trace trace = examined.run.trace.observations.empty()
                                     ? reference::run(examined.test, settings).trace
                                     : examined.run.trace;
  // The trace adds up all work-items. One alone makes fewer trips than steps, unless atomics can
  // hand it the work of the others, or have it try again for each of them.
  const std::uint64_t most =
      has_atomics(examined.test.program) ? UINT64_MAX : examined.run.longest_work_item;
  for (const lang::Node* loop : loops) {
    const auto* seen = trace.find(loop->is<lang::Goto>() ? loop->id : limited_body(*loop).id);
    counts.push_back({loop, std::min(seen ? seen->count : 0, most)});
  }
  return counts;
}

/// A name that no parameter or buffer of the case has.
std::string name_for_spent(const cases::Case& test) {
  std::string name = "spent";
  const auto is_taken = [&](const lang::NodePtr& declaration) {
    return lang::contains(*declaration, [&](const lang::Node& node) {
      return node.is<lang::Parameter>() && lang::name_of(node) == name;
    });
  };
  while (std::ranges::any_of(test.program.declarations, is_taken)) name += '_';
  return name;
}

class LimiterWriter {
 public:
  LimiterWriter(const lang::Program& program, std::string spent_name)
      : program_(program), index_(program), build_(program), spent_name_(std::move(spent_name)) {}

  void limit(const lang::Node& loop, std::uint64_t most_trips) {
    const lang::Node& function = index_.declaration_around(loop);
    const lang::NodePtr trips = build_.variable("trips", uint_, build_.literal(uint_, 0));
    openings_[lang::body_of(function).id].push_back(trips);
    const lang::NodePtr is_spent =
        build_.binary(lang::BinaryOp::greater,
                      build_.unary(lang::UnaryOp::pre_increment, build_.reference(*trips)),
                      build_.literal(uint_, most_trips));
    const lang::NodePtr tell = build_.assign(
        build_.unary(lang::UnaryOp::dereference, build_.reference(spent_in(function))),
        build_.literal(uint_, 1));
    // To leave the function instead would skip the barriers that follow.
    if (loop.is<lang::Goto>())
      edits_.push_back(lang::replace(loop, build_.if_(is_spent, tell, loop.shared_from_this())));
    else
      openings_[limited_body(loop).id].push_back(
          build_.if_(is_spent, build_.block({tell, build_.make(lang::Break{})})));
  }

  lang::Program finish() {
    for (const auto& [id, opening] : openings_) {
      const lang::Node& block = index_.at(id);
      lang::Nodes statements = block.children;
      const auto is_pragma = [](const lang::NodePtr& node) { return node->is<lang::Pragma>(); };
      statements.insert(std::ranges::find_if_not(statements, is_pragma), opening.begin(),
                        opening.end());
      edits_.push_back(lang::replace(block, lang::with_children(block, std::move(statements))));
    }
    return lang::apply(program_, edits_);
  }

 private:
  /// The function's new parameter, which all its callers then have and pass too.
  const lang::Node& spent_in(const lang::Node& function) {
    if (const auto known = spent_.find(function.id); known != spent_.end()) return *known->second;
    const lang::NodePtr parameter = spent_[function.id] = build_.parameter(
        spent_name_, lang::pointer_to(lang::in_space(uint_, lang::AddressSpace::global)));
    lang::Nodes parts = function.children;
    parts.insert(parts.end() - 1, parameter);
    edits_.push_back(lang::replace(function, lang::with_children(function, std::move(parts))));
    for (const lang::Node* call : lang::references_to(program_, function.id)) {
      lang::Nodes arguments = call->children;
      arguments.push_back(
          build_.value(build_.reference(spent_in(index_.declaration_around(*call)))));
      edits_.push_back(lang::replace(*call, lang::with_children(*call, std::move(arguments))));
    }
    return *parameter;
  }

  const lang::Program& program_;
  const lang::NodeIndex index_;
  lang::Builder build_;
  const std::string spent_name_;
  const lang::Type uint_ = lang::numeric_type(lang::Scalar::u32);
  std::map<lang::NodeId, lang::NodePtr> spent_;   ///< By function.
  std::map<lang::NodeId, lang::Nodes> openings_;  ///< What each block is to begin with.
  std::vector<lang::Edit> edits_;
};

bool may_write(const reference::Run& run, cases::BufferId buffer) {
  const auto is_in_it = [&](const reference::Cell& cell) { return cell.buffer == buffer; };
  return run.usage[buffer].written ||
         std::ranges::any_of(run.outputs->alternatives, [&](const reference::Alternatives& unit) {
           return std::ranges::any_of(unit.cells, is_in_it);
         });
}

/// The input with the limited program; nothing if that changes what it may do.
std::optional<Examined> run_limited(const Examined& input, const lang::Program& program,
                                    const std::string& spent_name, reference::Settings settings) {
  cases::Case test = cases::with_program(input.test, program);
  const cases::BufferId spent =
      test.buffers.add({spent_name, launch::Buffer{launch::Bytes(sizeof(std::uint32_t))}});
  test.launch().arguments.emplace_back(cases::OwnBuffer{spent});
  // A limiter takes a few steps a trip, which may be more than the loop did.
  constexpr std::uint64_t most_growth = 8;
  if (input.run.status == reference::Status::ran)
    settings.step_limit = std::max(settings.step_limit, most_growth * input.run.steps);
  settings.sub_groups = input.run.sub_groups;
  Examined limited = examine(std::move(test), settings);
  limited.has_open_macros = input.has_open_macros;
  const reference::Run &before = input.run, &after = limited.run;
  if (after.status != before.status) return std::nullopt;
  if (after.status == reference::Status::ran &&
      (after.doubts.size() > before.doubts.size() || may_write(after, spent)))
    return std::nullopt;
  return limited;
}

}  // namespace

std::optional<std::vector<Examined>> with_limiters(std::vector<Examined> inputs,
                                                   const reference::Settings& settings) {
  const cases::Case& first = inputs.front().test;
  const std::vector<const lang::Node*> loops = uncounted_loops(first);
  if (loops.empty()) return inputs;
  if (first.is_sequence() || !lang::is_printable(first.program)) return std::nullopt;

  const std::vector<TripCount> counts = count_trips(inputs.front(), loops, settings);
  const std::string spent_name = name_for_spent(first);
  for (const std::uint64_t margin : limiter_margins) {
    LimiterWriter writer(first.program, spent_name);
    for (const auto& [loop, trips] : counts)
      writer.limit(*loop,
                   std::min<std::uint64_t>(margin * (trips + spare_trips), most_counted_trips - 1));
    const lang::Program program = writer.finish();
    std::vector<Examined> limited;
    for (const Examined& input : inputs) {
      std::optional<Examined> one = run_limited(input, program, spent_name, settings);
      if (!one) break;
      limited.push_back(std::move(*one));
    }
    if (limited.size() == inputs.size()) return limited;
  }
  return std::nullopt;
}

std::optional<Examined> with_limiters(Examined examined, const reference::Settings& settings) {
  std::vector<Examined> one;
  one.push_back(std::move(examined));
  std::optional<std::vector<Examined>> limited = with_limiters(std::move(one), settings);
  if (!limited) return std::nullopt;
  return std::move(limited->front());
}

}  // namespace cldelta::oracle
