#include "lang/printer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "lang/printed_names.h"
#include "lang/printing.h"

namespace cldelta::lang {
namespace {

/// With a space before each.
std::string attributes_text(const Node& node) {
  std::string text;
  for (const Attribute& attribute : attributes_of(node)) {
    std::string arguments = attribute.text;
    for (const std::uint64_t argument : attribute.arguments)
      arguments += fmt::format("{}{}", arguments.empty() ? "" : ", ", argument);
    text += fmt::format(" __attribute__(({}{}))", attribute.name,
                        arguments.empty() ? "" : '(' + arguments + ')');
  }
  return text;
}

std::string storage_text(Storage storage) {
  return storage == Storage::static_ ? "static " : storage == Storage::extern_ ? "extern " : "";
}

bool is_place(const Node& node) { return node.is<Label>() || node.is<CaseLabel>(); }

/// The statement of a block that can do without its braces, or null.
const Node* lone_statement(const Node& block) {
  if (!block.is<Block>()) return &block;
  if (block.children.size() != 1) return nullptr;
  const Node& only = block.child(0);
  const bool is_pragma = only.is<Pragma>() || (is_loop(only) && !attributes_of(only).empty());
  return is_pragma || is_place(only) || only.is<Variable>() || only.is<Block>() || only.is<Empty>()
             ? nullptr
             : &only;
}

/// Whether an `else` after this body, printed without braces, could be taken for an inner `if`'s.
bool ends_with_if(const Node& body) {
  const Node* only = lone_statement(body);
  if (!only) return false;
  return only->is<If>() ||
         ((only->is<For>() || only->is<While>()) && ends_with_if(*only->children.back()));
}

bool has_generic_target(const Type& type) {
  return type.space == AddressSpace::generic || (type.element && has_generic_target(*type.element));
}

bool can_join(const Node& tagged, const Node& next) {
  if (!next.is<Typedef>() || !attributes_of(next).empty()) return false;
  const Type& named = next.type;
  if (named.is_const || named.is_volatile || named.space != AddressSpace::private_) return false;
  if (tagged.is<Record>()) return named.is_record() && named.record == tagged.id;
  return tagged.is<Enum>() && !tagged.children.empty() && named.alias == tagged.id &&
         same_type(named, tagged.type);
}

}  // namespace

Printing::Printing(const Program& program, std::unordered_map<NodeId, std::string> names)
    : program_(program), names_(std::move(names)) {
  walk(program, [&](const Node& node) {
    if (is_named(node)) named_nodes_.emplace(node.id, &node);
    has_generic_pointers_ = has_generic_pointers_ || has_generic_target(node.type);
  });
}

const Node* Printing::find(NodeId id) const {
  const auto found = named_nodes_.find(id);
  return found == named_nodes_.end() ? nullptr : found->second;
}

std::string Printing::name(NodeId id) const {
  if (const auto chosen = names_.find(id); chosen != names_.end()) return chosen->second;
  const Node* node = find(id);
  return node ? name_of(*node) : "undeclared";
}

void Printing::new_line(int outdent) {
  text_ += '\n';
  text_.append(2 * std::max(indent_ - outdent, 0), ' ');
}

void Printing::block(const Node& node) {
  text_ += '{';
  ++indent_;
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    const Node& child = node.child(i);
    new_line(is_place(child));
    statement(child);
    // C wants a statement after a label, and a declaration is none.
    if (is_place(child) && (i + 1 == node.children.size() || node.child(i + 1).is<Variable>()))
      text_ += ';';
  }
  --indent_;
  if (!node.children.empty()) new_line();
  text_ += '}';
}

bool Printing::body(const Node& node, bool needs_braces) {
  const Node* only = lone_statement(node);
  if (!only || (needs_braces && only != &node)) {
    text_ += ' ';
    block(node);
    return true;
  }
  ++indent_;
  new_line();
  statement(*only);
  --indent_;
  return false;
}

void Printing::condition(const Node& node) { expression(node, Precedence::conditional); }

void Printing::if_statement(const Node& node) {
  text_ += "if (";
  condition(node.child(0));
  text_ += ')';
  const bool had_braces = body(node.child(1), ends_with_if(node.child(1)));
  if (node.children.size() < 3) return;
  had_braces ? text_.push_back(' ') : new_line();
  text_ += "else";
  if (const Node* only = lone_statement(node.child(2)); only && only->is<If>()) {
    text_ += ' ';
    if_statement(*only);
  } else {
    body(node.child(2));
  }
}

