#include "generator/repair.h"

#include "generator/data.h"
#include "lang/queries.h"

namespace cldelta::generator {
namespace {

constexpr std::size_t most_enlarged_bytes = 1 << 16;

/// The same operation on unsigned operands, where it wraps.
Term wrapping(Draft& draft, BinaryOp op, const NodePtr& left, const NodePtr& right) {
  const Type type = lang::promoted(right->type);
  const Type wraps = integer_like(type, false);
  return draft.term(left).to(wraps).with(op, draft.term(right).to(wraps)).to(type);
}

bool repair_overflow(Draft& draft, const Node& node) {
  if (!node.type.is_integral() || node.children.empty()) return false;
  const Term first = draft.term(node.children.front());
  const NodePtr& last = node.children.back();
  if (const auto* binary = node.get_if<lang::Binary>()) {
    draft.replace(node, wrapping(draft, binary->op, first, last));
  } else if (is_op(node, UnaryOp::negate)) {
    draft.replace(node, ~first);
  } else if (node.is<lang::BuiltinCall>()) {
    draft.replace(node, first.to(node.type));
  } else if (!lang::is_pure(*first.node)) {
    return false;
  } else if (const auto* assign = node.get_if<lang::Assign>(); assign && assign->op) {
    draft.replace(node, first.set(wrapping(draft, *assign->op, first, last)));
  } else {
    draft.replace(node, first.set(1, BinaryOp::bit_xor));
  }
  return true;
}

/// The specification says nothing of overflow in these.
bool overflows_as_doubt(const Node& node) {
  if (const lang::Builtin* builtin = builtin_of(node))
    return builtin->operation == Operation::mad24 || builtin->operation == Operation::mul24 ||
           builtin->operation == Operation::mad_hi;
  return node.type.is_vector() && (node.is<lang::Binary>() || node.is<lang::Unary>() ||
                                   (node.is<lang::Assign>() && node.as<lang::Assign>().op));
}

bool repair_conversion(Draft& draft, const Node& node) {
  const bool converts = node.is<lang::Cast>() ||
                        (builtin_of(node) && builtin_of(node)->family == lang::Family::convert);
  if (!converts || !node.type.is_integral() || !node.child(0).type.is_floating()) return false;
  const Type type = numeric_type(node.type.scalar, node.child(0).type.lanes);
  const Term saturated = draft.term(draft.build.builtin_call(
      "convert_" + lang::numeric_name(type) + "_sat", type, node.children));
  draft.replace(node, saturated.to(node.type));
  return true;
}

bool repair_division(Draft& draft, const Node& node) {
  const auto* binary = node.get_if<lang::Binary>();
  const auto* assign = node.get_if<lang::Assign>();
  const std::optional<BinaryOp> op = binary ? binary->op : assign ? assign->op : std::nullopt;
  if ((op != BinaryOp::divide && op != BinaryOp::remainder) || !node.child(1).type.is_integral())
    return false;
  const Type& type = node.child(1).type;
  const Term divisor = (draft.term(node.children[1]).to(type) | 2) & -2;
  draft.replace(node, lang::with_children(node, {node.children[0], divisor}));
  return true;
}

/// The variable or the element that an access starts from.
const Node* object_accessed(const Node& access) {
  const Node* object = access.children.empty() ? nullptr : &access.child(0);
  while (object && (object->is<lang::Member>() || object->is<lang::Swizzle>()))
    object = &object->child(0);
  return object;
}

bool repair_bounds(Draft& draft, const Node& node, std::optional<std::uint32_t> argument) {
  const Node* element = node.is<lang::Index>() ? &node : object_accessed(node);
  if (element && element->is<lang::Index>()) {
    const Node& base = lang::strip_implicit(element->child(0));
    const Facts* facts = draft.knowledge.find(lang::referent_of(base));
    const std::uint64_t length = base.type.is_array() ? base.type.length
                                 : facts              ? facts->length
                                                      : 0;
    if (length > 0) {
      draft.replace(element->child(1), draft.term(element->children[1]).to(uint_type()) % length);
      return true;
    }
  }
  auto* buffer =
      argument ? std::get_if<launch::Buffer>(&draft.launch.arguments[*argument]) : nullptr;
  if (!buffer || buffer->bytes.size() > most_enlarged_bytes) return false;
  const launch::Bytes once = buffer->bytes;
  for (int copies = 1; copies < 4; ++copies)
    buffer->bytes.insert(buffer->bytes.end(), once.begin(), once.end());
  return true;
}

bool repair_uninitialized(Draft& draft, const Node& node, std::optional<std::uint32_t> argument) {
  if (auto* buffer =
          argument ? std::get_if<launch::Buffer>(&draft.launch.arguments[*argument]) : nullptr)
    return !std::exchange(buffer->initialized, true);
  const Node* variable = nullptr;
  lang::walk(node, [&](const Node& part) {
    const Node* named =
        part.is<lang::VariableRef>() ? &draft.index.at(lang::referent_of(part)) : nullptr;
    if (named && named->is<lang::Variable>() && named->children.empty() &&
        named->type.space == AddressSpace::private_ && !named->type.is_opaque())
      variable = named;
  });
  if (!variable) return false;
  draft.replace(*variable, lang::with_children(*variable, {draft.build.zero(variable->type)}));
  return true;
}

}  // namespace

bool repair(Draft& draft, const reference::Run& run) {
  if (!run.fault && run.doubts.empty()) return false;
  const Node* node = draft.index.find(run.fault ? run.fault->node : run.doubts.front().node);
  if (!node) return false;
  if (!run.fault)
    return repair_division(draft, *node) || repair_conversion(draft, *node) ||
           (overflows_as_doubt(*node) && repair_overflow(draft, *node));
  switch (run.fault->kind) {
    case reference::FaultKind::signed_overflow: return repair_overflow(draft, *node);
    case reference::FaultKind::conversion_overflow: return repair_conversion(draft, *node);
    case reference::FaultKind::out_of_bounds:
      return repair_bounds(draft, *node, run.fault->argument);
    case reference::FaultKind::uninitialized:
      return repair_uninitialized(draft, *node, run.fault->argument);
    default: return false;
  }
}

std::optional<cases::Case> without_faults(cases::Case test, reference::Settings settings) {
  constexpr unsigned most_cures = 32;
  settings.overlooked.clear();
  settings.allows_harmless = false;
  // No cure draws on these.
  Random random(0);
  const Pool pool{.target = settings.target, .usual = {settings.target}};
  const Palette palette(settings.target, {}, {}, random);
  for (unsigned cures = 0; cures <= most_cures; ++cures) {
    const reference::Run run = reference::run(test, settings);
    if (run.status == reference::Status::ran) return test;
    if (!run.fault || test.steps.size() != 1) break;
    Draft draft(test, {}, pool, pool.usual, palette, random);
    if (!repair(draft, run)) break;
    test = draft.finish();
  }
  return std::nullopt;
}

}  // namespace cldelta::generator
