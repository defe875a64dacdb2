// Tweaks that put a call around an expression.
#include <fmt/core.h>

#include <algorithm>

#include "reducer/workarounds/tweak.h"

namespace cldelta::reducer {
namespace {

/// The values that a node computes with, or decides by.
Sites operands_to_hide(const Node& node) {
  Sites operands;
  const auto* binary = node.get_if<lang::Binary>();
  const bool computes = (binary && binary->op != lang::BinaryOp::comma) || node.is<lang::Unary>() ||
                        node.is<lang::Conditional>() || node.is<lang::Cast>();
  const bool takes = node.is<lang::Assign>() || node.is<lang::Variable>() ||
                     node.is<lang::Return>() || node.is<lang::Index>() || node.is<lang::If>() ||
                     node.is<lang::Switch>();
  for (const NodePtr& child : node.children) {
    const Node& text = lang::strip_implicit(*child);
    const bool is_condition =
        lang::is_loop(node) && child == node.children[!node.is<lang::While>()];
    // `-1` is one number to a reader.
    if ((computes || takes || is_condition) && lang::is_expression(text) &&
        !lang::is_lvalue(*child) && text.type.is_numeric() && !text.is<lang::InitList>() &&
        !lang::is_constant(node))
      operands.push_back(&text);
  }
  return operands;
}

}  // namespace

Tweaks hide_operands(const LocatedSource& source) {
  Tweak tweak{"pass a value through a volatile temporary"};
  for (const Node* node : source.syntax.nodes()) {
    if (!source.survives(*node) || !source.syntax.statement_around(*node)) continue;
    for (const Node* operand : operands_to_hide(*node)) {
      const std::optional<LocatedSource::Extent> extent = source.extent_of(*operand);
      if (!extent) continue;
      const std::string type = lang::numeric_name(operand->type);
      const std::string name = source.unused_name("opaque_" + type);
      tweak.sites.push_back(
          {{source.before(extent->first, name + '('), source.after(extent->last, ")")},
           {{fmt::format(
                 "{0} {1}({0} value) {{\n  volatile {0} hidden = value;\n  return hidden;\n}}",
                 type, name),
             node}},
           {*extent}});
    }
  }
  // Of two calls that open at one token, the outer must come first.
  std::ranges::stable_sort(tweak.sites, {}, [](const TweakSite& site) {
    return std::pair(site.expressions[0].first, ~site.expressions[0].last);
  });
  return {std::move(tweak)};
}

Tweaks scalarize_operations(const LocatedSource& source) {
  Tweaks tweaks;
  for (const Node* node : source.syntax.all<lang::Binary>()) {
    const lang::BinaryOp op = node->as<lang::Binary>().op;
    // A narrow lane is shifted by its own width, and an overflow in one wraps; not so its scalar.
    if (!source.survives(*node) || !node->type.is_vector() || op > lang::BinaryOp::bit_xor ||
        lang::is_shift(op) ||
        (op == lang::BinaryOp::multiply && node->type.scalar == lang::Scalar::u16))
      continue;
    const auto left = source.extent_of(node->child(0)), right = source.extent_of(node->child(1));
    const auto whole = source.extent_of(*node);
    if (!left || !right || !whole) continue;

    const std::string type = lang::numeric_name(node->type);
    const std::string_view sign = lang::spelling(op);
    const std::string name = source.unused_name(fmt::format("lanewise_{}", type));
    const std::string lanes = by_lanes(node->type, [&](const std::string& lane) {
      return fmt::format("a{0} {1} b{0}", lane, sign);
    });
    const std::string description = fmt::format("compute `{}` lane by lane", sign);
    auto tweak = std::ranges::find(tweaks, description, &Tweak::description);
    if (tweak == tweaks.end()) tweak = tweaks.insert(tweak, {description});
    tweak->sites.push_back(
        {{source.before(whole->first, name + '('), source.instead_of(*source.place_of(*node), ","),
          source.after(whole->last, ")")},
         {{fmt::format("{0} {1}({0} a, {0} b) {{\n  return {2};\n}}", type, name, lanes), node}},
         {*left, *right, *whole}});
  }
  return tweaks;
}

}  // namespace cldelta::reducer
