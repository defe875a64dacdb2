#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "lang/operators.h"
#include "lang/type.h"

namespace cldelta::lang {

/// `__attribute__((name(arguments)))`, with the name bare of underscores. Integer arguments are
/// evaluated; any other, such as vec_type_hint's type, stands in `text`.
struct Attribute {
  std::string name;
  std::vector<std::uint64_t> arguments;
  std::string text;
};
using Attributes = std::vector<Attribute>;

enum class Storage : std::uint8_t { automatic, static_, extern_ };

// The forms a node can take. Each comment lists the node's children in brackets. Parentheses are
// not kept. An l-value's type has its object's qualifiers and address space; a value's has none.

/// A scalar's canonical bits. `spelling` is its source text, or the name of one of the language's
/// macros (INT_MAX, NAN, CLK_LOCAL_MEM_FENCE); empty lets the printer choose. Only a macro is
/// negative, infinite or NaN: `-1` is a Unary.
struct Literal {
  std::uint64_t bits = 0;
  std::string spelling;
};
/// An l-value: an array of constant char, one longer than `text`.
struct StringLiteral {
  std::string text;
};
/// An l-value, naming a Variable or a Parameter.
struct VariableRef {
  NodeId variable{};
};
struct EnumeratorRef {
  NodeId enumerator{};
  std::uint64_t bits = 0;
};
/// [l-value] Reads it. Implicit.
struct Load {};
/// [array] The address of its first element. Implicit.
struct Decay {};
/// [value] Converts it to the node's type. Between scalars; from a scalar to a vector, converting
/// to the lane type first; between pointers; between pointers and integers (0 is null); to void.
struct Cast {
  bool implicit = false;
};
/// [operand] A value, promoted, for arithmetic; an l-value for address_of and the increments.
struct Unary {
  UnaryOp op{};
};
/// [left, right] Both have been converted to one type, except in shifts (the right is any integer,
/// or a vector of them), scalar && and || (any scalars or pointers), pointer arithmetic and comma.
struct Binary {
  BinaryOp op{};
};
/// [l-value, value] With `op`, a compound assignment: it is computed in the type of the right side,
/// which has been converted; a shift is computed in the promoted type of the left.
struct Assign {
  std::optional<BinaryOp> op;
};
/// [condition, if true, if false] A scalar or pointer condition, or a vector that selects lanes.
struct Conditional {};
/// [pointer, integer] An l-value. As an extension, the first child may be a vector.
struct Index {};
/// [struct or union] An l-value if the child is. `p->f` is a Member of a dereference.
struct Member {
  NodeId field{};
};
/// [vector] An l-value if the child is. Lane 3 of a 3-vector comes from .hi or .odd.
struct Swizzle {
  std::vector<std::uint8_t> lanes;
  std::string spelling;  ///< "xy", "s01", "hi"; empty lets the printer choose.
};
/// [parts...] `(int4)(a, b.xy, c)`: two or more scalars and vectors of the lane type.
struct VectorLiteral {};
/// [initializers...] Of an array or struct: in order, with a ZeroInit for each gap; the rest is
/// zero. Of a union: at most one, for `union_field`.
struct InitList {
  NodeId union_field{};
  bool designated = false;
};
struct ZeroInit {};
/// [initializer] An l-value.
struct CompoundLiteral {};
/// [arguments...] Each converted to its parameter's type; so too for a BuiltinCall.
struct Call {
  NodeId function{};
};
/// [arguments...] `name` is as written: "sqrt", "convert_int4_sat_rte", "as_uint", "vload4".
struct BuiltinCall {
  std::string name;
};
/// `sizeof`, `__alignof__` or `vec_step` of a type, or of an expression's type.
struct TypeQuery {
  enum class What : std::uint8_t { size, alignment, vec_step } what{};
  Type operand;
};
/// [Block] Its value is that of the block's last statement.
struct StatementExpression {};
/// What the tree cannot hold, such as inline assembly. The program then cannot be printed or run.
struct Unsupported {
  std::string what;
};

/// [statements...] Expressions, Variables and labels stand among them as they are.
struct Block {};
/// A null statement, or an absent part of a For or Function.
struct Empty {};
/// [condition, Block] or [condition, Block, Block]
struct If {};
/// [Variable or expression or Empty, condition or Empty, step or Empty, Block]
struct For {
  Attributes attributes;  ///< Loop hints; `#pragma unroll` becomes opencl_unroll_hint.
};
/// [condition, Block]
struct While {
  Attributes attributes;
};
/// [Block, condition]
struct DoWhile {
  Attributes attributes;
};
/// [promoted integer, Block]
struct Switch {};
/// A place in a Block; without a value it is `default:`. Canonical in the type switched on.
struct CaseLabel {
  std::optional<std::uint64_t> value;
};
/// A place in a Block.
struct Label {
  std::string name;
};
struct Goto {
  NodeId label{};
};
struct Break {};
struct Continue {};
/// [] or [value], converted to the function's type.
struct Return {};

/// [] or [initializer], converted to the node's type.
struct Variable {
  std::string name;
  Storage storage = Storage::automatic;
  Attributes attributes;
};
/// One written as an array has a pointer's type, and the array's length here (0 for `[]`).
struct Parameter {
  std::string name;
  std::optional<std::uint64_t> array_length;
  Attributes attributes;
};
/// [Parameters..., Block] with Empty for the Block if it is never defined. The node's type is the
/// result's. Prototypes are not kept: the printer adds those that are needed.
struct Function {
  std::string name;
  bool is_kernel = false;
  bool is_inline = false;
  Storage storage = Storage::automatic;
  Attributes attributes;
};
/// [Fields...] Records, Typedefs and Enums stand at file scope, wherever they were written.
struct Record {
  std::string name;  ///< The tag; may be empty.
  bool is_union = false;
  Attributes attributes;
};
struct Field {
  std::string name;
  Attributes attributes;
};
/// The node's type is the one that it names.
struct Typedef {
  std::string name;
  Attributes attributes;
};
/// [Enumerators...] The node's type is the underlying integer.
struct Enum {
  std::string name;
};
struct Enumerator {
  std::string name;
  std::uint64_t bits = 0;
};
/// The text after `#pragma`, with single spaces: "OPENCL FP_CONTRACT OFF". At file scope, or first
/// in a Block.
struct Pragma {
  std::string text;
};

/// Expressions come first, up to Unsupported.
using Form = std::variant<Literal, StringLiteral, VariableRef, EnumeratorRef, Load, Decay, Cast,
                          Unary, Binary, Assign, Conditional, Index, Member, Swizzle, VectorLiteral,
                          InitList, ZeroInit, CompoundLiteral, Call, BuiltinCall, TypeQuery,
                          StatementExpression, Unsupported, Block, Empty, If, For, While, DoWhile,
                          Switch, CaseLabel, Label, Goto, Break, Continue, Return, Variable,
                          Parameter, Function, Record, Field, Typedef, Enum, Enumerator, Pragma>;

/// The alternatives of Form, in its order, for `switch`.
enum class Kind : std::uint8_t {
  // clang-format off
  literal, string_literal, variable_ref, enumerator_ref, load, decay, cast,
  unary, binary, assign, conditional, index, member, swizzle, vector_literal,
  init_list, zero_init, compound_literal, call, builtin_call, type_query,
  statement_expression, unsupported, block, empty, if_, for_, while_, do_while,
  switch_, case_label, label, goto_, break_, continue_, return_, variable,
  parameter, function, record, field, typedef_, enum_, enumerator, pragma,
  // clang-format on
};
static_assert(std::variant_size_v<Form> == static_cast<std::size_t>(Kind::pragma) + 1);

struct Node;
using NodePtr = std::shared_ptr<const Node>;
using Nodes = std::vector<NodePtr>;

/// An expression, statement or declaration. Immutable, and shared between programs.
struct Node : std::enable_shared_from_this<Node> {
  NodeId id{};
  std::uint32_t line = 0;  ///< In the case file; 0 for a node that was built.
  Type type;
  Form form;
  Nodes children;

