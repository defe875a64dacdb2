#include "generator/features.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <set>
#include <unordered_set>

#include "case/arguments.h"
#include "case/data.h"
#include "case/sequence.h"
#include "generator/call_features.h"
#include "generator/feature_names.h"
#include "lang/build_options.h"
#include "lang/queries.h"

namespace cldelta::generator {
namespace {

// Where sheer size becomes a feature.
constexpr std::int64_t long_loop_trips = 10'000;
constexpr std::ptrdiff_t wide_switch_labels = 24;
constexpr unsigned deep_nest_levels = 10;
constexpr std::uint64_t large_array_length = 256;
constexpr std::size_t large_buffer_bytes = 1 << 16;

class FeatureCollector {
 public:
  explicit FeatureCollector(const cases::Case& test) {
    add_options(test.options);
    add("sequence", test.is_sequence());
    if (!test.is_sequence()) add_launch(test);
    for (std::size_t step = 0; test.is_sequence() && step < test.steps.size(); ++step)
      add_launch(cases::lone_step(test, step).test);
    for (const NodePtr& declaration : test.program.declarations) visit(*declaration, 0);
  }

  Features features() const {
    Features features;
    for (const auto& [name, operands] : found_) {
      features.emplace_back(name);
      for (const Scalar operand : operands) features.emplace_back(name, operand);
    }
    return features;
  }

 private:
  void add(std::string_view feature, bool present = true) {
    if (present && !found_.contains(feature)) found_.try_emplace(std::string(feature));
  }

  void add_operation(std::string_view operation, const Type& operand) {
    add(operation);
    if (operand.is_numeric()) add_operand(operation, operand.scalar);
  }

  void add_operand(std::string_view added, Scalar operand) {
    found_.find(added)->second.insert(operand);
  }

  void add_options(const std::string& options) {
    const lang::BuildOptions build = lang::parse_build_options(options);
    add("options", !options.empty());
    add("later-version", build.language_version >= 200);
    add("fast-math", build.unsafe_math);
    add("debug-info", build.debug_info);
  }

  void add_launch(const cases::Case& test) {
    const cases::Step& launch = test.launch();
    add("dimensions", launch.global.size() > 1);
    add("offset", std::any_of(launch.offset.begin(), launch.offset.end(), std::identity{}));
    add("out-of-order", launch.out_of_order);
    for (std::size_t axis = 0; axis < std::min(launch.local.size(), launch.global.size()); ++axis)
      add("uneven-groups",
          launch.local[axis] != 0 && launch.global[axis] % launch.local[axis] != 0);
    const Node* kernel = lang::find_function(test.program, launch.kernel);
    if (!kernel || lang::parameters_of(*kernel).size() != launch.arguments.size()) return;
    for (std::size_t position = 0; position < launch.arguments.size(); ++position) {
      const launch::Bytes* bytes = cases::bytes_at(test, position);
      const Node& parameter = kernel->child(position);
      add("alias", std::holds_alternative<cases::SharedBuffer>(launch.arguments[position]));
      add("large-buffer", bytes && bytes->size() > large_buffer_bytes);
      if (bytes && parameter.type.is_scalar() &&
          is_many(parameter.type, cases::read_scalar(*bytes, {0, parameter.type.scalar})))
        large_arguments_.insert(parameter.id);
    }
  }

  static bool is_many(const Type& type, std::uint64_t bits) {
    return type.is_integral() && static_cast<std::int64_t>(bits) >= long_loop_trips;
  }

  /// Whether the header of a loop compares with a large number, or starts from one.
  bool looks_long(const Node& loop) const {
    const auto is_large = [&](const NodePtr& operand) {
      const Node& bare = lang::strip_implicit(*operand);
      return large_arguments_.contains(lang::referent_of(bare)) ||
             (bare.is<lang::Literal>() && is_many(bare.type, bare.as<lang::Literal>().bits));
    };
    return std::any_of(loop.children.begin(), loop.children.end(), [&](const NodePtr& part) {
      const auto* binary = part->get_if<lang::Binary>();
      return (part->is<lang::Variable>() || (binary && lang::is_comparison(binary->op))) &&
             std::any_of(part->children.begin(), part->children.end(), is_large);
    });
  }

  void add_type(const Type& type) {
    add("volatile", type.is_volatile);
    add("restrict", type.is_restrict);
    add("constant", type.space == AddressSpace::constant);
    add("local", type.space == AddressSpace::local);
    add("image", type.is_image());
    add("sampler", type.is_sampler());
    add("array", type.is_array());
    add("multi-array", type.is_array() && type.element->is_array());
    add("pointer-to-pointer", type.element && type.element->is_pointer());
    add("large-array", type.length >= large_array_length);
    if (type.is_numeric()) add(lang::name_of(type.scalar));
    if (type.is_vector()) {
      add("vector");
      add("vector" + std::to_string(type.lanes));
    }
    if (type.element) add_type(*type.element);
  }

  void add_unary(const Node& node) {
    const UnaryOp op = node.as<lang::Unary>().op;
    if (op == UnaryOp::negate && !lang::is_constant(node)) add_operation("negate", node.type);
    if (op == UnaryOp::bit_not) add_operation("complement", node.type);
    if (op == UnaryOp::logical_not) add_operation("not", node.child(0).type);
    if (lang::is_increment(op)) add_operation("increment", node.type);
  }

