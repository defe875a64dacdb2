#include <algorithm>
#include <set>

#include "case/arguments.h"
#include "case/data.h"
#include "reducer/editing/types.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// Keeps `lanes` of every vector of `width` lanes, from `first` on.
struct Narrowing {
  unsigned width;
  unsigned first;
  unsigned lanes;

  bool applies_to(const Type& type) const { return type.is_vector() && type.lanes == width; }
};

/// "convert_int4_sat" for two lanes is "convert_int2_sat"; other builtins follow their arguments.
std::string narrowed_name(std::string name, const Narrowing& narrowing) {
  const std::string width = std::to_string(narrowing.width);
  const std::size_t at = name.find(width);
  const bool has_width = name.starts_with("convert_") || name.starts_with("as_") ||
                         name.starts_with("vload") || name.starts_with("vstore");
  if (!has_width || at == std::string::npos) return name;
  return name.replace(at, width.size(),
                      narrowing.lanes == 1 ? "" : std::to_string(narrowing.lanes));
}

NodePtr narrowed_literal(const Subject& subject, const Node& literal, const Narrowing& narrowing) {
  Nodes lanes;
  for (const NodePtr& part : literal.children)
    for (std::uint8_t lane = 0; lane < part->type.lanes; ++lane)
      lanes.push_back(part->type.is_vector() ? subject.builder.swizzle(part, {lane}) : part);
  const Nodes kept(lanes.begin() + narrowing.first,
                   lanes.begin() + narrowing.first + narrowing.lanes);
  const Type type = lang::numeric_type(literal.type.scalar, narrowing.lanes);
  if (narrowing.lanes == 1) return subject.builder.make(lang::Cast{}, type, kept);
  return lang::make_node(literal.id, literal.form, type, kept);
}

NodePtr narrowed_swizzle(const Node& swizzle, const Narrowing& narrowing) {
  std::vector<std::uint8_t> lanes = swizzle.as<lang::Swizzle>().lanes;
  if (narrowing.applies_to(swizzle.type))
    lanes = {lanes.begin() + narrowing.first, lanes.begin() + narrowing.first + narrowing.lanes};
  if (narrowing.applies_to(swizzle.child(0).type)) {
    if (narrowing.lanes == 1) return swizzle.children[0];
    for (std::uint8_t& lane : lanes) lane = static_cast<std::uint8_t>(lane % narrowing.lanes);
  }
  return lang::with_form(swizzle, lang::Swizzle{std::move(lanes)});
}

/// Arguments keep their first lanes when they are converted, so the wanted ones go there.
void shift_lanes(cases::Case& test, std::uint32_t argument, std::size_t shift) {
  const auto rotate = [&](launch::Bytes& bytes) {
    if (shift < bytes.size())
      std::rotate(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(shift), bytes.end());
  };
  if (auto* buffer = cases::buffer_at(test, argument)) rotate(buffer->bytes);
  if (auto* value = std::get_if<launch::Value>(&test.launch().arguments[argument]))
    rotate(value->bytes);
}

Move narrowed(const Subject& subject, const Narrowing& narrowing) {
  Move move{.part = "vectors", .worth = 2};
  for (const Node* node : subject.syntax.nodes()) {
    const auto* call = node->get_if<lang::BuiltinCall>();
    if (node->is<lang::VectorLiteral>() && narrowing.applies_to(node->type))
      move.edits.push_back(lang::replace(*node, narrowed_literal(subject, *node, narrowing)));
    else if (node->is<lang::Swizzle>() &&
             (narrowing.applies_to(node->type) || narrowing.applies_to(node->child(0).type)))
      move.edits.push_back(lang::replace(*node, narrowed_swizzle(*node, narrowing)));
    else if (call && narrowed_name(call->name, narrowing) != call->name)
      move.edits.push_back(lang::replace(
          *node, lang::with_form(*node, lang::BuiltinCall{narrowed_name(call->name, narrowing)})));
  }
  for (Edit& edit : change_types(subject.syntax, [&](const Type& type) {
         return narrowing.applies_to(type)
                    ? std::optional(lang::numeric_type(type.scalar, narrowing.lanes))
                    : std::nullopt;
       }))
    if (!subject.syntax.at(edit.target).is<lang::VectorLiteral>())
      move.edits.push_back(std::move(edit));

  std::vector<std::pair<std::uint32_t, std::size_t>> shifts;
  for (std::uint32_t at = 0; at < subject.kernel_parameters().size(); ++at) {
    const Type& type = subject.kernel->child(at).type;
    if (const Type& data = type.is_pointer() ? *type.element : type; narrowing.applies_to(data))
      shifts.emplace_back(at, narrowing.first * lang::byte_size(data.scalar));
  }
  move.adjust = [shifts](cases::Case& test) {
    for (const auto& [argument, shift] : shifts) shift_lanes(test, argument, shift);
  };
  return move;
}

}  // namespace

/// Cuts all vectors of one width to one lane, or to either half; and a vector of which only one
/// lane is ever used to that lane.
Moves narrow_vectors(const Subject& subject) {
  Moves moves;
  std::set<unsigned> widths;
  for (const Node* node : subject.syntax.nodes())
    if (node->type.is_vector()) widths.insert(node->type.lanes);
  for (const unsigned width : widths) {
    const auto wrong_lane = static_cast<unsigned>(subject.wrong ? subject.wrong->cell % width : 0);
    const unsigned half = (width + 1) / 2;
    moves.push_back(narrowed(subject, {width, wrong_lane, 1}));
    moves.push_back(narrowed(subject, {width, 0, half}));
    moves.push_back(narrowed(subject, {width, width - half, half}));
  }
  for (const Node* swizzle : subject.syntax.all<lang::Swizzle>()) {
    const Node& vector = lang::strip_implicit(swizzle->child(0));
    const std::vector<std::uint8_t>& lanes = swizzle->as<lang::Swizzle>().lanes;
    if (lanes.size() == 1 && vector.is<lang::VectorLiteral>() && lanes[0] < vector.type.lanes)
      moves.push_back(
          {.edits = {lang::replace(
               *swizzle, narrowed_literal(subject, vector, {vector.type.lanes, lanes[0], 1}))}});
  }
  return moves;
}

}  // namespace cldelta::reducer
