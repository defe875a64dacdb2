// The bugs of the five reports that the seeds come from.

#include "lang/queries.h"
#include "simulated/rewriter/planter.h"

namespace cldelta::simulated {
namespace {

using lang::Node;
using lang::NodePtr;

void far_atomics(Planter& planter, const Node& node) {
  const auto* call = node.get_if<lang::BuiltinCall>();
  if (call && call->name.starts_with("atom") && node.child(0).type.is_pointer() &&
      node.child(0).type.element->space == lang::AddressSpace::global)
    planter.log_atomic(node);
}

bool indexes(const Node& node, const Node& array) {
  return node.is<lang::Index>() && referent_of(strip_implicit(node.child(0))) == array.id;
}

// An array that a loop indexes cannot live in registers, and is given the struct argument's place.
void array_over_struct(Planter& planter, const Node& array) {
  const Node& kernel = planter.function_of(array);
  if (!array.is<lang::Variable>() || !array.type.is_array() ||
      !kernel.as<lang::Function>().is_kernel)
    return;
  const Node* victim = nullptr;
  for (const NodePtr& parameter : parameters_of(kernel))
    if (!victim && parameter->type.is_record()) victim = parameter.get();
  if (!victim || !contains(kernel, [&](const Node& node) {
        return indexes(node, array) && !is_constant(node.child(1)) && planter.loop_depth(node) > 0;
      }))
    return;

  lang::Builder& build = planter.build;
  const auto address = [&](NodePtr object) {
    return build.cast(build.unary(lang::UnaryOp::address_of, std::move(object)),
                      lang::pointer_to(lang::numeric_type(lang::Scalar::u8)));
  };
  const auto size = [&](const Node& object) {
    return build.int_literal(static_cast<int>(planter.layout.size_of(object.type)));
  };
  const auto overlay_after = [&](const Node& statement, const NodePtr& written) {
    if (!planter.index.parent(statement)->is<lang::Block>()) return;
    planter.edit(insert_after(
        statement, {planter.support_call(
                       "simulated_overlay", R"(
void simulated_overlay(uchar *victim, int room, uchar *array, uchar *written, int size) {
  for (long at = written - array; size-- > 0 && at >= 0 && at < room; at++) victim[at] = array[at];
})",
                       {},
                       {address(build.reference(*victim)), size(*victim),
                        address(build.reference(array)), address(written), size(*written)})}));
  };
  if (!array.children.empty()) overlay_after(array, build.reference(array));
  walk(kernel, [&](const Node& node) {
    if (node.is<lang::Assign>() && indexes(node.child(0), array) && is_pure(node.child(0)))
      overlay_after(node, build.clone(node.child(0)));
  });
}

void volatile_atom(Planter& planter, const Node& node) {
  if (!calls(node, {"atom_dec", "atom_inc", "atom_or", "atom_and"})) return;
  if (const lang::Type& written = strip_implicit(node.child(0)).type;
      written.element && written.element->is_volatile)
    planter.in_build(
        Mishap::refuse,
        error_at(node, "call to '" + node.as<lang::BuiltinCall>().name + "' is ambiguous"));
}

void narrow_product(Planter& planter, const Node& node) {
  const bool is_compound =
      node.is<lang::Assign>() && node.as<lang::Assign>().op == lang::BinaryOp::multiply;
  if (!is_compound && !is_binary(node, lang::BinaryOp::multiply)) return;
  const lang::Type& type = node.child(1).type;
  if (!type.is_scalar() || !type.is_integral() || byte_size(type.scalar) != 8) return;
  const std::size_t side = literal_value(node.child(1)) ? 1 : 0;
  const auto literal = literal_value(node.child(side));
  const Node& other = node.child(1 - side);
  if (!literal || *literal >> 32 != 0 || is_constant(other) || (is_compound && !is_pure(other)))
    return;
  lang::Builder& build = planter.build;
  const NodePtr product = planter.formula(
      type,
      {is_compound ? build.convert(build.clone(other), type) : node.children[1 - side],
       node.children[side]},
      "(ulong)a < 0xffffffff ? (uint)((ulong)a * b) : (ulong)a * b");
  planter.edit(replace(node, is_compound ? build.assign(node.children[0], product) : product));
}

void high_sqrt(Planter& planter, const Node& node) {
  if (calls(node, {"sqrt"}) && node.type.scalar == lang::Scalar::f32 &&
      !planter.options.correctly_rounded_divide_sqrt)
    planter.miscompute(node, "a > 0.0f ? nextafter(F(a), (T)(INFINITY)) : F(a)");
}

}  // namespace

std::vector<Fault> seed_faults() {
  return {
      {"far-atomics",
       "atomics of neighbouring work-items on consecutive addresses, 131,072 bytes or more into a "
       "buffer, abort the launch, or on an out-of-order queue are lost",
       far_atomics},
      {"array-over-struct",
       "a private array that a loop indexes overwrites a by-value struct argument",
       array_over_struct},
      {"volatile-atom",
       "atom_dec, atom_inc, atom_or and atom_and on a volatile pointer do not build",
       volatile_atom},
      {"narrow-product",
       "a 64-bit product of a 32-bit literal and a value below 2^32 - 1 loses its high half",
       narrow_product},
      {"high-sqrt",
       "a float's sqrt is 1 ULP high, as it may be, unless correct rounding is asked for",
       high_sqrt},
  };
}

}  // namespace cldelta::simulated
