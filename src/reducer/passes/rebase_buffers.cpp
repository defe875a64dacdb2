#include <algorithm>
#include <map>

#include "case/arguments.h"
#include "case/data.h"
#include "reducer/editing/refit.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// By its value: the edits that make 0 of a literal that picks an element of the parameter's
/// buffer, as a subscript or else as an offset.
std::map<std::uint64_t, std::vector<Edit>> zeroings(const Subject& subject, const Node& parameter,
                                                    bool of_subscripts) {
  std::map<std::uint64_t, std::vector<Edit>> edits;
  for (const Node* node : subject.syntax.nodes()) {
    if (of_subscripts ? !node->is<lang::Index>() : operator_of(*node) != lang::BinaryOp::add)
      continue;
    const Node& amount = lang::strip_implicit(node->child(1));
    if (amount.is<lang::Literal>() &&
        lang::referent_of(lang::strip_implicit(node->child(0))) == parameter.id)
      edits[amount.as<lang::Literal>().bits].push_back(
          lang::replace(amount, lang::with_form(amount, lang::Literal{0})));
  }
  return edits;
}

}  // namespace

/// Moves what a literal subscript or offset picks to the front of its buffer, with its values.
Moves rebase_buffers(const Subject& subject) {
  Moves moves;
  const auto parameters = subject.kernel_parameters();
  for (std::uint32_t at = 0; at < parameters.size(); ++at) {
    const auto* buffer = cases::buffer_at(subject.test, at);
    if (!buffer) continue;
    const std::uint64_t size = cases::shape_of(subject.test, at).element_size;
    for (const bool is_subscript : {true, false})
      for (auto& [element, edits] : zeroings(subject, *parameters[at], is_subscript)) {
        if (element == 0 || element >= buffer->bytes.size() / size) continue;
        const auto adjust = [=, from = element * size](cases::Case& test) {
          launch::Bytes& bytes = *cases::bytes_at(test, at);
          const std::uint64_t length = is_subscript ? size : bytes.size() - from;
          std::copy(bytes.data() + from, bytes.data() + from + length, bytes.data());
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
