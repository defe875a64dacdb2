#include "reducer/editing/rewrite.h"

#include <fmt/core.h>

#include <algorithm>

#include "case/data.h"

namespace cldelta::reducer {
namespace {

NodePtr with_lines_of(const Node& model, const Node& copy) {
  Nodes children;
  for (std::size_t at = 0; at < copy.children.size(); ++at)
    children.push_back(with_lines_of(model.child(at), copy.child(at)));
  return lang::make_node(copy.id, copy.form, copy.type, std::move(children), model.line);
}

/// A clone that keeps the lines, by which its provenance is found.
NodePtr copy_of(lang::Builder& builder, const Node& node) {
  return with_lines_of(node, *builder.clone(node));
}

void collect_jumps(const Node& node, bool breaks, bool continues, Sites& jumps) {
  if ((breaks && node.is<lang::Break>()) || (continues && node.is<lang::Continue>()))
    jumps.push_back(&node);
  if (lang::is_loop(node)) return;
  for (const NodePtr& child : node.children)
    collect_jumps(*child, breaks && !node.is<lang::Switch>(), continues, jumps);
}

/// Whether an argument can be written wherever its parameter is used.
bool can_stand_in(const Subject& subject, const Node& parameter, const Node& argument) {
  const Syntax& syntax = subject.syntax;
  if (syntax.may_change(parameter.id) || syntax.has_effect(argument)) return false;
  const Node& text = lang::strip_implicit(argument);
  return syntax.uses(parameter.id).size() <= 1 || text.children.empty() ||
         (is_unary(text, lang::UnaryOp::address_of) && text.child(0).children.empty());
}

/// A function's body as it stands in for one call.
class Expansion {
 public:
  Expansion(const Subject& subject, const Node& function, const Node& call)
      : subject_(subject), builder_(subject.builder), result_type_(function.type) {
    const bool is_only_call = subject.syntax.uses(function.id).size() == 1;
    const NodePtr copy = is_only_call ? share(function) : copy_of(builder_, function);
    for (std::size_t at = 0; at < call.children.size(); ++at)
      bind(*copy, copy->child(at), function.child(at), call.child(at));
    Nodes body = substitute(lang::body_of(*copy), replacements_)->children;

    const Node& statement = *subject.syntax.statement_around(call);
    const Node& caller = subject.syntax.declaration_around(call);
    // At the very end of a function without a result, a `return` still means the same.
    if (&statement == &call && function.type.is_void() && caller.type.is_void() &&
        lang::body_of(caller).children.back().get() == &call) {
      statements.insert(statements.end(), body.begin(), body.end());
      return;
    }
    if (!body.empty() && body.back()->is<lang::Return>()) {
      if (!body.back()->children.empty())
        value = with_visible_conversion(subject, body.back()->child(0));
      body.pop_back();
    }
    append(*builder_.block(std::move(body)));
  }

  Nodes statements;
  NodePtr value;  ///< Null if it has none.

 private:
  void bind(const Node& function, const Node& parameter, const Node& original,
            const Node& argument) {
    if (!can_stand_in(subject_, original, argument)) {
      statements.push_back(lang::make_node(parameter.id, lang::Variable{lang::name_of(parameter)},
                                           parameter.type, {share(argument)}));
      return;
    }
    lang::walk(function, [&](const Node& node) {
      if (lang::referent_of(node) == parameter.id)
        replacements_[node.id] = with_visible_conversion(subject_, argument);
    });
  }

  /// Adds the body, in which any `return` that is left becomes a jump past its end.
  void append(const Node& body) {
    NodePtr end;
    NodePtr result;
    std::unordered_map<NodeId, NodePtr> jumps;
    lang::walk(body, [&](const Node& node) {
      if (!node.is<lang::Return>()) return;
      if (!end) end = builder_.make(lang::Label{"end"});
      Nodes leaving = {builder_.make(lang::Goto{end->id})};
      if (!node.children.empty() && !result_type_.is_void()) {
        if (!result) result = builder_.variable("result", lang::unqualified(result_type_));
        leaving.insert(leaving.begin(), assignment(*result, node.children[0]));
      }
      jumps[node.id] = builder_.block(std::move(leaving));
    });
    if (result) statements.push_back(result);
    const NodePtr rewritten = substitute(body, jumps);
    statements.insert(statements.end(), rewritten->children.begin(), rewritten->children.end());
    if (result && value) statements.push_back(assignment(*result, value));
    if (result) value = builder_.reference(*result);
    if (end) statements.push_back(end);
  }

  NodePtr assignment(const Node& variable, NodePtr source) {
    return builder_.make(lang::Assign{}, variable.type,
                         {builder_.reference(variable), std::move(source)});
  }