  void add_builtin(const Node& call) {
    const lang::Builtin* builtin = builtin_of(call);
    if (!builtin) return add(call.as<lang::BuiltinCall>().name);
    add(feature_of(builtin->family));
    add(feature_of(*builtin));
    add(party_feature_of(*builtin), !party_feature_of(*builtin).empty());
    add("barrier", builtin->operation == Operation::barrier);
    if (call.children.empty()) return;
    add("fourth-dimension", asks_for_fourth_dimension(call));
    for (const std::string_view feature : printf_features_of(call)) add(feature);
    // A pointer may become generic on its way into the call.
    const Node& first = call.child(0);
    const bool is_converted = first.is<lang::Cast>() && first.child(0).type.is_pointer();
    add("local-atomic64",
        is_local_atomic64(*builtin, (is_converted ? first.child(0) : first).type));
    const bool is_overloaded = builtin->family != lang::Family::work_item &&
                               builtin->family != lang::Family::synchronization;
    if (is_overloaded && !first.type.is_opaque())
      add_operand(feature_of(*builtin), operand_scalar(first.type));
  }

  void add_form(const Node& node) {
    switch (node.kind()) {
      case Kind::unary: return add_unary(node);
      case Kind::load: return add("record-copy", node.type.is_record());
      case Kind::binary:
        add("pointer-compare", node.child(0).type.is_pointer() && node.child(1).type.is_pointer());
        return add_operation(feature_of(node.as<lang::Binary>().op), node.child(0).type);
      case Kind::assign:
        if (const auto op = node.as<lang::Assign>().op)
          add_operation(feature_of(*op), lang::promoted(node.type));
        return;
      case Kind::cast:
        if (node.as<lang::Cast>().implicit || lang::is_constant(node)) return;
        add("pointer-cast", node.type.is_pointer());
        return add_operation("cast", node.child(0).type);
      case Kind::conditional: return add_operation("conditional", node.type);
      case Kind::builtin_call: return add_builtin(node);
      case Kind::swizzle: return add("swizzle");
      case Kind::type_query: return add("sizeof");
      case Kind::string_literal: return add("string");
      case Kind::init_list:
        add("designated", node.as<lang::InitList>().designated);
        return add("initializer");
      case Kind::compound_literal: return add("compound-literal");
      case Kind::typedef_: return add("typedef");
      case Kind::call: return add("call");
      case Kind::if_: return add("if");
      case Kind::for_:
      case Kind::while_:
      case Kind::do_while:
        add("loop");
        add("unroll", !lang::attributes_of(node).empty());
        return add("long-loop", looks_long(node));
      case Kind::switch_: {
        const Nodes& body = node.child(1).children;
        const auto is_label = [](const NodePtr& part) { return part->is<lang::CaseLabel>(); };
        add("wide-switch", std::count_if(body.begin(), body.end(), is_label) >= wide_switch_labels);
        return add("switch");
      }
      case Kind::goto_: return add("goto");
      case Kind::break_:
      case Kind::continue_: return add("break");
      case Kind::return_: return add("return", node.children.empty());
      case Kind::variable:
        add("program-scope", node.type.space == AddressSpace::global);
        return add("pointer", node.type.is_pointer());
      case Kind::parameter: return add("by-value", node.type.is_record());
      case Kind::record: return add(node.as<lang::Record>().is_union ? "union" : "struct");
      case Kind::enum_: return add("enum");
      case Kind::pragma: return add("pragma");
      default: return;
    }
  }

  void visit(const Node& node, unsigned depth) {
    add_form(node);
    if (!node.is<lang::Load>() && !node.is<lang::VariableRef>()) add_type(node.type);
    for (const lang::Attribute& attribute : lang::attributes_of(node))
      add(attribute.name, attribute.name == "packed" || attribute.name == "aligned" ||
                              attribute.name == "noinline");
    add("kernel-constant",
        depth > 0 && node.is<lang::Variable>() && node.type.space == AddressSpace::constant);
    add("generic", spells_its_type(node) && !node.is<lang::Typedef>() && node.type.is_pointer() &&
                       node.type.element->space == AddressSpace::generic);
    add("deep-nest", depth >= deep_nest_levels);
    for (const NodePtr& child : node.children) visit(*child, depth + node.is<lang::Block>());
  }

  /// Each name, with the types that it was seen to work on.
  std::map<std::string, std::set<Scalar>, std::less<>> found_;
  std::unordered_set<NodeId> large_arguments_;
};

}  // namespace

Feature::Feature(std::string_view what, std::optional<Scalar> on) : name(what), operand(on) {
  assert(name.find(':') == std::string::npos);
}

Features features_of(const cases::Case& test) { return FeatureCollector(test).features(); }

bool has_all(const Features& whole, const Features& part) {
  return std::all_of(part.begin(), part.end(), [&](const Feature& feature) {
    return std::binary_search(whole.begin(), whole.end(), feature);
  });
}

bool has_any(const Features& features, const Features& names) {
  return std::ranges::any_of(names, [&](const Feature& name) { return has_all(features, {name}); });
}

}  // namespace cldelta::generator
