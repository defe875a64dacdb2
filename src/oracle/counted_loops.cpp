#include "oracle/counted_loops.h"

#include <algorithm>
#include <utility>

#include "case/source.h"
#include "lang/queries.h"
#include "oracle/value_range.h"

namespace cldelta::oracle {
namespace {

using lang::BinaryOp;
using lang::Node;

/// A loop goes on only while `counter op bound`.
struct LoopTest {
  const Node* counter = nullptr;
  BinaryOp op{};
  ValueRange bound;
  ValueRange room;             ///< The values that the counter can have, and be compared as.
  const Node* step = nullptr;  ///< The increment, if the test holds it.
};

/// `counter op= amount`, with shifts taken as products and quotients.
struct LoopStep {
  BinaryOp op{};
  ValueRange amount;
};

BinaryOp mirrored(BinaryOp op) {
  using enum BinaryOp;
  switch (op) {
    case less: return greater;
    case less_equal: return greater_equal;
    case greater: return less;
    case greater_equal: return less_equal;
    default: return op;
  }
}

BinaryOp opposite(BinaryOp op) {
  using enum BinaryOp;
  switch (op) {
    case less: return greater_equal;
    case less_equal: return greater;
    case greater: return less_equal;
    case greater_equal: return less;
    default: return op == equal ? not_equal : equal;
  }
}

/// `steps_first` says that the first test may see the counter after its first step.
std::optional<std::int64_t> most_trips(LoopTest test, ValueRange start, LoopStep step,
                                       bool steps_first) {
  using enum BinaryOp;
  const auto [least, most] = step.amount;
  const bool rises = step.op == add || step.op == multiply;
  if (least < (step.op == add || step.op == subtract ? 1 : 2) || !test.room.holds(start))
    return std::nullopt;
  if (test.op == not_equal) {
    // The counter must meet the bound, and not pass it.
    const std::int64_t gap = rises ? test.bound.low - start.high : start.low - test.bound.high;
    const bool meets =
        step.op == divide
            ? test.bound.low == 0 && gap >= 0
            : step.op != multiply && gap >= (steps_first ? most : 0) &&
                  (most == 1 || (least == most && start.low == start.high && gap % most == 0));
    if (!meets || test.bound.low != test.bound.high) return std::nullopt;
    test.op = rises ? less : greater;
  }
  if (rises ? test.op != less && test.op != less_equal
            : test.op != greater && test.op != greater_equal)
    return std::nullopt;

  // The furthest value from which a step is made.
  std::int64_t last =
      rises ? test.bound.high - (test.op == less) : test.bound.low + (test.op == greater);
  if (steps_first) last = rises ? std::max(last, start.high) : std::min(last, start.low);
  constexpr std::int64_t most_doublings = 32;
  if (step.op == add && last + most <= test.room.high)
    return std::max<std::int64_t>(last - start.low, 0) / least + 1;
  if (step.op == subtract && last - most >= test.room.low)
    return std::max<std::int64_t>(start.high - last, 0) / least + 1;
  if (step.op == multiply && start.low > 0 && last * most <= test.room.high) return most_doublings;
  if (step.op == divide && start.low >= 0 && test.bound.low + (test.op == greater) > 0)
    return most_doublings;
  return std::nullopt;
}

class LoopSurvey {
 public:
  explicit LoopSurvey(const lang::Program& program) : index_(program), ranges_(index_) {
    for (const Node* node : index_.nodes()) order_.emplace(node->id, order_.size());
  }

  std::vector<const Node*> uncounted_from(const Node& kernel) {
    std::vector<const Node*> functions = {&kernel};
    for (std::size_t at = 0; at < functions.size(); ++at) {
      const Node& function = *functions[at];
      visit(function, 1);
      lang::walk(function, [&](const Node& node) {
        const Node* callee = node.is<lang::Call>() ? index_.find(lang::referent_of(node)) : nullptr;
        if (callee && std::ranges::count(functions, callee) == 0) functions.push_back(callee);
      });
    }
    return std::move(uncounted_);
  }

 private:
  void visit(const Node& node, std::int64_t outer_trips) {
    if (lang::is_loop(node)) {
      if (const auto trips = trips_of(node); trips && *trips <= most_counted_trips / outer_trips)
        outer_trips *= *trips;
      else if (!has_limiter(node))
        uncounted_.push_back(&node);
    } else if (node.is<lang::Goto>() && order_.at(lang::referent_of(node)) < order_.at(node.id) &&
               !is_counted_jump(node)) {
      uncounted_.push_back(&node);
    }
    for (const lang::NodePtr& child : node.children) visit(*child, outer_trips);
  }

  static const Node& loop_body(const Node& loop) {
    return loop.is<lang::DoWhile>() ? loop.child(0) : *loop.children.back();
  }

  bool is_within(const Node& node, const Node& outer) const {
    const Node* around = &node;
    while (around && around != &outer) around = index_.parent(*around);
    return around != nullptr;
  }