  const Subject& subject_;
  lang::Builder& builder_;
  Type result_type_;
  std::unordered_map<NodeId, NodePtr> replacements_;
};

}  // namespace

NodePtr with_visible_conversion(const Subject& subject, const Node& expression) {
  const auto* cast = expression.get_if<lang::Cast>();
  if (!cast || !cast->implicit || !expression.type.is_numeric()) return share(expression);
  if (const auto* literal = expression.child(0).get_if<lang::Literal>();
      literal && expression.type.is_scalar() && expression.type.is_integral() &&
      expression.child(0).type.is_integral())
    return subject.builder.literal(lang::promoted(lang::numeric_type(expression.type.scalar)),
                                   lang::canonical(expression.type.scalar, literal->bits));
  return subject.builder.make(lang::Cast{}, lang::unqualified(expression.type),
                              expression.children);
}

Sites jumps_out_of(const Node& statement) {
  Sites jumps;
  for (const NodePtr& child : statement.children)
    collect_jumps(*child, true, lang::is_loop(statement), jumps);
  return jumps;
}

const Node& body_of_loop(const Node& loop) {
  return loop.is<lang::DoWhile>() ? loop.child(0) : *loop.children.back();
}

Nodes unrolled(const Subject& subject, const Node& loop, std::uint64_t rounds) {
  std::unordered_map<NodeId, NodePtr> without_jumps;
  for (const Node* jump : jumps_out_of(loop))
    without_jumps[jump->id] = subject.builder.make(lang::Empty{});
  const NodePtr body = substitute(body_of_loop(loop), without_jumps);
  Nodes statements;
  if (loop.is<lang::For>()) statements.push_back(loop.children[0]);
  for (std::uint64_t round = 0; round < rounds; ++round) {
    if (round > 0 && loop.is<lang::For>()) statements.push_back(loop.children[2]);
    statements.push_back(round == 0 ? body : copy_of(subject.builder, *body));
  }
  return statements;
}

std::optional<Move> inlined(const Subject& subject, const Node& function) {
  const Syntax& syntax = subject.syntax;
  const Sites& calls = syntax.uses(function.id);
  if (calls.empty() || &function == subject.kernel || lang::body_of(function).is<lang::Empty>())
    return std::nullopt;
  Move move{.edits = {lang::remove(function)}};
  std::vector<std::pair<const Node*, Nodes>> prologues;
  for (const Node* call : calls) {
    const Node* statement = syntax.statement_around(*call);
    if (!statement || syntax.is_within(*call, function)) return std::nullopt;
    Expansion expansion(subject, function, *call);
    if (statement == call) {
      if (expansion.value) expansion.statements.push_back(expansion.value);
      move.edits.push_back({call->id, std::move(expansion.statements)});
      continue;
    }
    move.edits.push_back(
        lang::replace(*call, expansion.value ? expansion.value : subject.builder.int_literal(0)));
    if (expansion.statements.empty()) continue;
    if (prologues.empty() || prologues.back().first != statement)
      prologues.push_back({statement, {}});
    // A call among another's arguments comes later in the source, and runs earlier.
    Nodes& prologue = prologues.back().second;
    prologue.insert(prologue.begin(), expansion.statements.begin(), expansion.statements.end());
  }
  for (auto& [statement, prologue] : prologues) {
    const auto own =
        std::find_if(move.edits.begin(), move.edits.end(),
                     [id = statement->id](const Edit& edit) { return edit.target == id; });
    if (own == move.edits.end())
      move.edits.push_back(lang::insert_before(*statement, std::move(prologue)));
    else
      own->replacement.insert(own->replacement.begin(), prologue.begin(), prologue.end());
  }
  return move;
}

std::pair<Input, NodePtr> new_input(const Subject& subject, const Type& type,
                                    const reference::Bits& bits) {
  const lang::Scalar scalar =
      type.scalar == lang::Scalar::boolean ? lang::Scalar::i32 : type.scalar;
  const unsigned lane_size = lang::byte_size(scalar);
  launch::Bytes bytes((type.lanes == 3 ? 4 : type.lanes) * lane_size);
  for (unsigned lane = 0; lane < type.lanes; ++lane)
    cases::write_scalar(bytes, {lane * lane_size, scalar}, bits.at(lane));

  std::string name;
  do name = fmt::format("input{}", static_cast<std::uint32_t>(subject.builder.fresh_id()));
  while (subject.test.source->find(name) != std::string::npos);
  const NodePtr parameter = subject.builder.parameter(name, lang::numeric_type(scalar, type.lanes));
  return {{parameter, launch::Value{std::move(bytes)}}, subject.builder.reference(*parameter)};
}

Input new_buffer(const Subject& subject, const Type& element) {
  const Input value = new_input(subject, element, reference::Bits(element.lanes)).first;
  return {subject.builder.parameter(value.parameter->as<lang::Parameter>().name,
                                    lang::pointer_to(element)),
          launch::Buffer{std::get<launch::Value>(value.argument).bytes}};
}

NodePtr first_element(const Subject& subject, const Node& parameter) {
  return subject.builder.unary(lang::UnaryOp::dereference, subject.builder.reference(parameter));
}

}  // namespace cldelta::reducer
