#include "reducer/search/footprint.h"

#include <utility>

namespace cldelta::reducer {
namespace {

std::uint32_t unit_of_node(const Node& node) { return static_cast<std::uint32_t>(node.id); }

}  // namespace

FootprintEstimator::FootprintEstimator(const Subject& subject)
    : syntax_(subject.syntax), kernel_(subject.kernel) {
  const auto ids = static_cast<std::size_t>(lang::next_free_id(subject.test.program));
  targeted_ = kept_ = gone_ = std::vector<std::uint32_t>(ids);
  is_stored_to_.resize(ids);
  for (const Node* node : syntax_.nodes())
    for (const Node* store : syntax_.stores(node->id)) {
      const Node* root = store;
      while (!root->is<lang::VariableRef>()) root = &root->child(0);
      is_stored_to_[unit_of_node(*root)] = true;
    }
}

Footprint FootprintEstimator::footprint_of(const Move& move) {
  ++stamp_;
  lost_reads_.clear();
  for (const Cut& text_cut : move.cuts) {
    for (std::size_t at = text_cut.begin; at < text_cut.end; ++at)
      footprint_.removed.push_back(static_cast<std::uint32_t>(at));
    footprint_.targets.push_back(static_cast<std::uint32_t>(text_cut.begin));
    footprint_.added += !text_cut.text.empty();
  }
  for (const Edit& edit : move.edits) {
    targeted_[static_cast<std::size_t>(edit.target)] = stamp_;
    footprint_.targets.push_back(unit_of_node(lang::strip_implicit(syntax_.at(edit.target))));
  }
  for (const Edit& edit : move.edits)
    for (const NodePtr& node : edit.replacement) keep(*node, edit.target);
  footprint_.added += 2 * move.inputs.size();
  for (const Edit& edit : move.edits) cut(syntax_.at(edit.target));
  footprint_.cut = footprint_.removed.size();

  while (!thinned_.empty()) {
    const NodeId id = thinned_.back();
    thinned_.pop_back();
    const auto reads =
        static_cast<std::int64_t>(syntax_.uses(id).size() - syntax_.stores(id).size());
    if (const Node* declaration = syntax_.find(id); declaration && lost_reads_[id] == reads)
      lose(*declaration);
  }
  return std::exchange(footprint_, {});
}

void FootprintEstimator::keep(const Node& node, NodeId own_target) {
  const std::uint32_t unit = unit_of_node(node);
  const bool is_old = unit < kept_.size();
  if (is_old && targeted_[unit] == stamp_ && node.id != own_target) return;
  if (is_old && kept_[unit] != stamp_) {
    kept_[unit] = stamp_;
  } else if (!is_implicit(node)) {
    ++footprint_.added;
    --lost_reads_[lang::referent_of(node)];
  }
  for (const NodePtr& child : node.children) keep(*child, own_target);
}

void FootprintEstimator::cut(const Node& node) {
  const std::uint32_t unit = unit_of_node(node);
  if (gone_[unit] == stamp_) return;
  if (kept_[unit] != stamp_) {
    gone_[unit] = stamp_;
    if (!is_implicit(node)) footprint_.removed.push_back(unit);
    if (const NodeId named = lang::referent_of(node);
        named != NodeId::none && !is_stored_to_[unit]) {
      ++lost_reads_[named];
      thinned_.push_back(named);
    }
  }
  for (const NodePtr& child : node.children) cut(*child);
}

void FootprintEstimator::lose(const Node& declaration) {
  if (&declaration == kernel_ || gone_[unit_of_node(declaration)] == stamp_) return;
  const auto cut_unless_effectful = [&](const Node& node) {
    if (!syntax_.has_effect(node)) cut(node);
  };
  for (const Node* store : syntax_.stores(declaration.id))
    if (store->children.size() == 1 || !syntax_.has_effect(store->child(1))) cut(*store);
  if (declaration.is<lang::Variable>()) return cut_unless_effectful(declaration);
  cut(declaration);
  if (!declaration.is<lang::Parameter>()) return;
  const std::size_t position = syntax_.position_of(declaration);
  for (const Node* call : syntax_.uses(syntax_.parent(declaration)->id))
    cut_unless_effectful(call->child(position));
}

}  // namespace cldelta::reducer
