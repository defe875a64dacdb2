#include "reducer/editing/half.h"

#include <fmt/core.h>

#include "case/data.h"
#include "lang/builtin_calls.h"
#include "reducer/editing/types.h"

namespace cldelta::reducer {
namespace {

using lang::Operation;
using lang::Scalar;

/// The call for floats; null if its name does not mention half.
NodePtr call_for_floats(const Subject& subject, const Node& call, const lang::Builtin& builtin) {
  const auto renamed = [&](std::string name) {
    return lang::with_form(call, lang::BuiltinCall{std::move(name)});
  };
  const auto element = [&] {
    const std::size_t pointer = call.children.size() - 1;
    return subject.builder.make(lang::Index{}, lang::numeric_type(Scalar::f32),
                                {call.children[pointer], call.children[pointer - 1]});
  };
  const unsigned lanes = builtin.lanes;
  switch (builtin.operation) {
    case Operation::vload_half:
    case Operation::vloada_half:
      return lanes == 1 ? element() : renamed(fmt::format("vload{}", lanes));
    case Operation::vstore_half:
    case Operation::vstorea_half:
      if (lanes > 1) return renamed(fmt::format("vstore{}", lanes));
      return lang::make_node(call.id, lang::Assign{}, call.child(0).type,
                             {element(), call.children[0]});
    case Operation::convert:
      if (builtin.scalar != Scalar::f16) return nullptr;
      return renamed(std::string(builtin.name).replace(builtin.name.find("half"), 4, "float"));
    case Operation::read_image:
    case Operation::write_image:
      if (builtin.scalar != Scalar::f16) return nullptr;
      return renamed(std::string(lang::name_of(builtin.operation)) + 'f');
    default: return nullptr;
  }
}

}  // namespace

std::optional<Move> with_float_for_half(const Subject& subject) {
  Move move{.edits = change_types(subject.syntax, swapping_scalar(Scalar::f16, Scalar::f32)),
            .worth = 1};
  for (const Node* node : subject.syntax.nodes()) {
    if (const lang::Builtin* builtin = lang::builtin_of(*node))
      if (NodePtr call = call_for_floats(subject, *node, *builtin))
        move.edits.push_back(lang::replace(*node, std::move(call)));
    if (const auto* literal = node->get_if<lang::Literal>();
        literal && node->type.scalar == Scalar::f16)
      move.edits.push_back(lang::replace(
          *node, subject.builder.number(lang::numeric_type(Scalar::f32),
                                        cases::float_value(Scalar::f16, literal->bits))));
  }
  if (move.edits.empty()) return std::nullopt;
  for (const Node* pragma : subject.syntax.all<lang::Pragma>())
    if (pragma->as<lang::Pragma>().text.find("cl_khr_fp16") != std::string::npos)
      move.edits.push_back(lang::remove(*pragma));
  return move;
}

}  // namespace cldelta::reducer