void Printing::loop(const Node& node) {
  // The attribute is new in OpenCL C 2.0; any compiler accepts the pragma.
  if (const Attribute* hint = find_attribute(node, "opencl_unroll_hint")) {
    text_ += "#pragma unroll";
    if (!hint->arguments.empty()) text_ += fmt::format(" {}", hint->arguments.front());
    new_line();
  }
  if (node.is<DoWhile>()) {
    text_ += "do";
    body(node.child(0), true);
    text_ += " while (";
    condition(node.child(1));
    text_ += ");";
    return;
  }
  if (node.is<While>()) {
    text_ += "while (";
    condition(node.child(0));
  } else {
    text_ += "for (";
    statement(node.child(0));
    if (!node.child(1).is<Empty>()) text_ += ' ';
    condition(node.child(1));
    text_ += node.child(2).is<Empty>() ? ";" : "; ";
    expression(node.child(2));
  }
  text_ += ')';
  body(*node.children.back());
}

void Printing::variable(const Node& declaration) {
  text_ += storage_text(declaration.as<Variable>().storage) +
           declarator(declaration.type, name(declaration.id)) + attributes_text(declaration);
  if (declaration.children.empty()) return;
  text_ += " = ";
  expression(declaration.child(0), Precedence::assignment);
}

void Printing::statement(const Node& node) {
  switch (node.kind()) {
    case Kind::block: return block(node);
    case Kind::if_: return if_statement(node);
    case Kind::for_:
    case Kind::while_:
    case Kind::do_while: return loop(node);
    case Kind::switch_: {
      text_ += "switch (";
      expression(node.child(0));
      text_ += ") ";
      const Scalar outer = std::exchange(switched_on_, promoted(node.child(0).type).scalar);
      block(node.child(1));
      switched_on_ = outer;
      return;
    }
    case Kind::case_label: {
      const auto& value = node.as<CaseLabel>().value;
      text_ += value ? "case " + literal_text(switched_on_, *value) + ':' : "default:";
      return;
    }
    case Kind::label: text_ += name(node.id) + ':'; return;
    case Kind::pragma: text_ += "#pragma " + node.as<Pragma>().text; return;
    case Kind::goto_: text_ += "goto " + name(node.as<Goto>().label); break;
    case Kind::break_: text_ += "break"; break;
    case Kind::continue_: text_ += "continue"; break;
    case Kind::return_:
      text_ += node.children.empty() ? "return" : "return ";
      if (!node.children.empty()) expression(node.child(0));
      break;
    case Kind::variable: variable(node); break;
    case Kind::parameter:
    case Kind::field: text_ += declarator(node.type, name(node.id)) + attributes_text(node); break;
    default: expression(node);
  }
  text_ += ';';
}

std::string Printing::signature(const Node& function) {
  std::string parameters;
  for (const NodePtr& parameter : parameters_of(function)) {
    if (!parameters.empty()) parameters += ", ";
    const Type& type = parameter->type;
    const auto& length = parameter->as<Parameter>().array_length;
    if (length && type.is_pointer()) {
      std::string bound = qualifiers(type, {}, false) + (*length ? std::to_string(*length) : "");
      parameters += declarator(*type.element, fmt::format("{}[{}]", name(parameter->id), bound));
    } else {
      parameters += declarator(type, name(parameter->id));
    }
    parameters += attributes_text(*parameter);
  }
  const auto& form = function.as<Function>();
  const std::string attributes = attributes_text(function);
  return fmt::format(
      "{}{}{}{}{}", attributes.empty() ? "" : attributes.substr(1) + '\n',
      storage_text(form.storage), form.is_inline ? "inline " : "", form.is_kernel ? "kernel " : "",
      declarator(function.type, fmt::format("{}({})", name(function.id),
                                            parameters.empty() ? "void" : parameters)));
}

