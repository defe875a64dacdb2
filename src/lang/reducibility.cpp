#include "lang/reducibility.h"

#include <unordered_map>
#include <utility>
#include <vector>

#include "lang/program.h"

namespace cldelta::lang {
namespace {

class FlowGraph {
 public:
  explicit FlowGraph(const Node& body) { flow(body, add_point()); }

  /// An edge back to a point on the search's path must come from one which that point dominates.
  bool is_reducible() const {
    enum class State : std::uint8_t { unseen, on_path, done };
    std::vector<State> states(successors_.size());
    std::vector<std::pair<Point, std::size_t>> path{{entry, 0}};
    states[entry] = State::on_path;
    while (!path.empty()) {
      const auto [from, next] = path.back();
      if (next == successors_[from].size()) {
        states[from] = State::done;
        path.pop_back();
        continue;
      }
      ++path.back().second;
      const Point to = successors_[from][next];
      if (states[to] == State::on_path && !dominates(to, from)) return false;
      if (states[to] != State::unseen) continue;
      states[to] = State::on_path;
      path.emplace_back(to, 0);
    }
    return true;
  }

 private:
  using Point = std::size_t;
  static constexpr Point entry = 0;

  bool dominates(Point dominator, Point point) const {
    std::vector<bool> seen(predecessors_.size());
    seen[dominator] = true;
    for (std::vector<Point> open{point}; !open.empty();) {
      const Point current = open.back();
      open.pop_back();
      if (seen[current]) continue;
      if (current == entry) return false;
      seen[current] = true;
      open.insert(open.end(), predecessors_[current].begin(), predecessors_[current].end());
    }
    return true;
  }

  Point add_point() {
    successors_.emplace_back();
    predecessors_.emplace_back();
    return successors_.size() - 1;
  }

  Point link(Point from, Point to) {
    successors_[from].push_back(to);
    predecessors_[to].push_back(from);
    return to;
  }

  /// After a jump, control goes on at a point that nothing reaches.
  Point jump(Point from, Point to) {
    link(from, to);
    return add_point();
  }

  Point label_point(NodeId label) {
    const auto [place, is_new] = labels_.try_emplace(label);
    if (is_new) place->second = add_point();
    return place->second;
  }

  Point loop(const Node& node, Point from) {
    const Point head = link(from, add_point());
    const Point outer_break = std::exchange(break_target_, add_point());
    const Point outer_continue = std::exchange(continue_target_, add_point());
    const bool tests_last = node.is<DoWhile>();
    link(flow(tests_last ? node.child(0) : *node.children.back(), head), continue_target_);
    link(continue_target_, head);
    link(tests_last ? continue_target_ : head, break_target_);
    continue_target_ = outer_continue;
    return std::exchange(break_target_, outer_break);
  }

  /// Adds a statement that starts at one point, and returns the point at which it ends.
  Point flow(const Node& node, Point from) {
    switch (node.kind()) {
      case Kind::if_: {
        const Point join = link(flow(node.child(1), from), add_point());
        return link(node.children.size() > 2 ? flow(node.child(2), from) : from, join);
      }
      case Kind::for_:
      case Kind::while_:
      case Kind::do_while: return loop(node, from);
      case Kind::switch_: {
        const Point outer_switch = std::exchange(switch_head_, from);
        const Point outer_break = std::exchange(break_target_, link(from, add_point()));
        link(flow(node.child(1), add_point()), break_target_);
        switch_head_ = outer_switch;
        return std::exchange(break_target_, outer_break);
      }
      case Kind::case_label: return link(switch_head_, link(from, add_point()));
      case Kind::label: return link(from, label_point(node.id));
      case Kind::goto_: return jump(from, label_point(node.as<Goto>().label));
      case Kind::break_: return jump(from, break_target_);
      case Kind::continue_: return jump(from, continue_target_);
      case Kind::return_: return add_point();
      default:
        for (const NodePtr& child : node.children) from = flow(*child, from);
        return from;
    }
  }

  std::vector<std::vector<Point>> successors_;
  std::vector<std::vector<Point>> predecessors_;
  std::unordered_map<NodeId, Point> labels_;
  Point break_target_ = entry;
  Point continue_target_ = entry;
  Point switch_head_ = entry;
};

}  // namespace

bool is_reducible(const Node& function) { return FlowGraph(body_of(function)).is_reducible(); }

}  // namespace cldelta::lang
