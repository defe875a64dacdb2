#include "reducer/search/labels.h"

#include <algorithm>

#include "reducer/editing/syntax.h"

namespace cldelta::reducer {
namespace {

bool is_same_declaration(const Node& a, const Node& b) {
  if (a.kind() != b.kind()) return false;
  if (const auto* pragma = a.get_if<lang::Pragma>())
    return pragma->text == b.as<lang::Pragma>().text;
  return !lang::is_named(a) || lang::name_of(a) == lang::name_of(b);
}

}  // namespace

Labels Labeller::follow(const lang::Program& edited, const Labels& known,
                        const lang::Program& parsed) {
  Labels labels(static_cast<std::size_t>(lang::next_free_id(parsed)));
  // The printer may put declarations in another order.
  Nodes unmatched = edited.declarations;
  for (const NodePtr& declaration : parsed.declarations) {
    const auto match = std::find_if(unmatched.begin(), unmatched.end(), [&](const NodePtr& old) {
      return is_same_declaration(*old, *declaration);
    });
    align(match == unmatched.end() ? nullptr : match->get(), known, *declaration, labels);
    if (match != unmatched.end()) unmatched.erase(match);
  }
  return labels;
}

void Labeller::align(const Node* edited, const Labels& known, const Node& parsed, Labels& labels) {
  const Node& node = lang::strip_implicit(parsed);
  if (edited) edited = &lang::strip_implicit(*edited);
  const auto id = static_cast<std::size_t>(edited ? edited->id : NodeId::none);
  labels[static_cast<std::size_t>(node.id)] = id < known.size() && known[id] ? known[id] : fresh();

  const std::size_t available = edited ? edited->children.size() : 0;
  std::size_t next = 0;
  for (const NodePtr& child : node.children) {
    std::size_t match = next;
    if (available != node.children.size())
      while (match < available && lang::strip_implicit(edited->child(match)).kind() !=
                                      lang::strip_implicit(*child).kind())
        ++match;
    align(match < available ? &edited->child(match) : nullptr, known, *child, labels);
    if (match < available) next = match + 1;
  }
}

Labels Labeller::follow(std::span<const Cut> cuts, const Labels& known, std::size_t count) {
  Labels labels = known;
  for (const Cut& cut : cuts) {
    std::fill(labels.data() + cut.begin, labels.data() + cut.end, 0);
    if (!cut.text.empty()) labels[cut.begin] = fresh();
  }
  std::erase(labels, 0);
  // A cut through a string or a comment can make the rest split differently.
  if (labels.size() > count) labels.resize(count);
  while (labels.size() < count) labels.push_back(fresh());
  return labels;
}

}  // namespace cldelta::reducer