void Printing::record(const Node& declaration, const Node* joined_typedef) {
  std::string fields;
  for (const NodePtr& field : declaration.children)
    fields +=
        fmt::format("\n  {}{};", declarator(field->type, name(field->id)), attributes_text(*field));
  const bool was_named_earlier = !declared_.insert(declaration.id).second;
  const bool has_tag = !joined_typedef || was_named_earlier || !name_of(declaration).empty();
  if (!has_tag) typedef_of_untagged_[declaration.id] = joined_typedef->id;
  text_ +=
      fmt::format("{}{}{} {{{}\n}}", declaration.as<Record>().is_union ? "union" : "struct",
                  attributes_text(declaration), has_tag ? ' ' + name(declaration.id) : "", fields);
}

void Printing::enumeration(const Node& declaration) {
  const bool has_tag = !name_of(declaration).empty();
  if (has_tag) declared_.insert(declaration.id);
  text_ += has_tag ? "enum " + name(declaration.id) + " {" : "enum {";
  std::uint64_t next = 0;
  for (const NodePtr& enumerator : declaration.children) {
    const std::uint64_t bits = enumerator->as<Enumerator>().bits;
    text_ += (enumerator == declaration.children.front() ? "\n  " : ",\n  ") + name(enumerator->id);
    if (bits != next) text_ += " = " + literal_text(enumerator->type.scalar, bits);
    next = bits + 1;
  }
  text_ += "\n}";
}

void Printing::file_scope(const Node& declaration, const Node* joined_typedef) {
  in_function_ = declaration.is<Function>();
  if (in_function_) {
    declared_.insert(declaration.id);
    text_ += signature(declaration);
    if (body_of(declaration).is<Empty>()) return text_.push_back(';');
    text_ += ' ';
    block(body_of(declaration));
  } else if (declaration.is<Typedef>()) {
    text_ += fmt::format("typedef {}{};", declarator(declaration.type, name(declaration.id)),
                         attributes_text(declaration));
    declared_.insert(declaration.id);
  } else if (declaration.is<Record>() || declaration.is<Enum>()) {
    if (joined_typedef) text_ += "typedef ";
    declaration.is<Record>() ? record(declaration, joined_typedef) : enumeration(declaration);
    if (joined_typedef) declared_.insert(joined_typedef->id);
    text_ += joined_typedef ? ' ' + name(joined_typedef->id) + ';' : ";";
  } else {
    statement(declaration);
  }
}

std::string Printing::whole_program() {
  std::string program_text;
  bool last_was_long = false;
  const Nodes& declarations = program_.declarations;
  for (std::size_t i = 0; i < declarations.size(); ++i) {
    const Node& declaration = *declarations[i];
    if (declaration.is<Enum>() && declaration.children.empty()) continue;
    const bool joins = i + 1 < declarations.size() && can_join(declaration, *declarations[i + 1]);
    file_scope(declaration, joins ? declarations[++i].get() : nullptr);
    const bool is_long = text_.find('\n') != std::string::npos;
    if (!program_text.empty() && (is_long || last_was_long)) program_text += '\n';
    last_was_long = is_long;
    program_text += std::exchange(needed_first_, "") + std::exchange(text_, "") + '\n';
  }
  return program_text;
}

void Printing::declare_everything() {
  const Nodes& declarations = program_.declarations;
  for (std::size_t i = 0; i < declarations.size(); ++i) {
    const Node& declaration = *declarations[i];
    if (!is_named(declaration)) continue;
    if (!name_of(declaration).empty())
      declared_.insert(declaration.id);
    else if (i + 1 < declarations.size() && can_join(declaration, *declarations[i + 1]))
      typedef_of_untagged_[declaration.id] = declarations[i + 1]->id;
  }
}

std::string Printing::part(const Node& node) {
  declare_everything();
  declared_.erase(node.id);
  if (is_expression(node))
    expression(node);
  else
    file_scope(node, nullptr);
  return text_;
}

std::string Printing::part(const Type& type) {
  declare_everything();
  return declarator(type, "");
}

std::string print(const Program& program, const PrintSettings& settings) {
  return Printing(program, printed_names(program, settings.prefix)).whole_program();
}

std::string print(const Program& program, const Node& node) {
  return Printing(program, {}).part(node);
}

std::string print(const Program& program, const Type& type) {
  return Printing(program, {}).part(type);
}

bool is_printable(const Program& program) {
  return std::none_of(
      program.declarations.begin(), program.declarations.end(), [](const NodePtr& declaration) {
        return contains(*declaration, [](const Node& node) { return node.is<Unsupported>(); });
      });
}

}  // namespace cldelta::lang
