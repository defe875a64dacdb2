#include <algorithm>
#include <map>

#include "case/data.h"
#include "reducer/pass.h"
#include "reducer/refit.h"

namespace cldelta::reducer {

/// Moves an element that a literal subscript picks to the front of its buffer, with its value.
Moves rebase_buffers(const Subject& subject) {
  Moves moves;
  const auto parameters = subject.kernel_parameters();
  for (std::uint32_t at = 0; at < parameters.size(); ++at) {
    const auto* buffer = std::get_if<launch::Buffer>(&subject.test.launch.arguments[at]);
    if (!buffer) continue;
    std::map<std::uint64_t, std::vector<Edit>> edits_by_element;
    for (const Node* index : subject.syntax.all<lang::Index>()) {
      const Node& subscript = lang::strip_implicit(index->child(1));
      if (subscript.is<lang::Literal>() &&
          lang::referent_of(lang::strip_implicit(index->child(0))) == parameters[at]->id)
        edits_by_element[subscript.as<lang::Literal>().bits].push_back(
            lang::replace(subscript, lang::with_form(subscript, lang::Literal{0})));
    }
    const std::uint64_t size = cases::shape_of(subject.test, at).element_size;
    for (auto& [element, edits] : edits_by_element) {
      if (element == 0 || element >= buffer->bytes.size() / size) continue;
      const auto adjust = [at, size, from = element * size](cases::Case& test) {
        launch::Bytes& bytes = data_of(test, at);
        std::copy_n(bytes.data() + from, size, bytes.data());
      };
      moves.push_back({.edits = std::move(edits),
                       .adjust = adjust,
                       .part = "argument " + lang::name_of(*parameters[at]),
                       .worth = 1});
    }
  }
  return moves;
}

}  // namespace cldelta::reducer