  void add_test(const Node& operand, BinaryOp op, std::optional<ValueRange> bound,
                std::vector<LoopTest>& tests) const {
    const Node& bare = lang::strip_implicit(operand);
    const auto* unary = bare.get_if<lang::Unary>();
    const bool is_step = unary && lang::is_increment(unary->op);
    const Node* counter = ranges_.plain_variable(is_step ? bare.child(0) : bare);
    if (!counter || !bound) return;
    const ValueRange own = range_of_type(counter->type), seen = range_of_type(operand.type);
    tests.push_back({counter,
                     op,
                     *bound,
                     {std::max(own.low, seen.low), std::min(own.high, seen.high)},
                     is_step ? &bare : nullptr});
  }

  /// The tests that are all evaluated, and pass, whenever the condition has this truth value.
  void add_tests(const Node& condition, bool truth, std::vector<LoopTest>& tests) const {
    const auto* binary = condition.get_if<lang::Binary>();
    if (!binary)
      return add_test(condition, truth ? BinaryOp::not_equal : BinaryOp::equal, ValueRange{},
                      tests);
    const Node &left = condition.child(0), &right = condition.child(1);
    if (binary->op == (truth ? BinaryOp::logical_and : BinaryOp::logical_or)) {
      add_tests(left, truth, tests);
      add_tests(right, truth, tests);
    } else if (lang::is_comparison(binary->op)) {
      const BinaryOp op = truth ? binary->op : opposite(binary->op);
      add_test(left, op, ranges_.of(right), tests);
      add_test(right, mirrored(op), ranges_.of(left), tests);
    }
  }

  /// The statements that every trip runs unless it leaves the loop.
  static std::vector<const Node*> certain_statements(const Node& loop) {
    std::vector<const Node*> statements;
    for (const lang::NodePtr& statement : loop_body(loop).children) {
      if (lang::contains(*statement, [](const Node& node) {
            return node.is<lang::Continue>() || node.is<lang::Goto>();
          }))
        break;
      statements.push_back(statement.get());
    }
    return statements;
  }

  /// Those of statements such as `if (i > 7) break;`.
  std::vector<LoopTest> exit_tests(const Node& loop) const {
    std::vector<LoopTest> tests;
    for (const Node* statement : certain_statements(loop)) {
      if (!statement->is<lang::If>() || statement->child(1).children.empty()) continue;
      const Node& last = *statement->child(1).children.back();
      if (last.is<lang::Break>() || last.is<lang::Return>())
        add_tests(statement->child(0), false, tests);
    }
    return tests;
  }

  std::optional<LoopStep> step_of(const Node& store) const {
    using enum BinaryOp;
    if (const auto* unary = store.get_if<lang::Unary>()) {
      const bool rises =
          unary->op == lang::UnaryOp::pre_increment || unary->op == lang::UnaryOp::post_increment;
      return LoopStep{rises ? add : subtract, {1, 1}};
    }
    std::optional<BinaryOp> op = store.as<lang::Assign>().op;
    const Node* operand = &store.child(1);
    if (const Node& value = lang::strip_implicit(*operand); !op && value.is<lang::Binary>()) {
      const Node& left = lang::strip_implicit(value.child(0));
      if (lang::referent_of(left) != lang::referent_of(store.child(0))) return std::nullopt;
      op = value.as<lang::Binary>().op;
      operand = &value.child(1);
    }
    const std::optional<ValueRange> amount = ranges_.of(*operand);
    if (!op || !amount) return std::nullopt;
    if (*op == add || *op == subtract || *op == multiply || *op == divide)
      return LoopStep{*op, *amount};
    if (!lang::is_shift(*op) || !ValueRange{1, 30}.holds(*amount)) return std::nullopt;
    return LoopStep{*op == shift_left ? multiply : divide, {1 << amount->low, 1 << amount->high}};
  }

  /// Whether a jump from outside can land in the statement.
  bool is_entered_sideways(const Node& statement) const {
    return lang::contains(statement, [&](const Node& node) {
      if (node.is<lang::CaseLabel>()) {
        const Node* owner = &node;
        while (owner && !owner->is<lang::Switch>()) owner = index_.parent(*owner);
        return !owner || !is_within(*owner, statement);
      }
      return node.is<lang::Label>() && std::ranges::any_of(index_.nodes(), [&](const Node* jump) {
               return lang::referent_of(*jump) == node.id && !is_within(*jump, statement);
             });
    });
  }

  /// From the loop's own first clause, or the statements that lead straight to it.
  std::optional<ValueRange> start_of(const Node& counter, const Node& loop) const {
    std::vector<const Node*> before;
    for (const lang::NodePtr& statement : index_.parent(loop)->children) {
      if (statement.get() == &loop) break;
      before.push_back(statement.get());
    }
    if (loop.is<lang::For>()) before.push_back(&loop.child(0));
    for (; !before.empty(); before.pop_back()) {
      const Node& statement = *before.back();
      if (&statement == &counter)
        return counter.children.empty() ? std::nullopt : ranges_.of(counter.child(0));
      for (const Node* store : ranges_.stores_to(counter)) {
        if (!is_within(*store, statement)) continue;
        const auto* assign = statement.get_if<lang::Assign>();
        const bool sets = assign && !assign->op && store == &statement;
        return sets ? ranges_.of(statement.child(1)) : std::nullopt;
      }
      if (is_entered_sideways(statement)) break;
    }
    return std::nullopt;
  }

