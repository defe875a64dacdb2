#include <fmt/core.h>

#include <set>

#include "reducer/editing/half.h"
#include "reducer/editing/qualifiers.h"
#include "reducer/editing/rewrite.h"
#include "reducer/editing/types.h"
#include "reducer/triggers/remedy.h"

namespace cldelta::reducer {

Remedies qualifier_remedies(const Subject& subject) {
  Remedies remedies;
  for (const Qualifier& qualifier : all_qualifiers)
    if (std::vector<Edit> edits = without_qualifier(subject.syntax, qualifier); !edits.empty())
      remedies.push_back({std::string(qualifier.name),
                          fmt::format("without `{}`", qualifier.name),
                          {.edits = std::move(edits)}});
  return remedies;
}

Remedies attribute_remedies(const Subject& subject) {
  Remedies remedies;
  for (const Node* node : subject.syntax.nodes()) {
    for (const lang::Attribute& attribute : lang::attributes_of(*node))
      remedies.push_back(
          {attribute.name,
           fmt::format("without the attribute `{}`", attribute.name),
           {.edits = {lang::replace(*node, without_attribute(*node, attribute.name))}}});
    if (const auto* pragma = node->get_if<lang::Pragma>();
        pragma && !is_required(subject.test.program, *pragma))
      remedies.push_back({pragma->text,
                          fmt::format("without `#pragma {}`", pragma->text),
                          {.edits = {lang::remove(*node)}}});
  }
  return remedies;
}

Remedies by_value_remedies(const Subject& subject) {
  Remedies remedies;
  for (const NodePtr& parameter : subject.kernel_parameters()) {
    if (!parameter->type.is_record()) continue;
    const NodePtr pointer = lang::with_type(
        *parameter, lang::pointer_to(lang::in_space(parameter->type, lang::AddressSpace::global)));
    Move move{.edits = {lang::replace(*parameter, pointer)}};
    for (const Node* use : subject.syntax.uses(parameter->id))
      move.edits.push_back(lang::replace(*use, first_element(subject, *pointer)));
    remedies.push_back(
        {"", "when the struct is passed in a buffer, not by value", std::move(move)});
  }
  for (const Node* parameter : subject.syntax.all<lang::Parameter>()) {
    const Nodes& statements = lang::body_of(*subject.syntax.parent(*parameter)).children;
    if (!parameter->type.is_record() || statements.empty() ||
        !subject.syntax.may_change(parameter->id))
      continue;
    const NodePtr copy =
        subject.builder.variable("copy", parameter->type, subject.builder.reference(*parameter));
    Move move{.edits = {lang::insert_before(*statements.front(), {copy})}};
    for (const Node* use : subject.syntax.uses(parameter->id))
      move.edits.push_back(lang::replace(*use, subject.builder.reference(*copy)));
    remedies.push_back(
        {"copy", "when the function changes a copy of its struct parameter", std::move(move)});
  }
  return remedies;
}

Remedies function_remedies(const Subject& subject) {
  Remedies remedies;
  for (const Node* function : subject.syntax.all<lang::Function>())
    if (std::optional<Move> move = inlined(subject, *function))
      remedies.push_back({"", "when the call is inlined by hand", std::move(*move)});
  return remedies;
}

Remedies type_remedies(const Subject& subject) {
  std::set<lang::Scalar> scalars;
  for (const Node* node : subject.syntax.nodes())
    for (const Type* type = spelled_type(*node); type; type = type->element.get())
      if (type->is_numeric() && type->scalar != lang::Scalar::boolean) scalars.insert(type->scalar);
  Remedies remedies;
  for (const lang::Scalar from : scalars) {
    const bool is_word = lang::byte_size(from) == 4;
    if (from == lang::Scalar::f32 || from == lang::Scalar::i32) continue;
    const lang::Scalar to = lang::is_float(from)
                                ? lang::Scalar::f32
                                : lang::integer_scalar(is_word ? 8 : 4, lang::is_signed(from));
    remedies.push_back(
        {std::string(lang::name_of(from)),
         fmt::format("with `{}` in place of `{}`", lang::name_of(to), lang::name_of(from)),
         from == lang::Scalar::f16
             ? *with_float_for_half(subject)
             : Move{.edits = change_types(subject.syntax, swapping_scalar(from, to))}});
  }
  return remedies;
}

}  // namespace cldelta::reducer