  Kind kind() const { return static_cast<Kind>(form.index()); }
  template <class F>
  bool is() const {
    return std::holds_alternative<F>(form);
  }
  /// The form, which must be an F.
  template <class F>
  const F& as() const {
    return std::get<F>(form);
  }
  /// The form if it is an F, else null.
  template <class F>
  const F* get_if() const {
    return std::get_if<F>(&form);
  }
  const Node& child(std::size_t index) const { return *children.at(index); }
};

NodePtr make_node(NodeId id, Form form, Type type = {}, Nodes children = {},
                  std::uint32_t line = 0);

/// The same node, id included, with one part changed.
NodePtr with_children(const Node& node, Nodes children);
NodePtr with_form(const Node& node, Form form);
NodePtr with_type(const Node& node, Type type);

bool is_expression(const Node& node);
bool is_lvalue(const Node& node);
bool is_loop(const Node& node);

/// Whether other nodes or types can bind to its id: declarations and labels.
bool is_named(const Node& node);
/// The name of such a node.
const std::string& name_of(const Node& node);

/// The node under any Load, Decay and implicit Cast.
const Node& strip_implicit(const Node& node);

/// A declaration's or loop's attributes; none for other nodes.
const Attributes& attributes_of(const Node& node);
const Attribute* find_attribute(const Node& node, std::string_view name);

}  // namespace cldelta::lang
