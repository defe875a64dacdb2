#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>

#include "lang/program.h"

namespace cldelta::lang {

/// How tightly an expression holds together.
enum class Precedence : std::uint8_t {
  comma,
  assignment,
  conditional,
  logical_or,
  logical_and,
  bit_or,
  bit_xor,
  bit_and,
  equality,
  relation,
  shift,
  sum,
  product,
  prefix,
  postfix,
};

/// The state of printing one program, or one part of it. Only the printer's own files use it.
class Printing {
 public:
  /// A node that `names` lacks is printed under its own name.
  Printing(const Program& program, std::unordered_map<NodeId, std::string> names);

  std::string whole_program();
  std::string part(const Node& node);
  std::string part(const Type& type);

 private:
  const Node* find(NodeId id) const;
  std::string name(NodeId id) const;

  // printer.cpp
  void declare_everything();
  void file_scope(const Node& declaration, const Node* joined_typedef);
  void record(const Node& declaration, const Node* joined_typedef);
  void enumeration(const Node& declaration);
  std::string signature(const Node& function);
  void variable(const Node& declaration);
  void statement(const Node& node);
  void if_statement(const Node& node);
  void loop(const Node& node);
  void condition(const Node& node);
  void block(const Node& node);
  /// Returns whether it ended with a brace.
  bool body(const Node& node, bool needs_braces = false);
  void new_line(int outdent = 0);

  // printer_types.cpp
  std::string declarator(const Type& type, std::string inner, bool is_pointee = false);
  std::string qualifiers(const Type& type, const Type& implied, bool is_pointee) const;
  const Node* fitting_alias(const Type& type) const;
  std::string type_name(const Type& type);
  std::string record_name(NodeId record);

  // printer_expressions.cpp
  void expression(const Node& written, Precedence at_least = Precedence::comma);
  void operation(const Node& node);
  void binary(const Node& node);
  void cast(const Node& node);
  void arguments(const Node& node);
  void initializer_list(const Node& node);
  void zero(const Type& type);

  const Program& program_;
  std::unordered_map<NodeId, std::string> names_;
  std::unordered_map<NodeId, const Node*> named_nodes_;
  bool has_generic_pointers_ = false;
  /// The types and functions that the text so far has made known.
  std::unordered_set<NodeId> declared_;
  /// Records without a tag, which only a typedef's name spells.
  std::unordered_map<NodeId, NodeId> typedef_of_untagged_;
  bool in_function_ = false;
  std::string needed_first_;  ///< Prototypes and tags that the current declaration needs.
  std::string text_;
  int indent_ = 0;
  Scalar switched_on_ = Scalar::i32;
};

/// The source text of a scalar that has no spelling of its own. It may open with a sign or a cast.
std::string literal_text(Scalar scalar, std::uint64_t bits);

}  // namespace cldelta::lang
