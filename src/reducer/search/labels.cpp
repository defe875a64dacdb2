#include "reducer/search/labels.h"

#include <algorithm>

#include "reducer/editing/counterparts.h"

namespace cldelta::reducer {

Labels Labeller::follow(const lang::Program& edited, const Labels& known,
                        const lang::Program& parsed) {
  Labels labels(static_cast<std::size_t>(lang::next_free_id(parsed)));
  visit_counterparts(edited, parsed, [&](const lang::Node& node, const lang::Node* old) {
    const auto id = static_cast<std::size_t>(old ? old->id : lang::NodeId::none);
    labels[static_cast<std::size_t>(node.id)] =
        id < known.size() && known[id] ? known[id] : fresh();
  });
  return labels;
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