  /// Whether the store is the expression, or an operand of its commas.
  static bool is_made_by(const Node& store, const Node& expression) {
    const auto* binary = expression.get_if<lang::Binary>();
    return &store == &expression ||
           (binary && binary->op == BinaryOp::comma &&
            (is_made_by(store, expression.child(0)) || is_made_by(store, expression.child(1))));
  }

  std::optional<std::int64_t> trips_under(LoopTest test, const Node& loop, bool is_at_top) const {
    const Node* store = nullptr;
    for (const Node* other : ranges_.stores_to(*test.counter)) {
      const bool is_start = loop.is<lang::For>() && is_within(*other, loop.child(0));
      if (!is_start && is_within(*other, loop) && std::exchange(store, other)) return std::nullopt;
    }
    if (!store || is_within(*test.counter, loop_body(loop))) return std::nullopt;
    const bool is_last = loop.is<lang::For>() && is_made_by(*store, loop.child(2));
    if (!is_last && store != test.step && std::ranges::count(certain_statements(loop), store) == 0)
      return std::nullopt;
    bool steps_first = !is_last && (!is_at_top || loop.is<lang::DoWhile>());
    if (test.step) {
      const lang::UnaryOp op = test.step->as<lang::Unary>().op;
      steps_first = op == lang::UnaryOp::pre_increment || op == lang::UnaryOp::pre_decrement;
    }
    const auto start = start_of(*test.counter, loop);
    const auto step = step_of(*store);
    return start && step ? most_trips(test, *start, *step, steps_first) : std::nullopt;
  }

  std::optional<std::int64_t> trips_of(const Node& loop) const {
    const Node& condition = loop.child(loop.is<lang::While>() ? 0 : 1);
    // As in `do ... while (0)`.
    if (const auto range = ranges_.of(condition); range && ValueRange{}.holds(*range)) return 1;
    if (is_entered_sideways(loop)) return std::nullopt;
    std::vector<LoopTest> own;
    add_tests(condition, true, own);
    std::optional<std::int64_t> fewest;
    const auto weigh = [&](const std::vector<LoopTest>& tests, bool is_at_top) {
      for (const LoopTest& test : tests)
        if (const auto trips = trips_under(test, loop, is_at_top))
          fewest = std::min(*trips, fewest.value_or(*trips));
    };
    weigh(own, true);
    weigh(exit_tests(loop), false);
    return fewest;
  }

  /// Whether `store` is all that changes a counter declared before `head`, and raises it to the
  /// test's bound. Then it does not matter how the code in between is entered, or how often.
  bool only_rises(const LoopTest& test, const Node* store, const Node& head) const {
    const auto stores = ranges_.stores_to(*test.counter);
    if (stores.size() != 1 || stores[0] != store || test.counter->children.empty() ||
        order_.at(test.counter->id) > order_.at(head.id) || test.op == BinaryOp::not_equal)
      return false;
    const auto start = ranges_.of(test.counter->child(0));
    const auto step = step_of(*store);
    if (!start || !step || step->op != BinaryOp::add) return false;
    const auto trips = most_trips(test, *start, *step, true);
    return trips && *trips <= most_counted_trips;
  }

  bool has_limiter(const Node& loop) const {
    return std::ranges::any_of(
        exit_tests(loop), [&](const LoopTest& test) { return only_rises(test, test.step, loop); });
  }

  /// As in `if (++i < 8) goto again;`, or with the step just before the `if`.
  bool is_counted_jump(const Node& jump) const {
    const Node& branch = *index_.parent(jump);
    const Node& choice = *index_.parent(branch);
    if (!choice.is<lang::If>() || is_entered_sideways(choice)) return false;
    const Node& label = index_.at(lang::referent_of(jump));
    if (is_within(label, choice)) return false;
    const Node* previous = nullptr;
    for (const lang::NodePtr& statement : index_.parent(choice)->children) {
      if (statement.get() == &choice) break;
      previous = statement.get();
    }
    std::vector<LoopTest> tests;
    add_tests(choice.child(0), &branch == &choice.child(1), tests);
    return std::ranges::any_of(tests, [&](const LoopTest& test) {
      return only_rises(test, test.step ? test.step : previous, label);
    });
  }

  const lang::NodeIndex index_;
  const ValueRanges ranges_;
  std::unordered_map<lang::NodeId, std::size_t> order_;  ///< In the source.
  std::vector<const Node*> uncounted_;
};

}  // namespace

std::vector<const lang::Node*> uncounted_loops(const cases::Case& test) {
  std::vector<const lang::Node*> loops;
  if (test.only_builds()) return loops;
  for (const cases::Step& step : test.steps)
    if (const lang::Node* kernel = cases::kernel_of(test, step))
      for (const lang::Node* loop : LoopSurvey(test.program).uncounted_from(*kernel))
        loops.push_back(loop);
  return loops;
}

}  // namespace cldelta::oracle
