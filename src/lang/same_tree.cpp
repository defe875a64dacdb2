#include "lang/same_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "lang/printer.h"
#include "lang/queries.h"

namespace cldelta::lang {
namespace {

bool is_zero_initializer(const Node& written) {
  const Node& node = strip_implicit(written);
  if (const auto* literal = node.get_if<Literal>()) return literal->bits == 0;
  if (!node.is<ZeroInit>() && !node.is<InitList>() && !(node.is<Cast>() && node.type.is_vector()))
    return false;
  return std::all_of(node.children.begin(), node.children.end(),
                     [](const NodePtr& child) { return is_zero_initializer(*child); });
}

/// Without null statements, and without the zeros that end an initializer.
std::vector<const Node*> significant_children(const Node& node) {
  std::vector<const Node*> children;
  for (const NodePtr& child : node.children)
    if (!node.is<Block>() || !child->is<Empty>()) children.push_back(child.get());
  while (node.is<InitList>() && !children.empty() && is_zero_initializer(*children.back()))
    children.pop_back();
  return children;
}

bool same_attributes(const Attributes& a, const Attributes& b) {
  return std::is_permutation(a.begin(), a.end(), b.begin(), b.end(),
                             [](const Attribute& left, const Attribute& right) {
                               return left.name == right.name &&
                                      left.arguments == right.arguments && left.text == right.text;
                             });
}

class TreeComparison {
 public:
  bool same_nodes(const Node& written_a, const Node& written_b) {
    const Node& a = strip_implicit(written_a);
    const Node& b = strip_implicit(written_b);
    if (a.is<ZeroInit>() || b.is<ZeroInit>()) {
      if (is_zero_initializer(a) && is_zero_initializer(b)) return true;
    } else if (a.kind() == b.kind() && same_forms(a, b) && same_types(a.type, b.type)) {
      const std::vector<const Node*> left = significant_children(a);
      const std::vector<const Node*> right = significant_children(b);
      if (left.size() == right.size())
        return std::equal(left.begin(), left.end(), right.begin(),
                          [&](const Node* x, const Node* y) { return same_nodes(*x, *y); });
    }
    culprits = {&a, &b};
    return false;
  }

  std::pair<const Node*, const Node*> culprits;

 private:
  /// Pairs two ids at first sight, and holds them to it.
  bool correspond(NodeId a, NodeId b) {
    return forward_.try_emplace(a, b).first->second == b &&
           backward_.try_emplace(b, a).first->second == a;
  }

  bool same_types(const Type& a, const Type& b) {
    if (a.kind != b.kind || a.space != b.space || a.is_const != b.is_const ||
        a.is_volatile != b.is_volatile)
      return false;
    if (a.is_record()) return correspond(a.record, b.record);
    return a.element ? a.length == b.length && same_types(*a.element, *b.element) : same_type(a, b);
  }

  bool same_forms(const Node& a, const Node& b) {
    if (is_named(a) && (!correspond(a.id, b.id) || a.type.is_restrict != b.type.is_restrict))
      return false;
    if (referent_of(a) != NodeId::none) return correspond(referent_of(a), referent_of(b));
    if (!same_attributes(attributes_of(a), attributes_of(b))) return false;
    const auto same = [&]<class F, class T>(T F::*member) {
      return a.as<F>().*member == b.as<F>().*member;
    };
    switch (a.kind()) {
      case Kind::literal: return same(&Literal::bits);
      case Kind::string_literal: return same(&StringLiteral::text);
      case Kind::unary: return same(&Unary::op);
      case Kind::binary: return same(&Binary::op);
      case Kind::assign: return same(&Assign::op);
      case Kind::swizzle: return same(&Swizzle::lanes);
      case Kind::init_list:
        return is_zero_initializer(a) ||
               correspond(a.as<InitList>().union_field, b.as<InitList>().union_field);
      case Kind::builtin_call: return same(&BuiltinCall::name);
      case Kind::type_query:
        return same(&TypeQuery::what) &&
               same_types(a.as<TypeQuery>().operand, b.as<TypeQuery>().operand);
      case Kind::unsupported: return same(&Unsupported::what);
      case Kind::case_label: return same(&CaseLabel::value);
      case Kind::variable: return same(&Variable::storage);
      case Kind::parameter: return same(&Parameter::array_length);
      case Kind::function:
        return same(&Function::is_kernel) && same(&Function::is_inline) && same(&Function::storage);
      case Kind::record: return same(&Record::is_union);
      case Kind::enumerator: return same(&Enumerator::bits);
      case Kind::pragma: return same(&Pragma::text);
      default: return true;
    }
  }

  std::unordered_map<NodeId, NodeId> forward_;
  std::unordered_map<NodeId, NodeId> backward_;
};

std::string describe_node(const Program& program, const Node& node) {
  constexpr std::size_t longest = 200;
  return fmt::format("`{}` of type {} (line {})", print(program, node).substr(0, longest),
                     print(program, node.type), node.line);
}

}  // namespace

std::optional<std::string> tree_difference(const Program& a, const Program& b) {
  TreeComparison comparison;
  for (std::size_t i = 0; i < std::min(a.declarations.size(), b.declarations.size()); ++i)
    if (!comparison.same_nodes(*a.declarations[i], *b.declarations[i]))
      return describe_node(a, *comparison.culprits.first) + " against " +
             describe_node(b, *comparison.culprits.second);
  if (a.declarations.size() == b.declarations.size()) return std::nullopt;
  return fmt::format("{} declarations against {}", a.declarations.size(), b.declarations.size());
}

}  // namespace cldelta::lang
