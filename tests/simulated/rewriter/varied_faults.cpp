// Twenty faults of the kinds that real compilers have, from common to rare. They measure what a
// campaign finds, so they are not changed to suit the generator.

#include <algorithm>
#include <bit>

#include "lang/queries.h"
#include "simulated/rewriter/planter.h"

namespace cldelta::simulated {
namespace {

using lang::BinaryOp;
using lang::Node;
using lang::Scalar;

bool is_scalar_of(const lang::Type& type, Scalar scalar) {
  return type.is_scalar() && type.scalar == scalar;
}

void division_as_shift(Planter& planter, const Node& node) {
  if (!is_binary(node, BinaryOp::divide) || !is_scalar_of(node.type, Scalar::i32)) return;
  const auto divisor = literal_value(node.child(1));
  if (divisor > 1u && std::has_single_bit(*divisor) && !planter.options.opt_disable)
    planter.miscompute(node, "a >> (31 - clz(b))");
}

void unmasked_shift(Planter& planter, const Node& node) {
  if (is_binary(node, BinaryOp::shift_right) && is_scalar_of(node.type, Scalar::u32) &&
      !is_constant(node.child(1)))
    planter.miscompute(node, "(ulong)b > 31 ? 0 : a >> b");
}

void unsigned_local_char(Planter& planter, const Node& node) {
  if (!node.is<lang::Cast>() || !node.child(0).is<lang::Load>() || !node.type.is_scalar()) return;
  const lang::Type& loaded = node.child(0).child(0).type;
  if (is_scalar_of(loaded, Scalar::i8) && loaded.space == lang::AddressSpace::local)
    planter.miscompute(node, "(uchar)a");
}

void signed_select(Planter& planter, const Node& node) {
  if (!node.is<lang::Conditional>()) return;
  const Node& test = strip_implicit(node.child(0));
  if (is_binary(test, BinaryOp::less) && is_scalar_of(test.child(0).type, Scalar::u64))
    planter.miscompute(test, "(long)a < (long)b");
}

void continue_as_break(Planter& planter, const Node& node) {
  if (!node.is<lang::Continue>()) return;
  const Node* around = &node;
  while (!is_loop(*around) && !around->is<lang::Switch>()) around = planter.index.parent(*around);
  if (around->is<lang::DoWhile>()) planter.edit(replace(node, planter.build.make(lang::Break{})));
}

void lost_fallthrough(Planter& planter, const Node& node) {
  if (!node.is<lang::Switch>()) return;
  const lang::Nodes& body = node.child(1).children;
  for (std::size_t at = 1; at < body.size(); ++at)
    if (body[at]->is<lang::CaseLabel>() && !body[at]->as<lang::CaseLabel>().value &&
        is_expression(*body[at - 1]))
      planter.edit(insert_before(*body[at], {planter.build.make(lang::Break{})}));
}

void unzeroed_tail(Planter& planter, const Node& node) {
  if (!node.is<lang::InitList>() || !node.type.is_array() || !node.type.element->is_numeric() ||
      node.children.size() < 2 || node.children.size() >= node.type.length)
    return;
  lang::Nodes elements = node.children;
  elements.push_back(planter.build.number(unqualified(*node.type.element), 85));
  planter.edit(replace(node, with_children(node, std::move(elements))));
}

void sorted_swizzle_store(Planter& planter, const Node& node) {
  if (!node.is<lang::Assign>() || !node.child(0).is<lang::Swizzle>()) return;
  std::vector<std::uint8_t> lanes = node.child(0).as<lang::Swizzle>().lanes;
  if (std::is_sorted(lanes.begin(), lanes.end())) return;
  std::sort(lanes.begin(), lanes.end());
  planter.edit(replace(node.child(0), with_form(node.child(0), lang::Swizzle{lanes})));
}

void lost_unroll_remainder(Planter& planter, const Node& node) {
  if (!node.is<lang::For>() || planter.options.opt_disable) return;
  const Node& test = strip_implicit(node.child(1));
  if (!is_binary(test, BinaryOp::less) || !test.child(0).type.is_integral()) return;
  if (const auto bound = literal_value(test.child(1)); bound > 16u && *bound % 4 != 0)
    planter.miscompute(test, "a < b - b % 4");
}

void offset_lost_in_helper(Planter& planter, const Node& node) {
  if (calls(node, {"get_global_id"}) && !planter.function_of(node).as<lang::Function>().is_kernel)
    planter.miscompute(node, "F(a) - get_global_offset(a)");
}

void nested_barrier_dropped(Planter& planter, const Node& node) {
  if (calls(node, {"barrier"}) && planter.loop_depth(node) >= 2 &&
      planter.index.parent(node)->is<lang::Block>())
    planter.edit(lang::remove(node));
}

void saturated_infinity(Planter& planter, const Node& node) {
  const auto* call = node.get_if<lang::BuiltinCall>();
  if (call && call->name.starts_with("convert_") && call->name.find("_sat") != std::string::npos &&
      node.child(0).type.is_floating())
    planter.miscompute(node, "F(isinf(a) ? 0.0f : a)");
}

void fmax_keeps_nan(Planter& planter, const Node& node) {
  if (calls(node, {"fmax"})) planter.miscompute(node, "isnan((T)(b)) ? (T)(b) : F(a, b)");
}

void naive_hypot(Planter& planter, const Node& node) {
  if (calls(node, {"hypot"})) planter.miscompute(node, "sqrt(a * a + b * b)");
}

void vector_clz_of_zero(Planter& planter, const Node& node) {
  if (calls(node, {"clz"}) && node.type.is_vector())
    planter.miscompute(node, "a == (T)(0) ? a : F(a)");
}

void pown_unlinked(Planter& planter, const Node& node) {
  if (calls(node, {"pown"}) && node.type.is_vector())
    planter.in_build(Mishap::refuse, "error: undefined reference to '__clc_pown_vector'");
}

void goto_out_of_nest(Planter& planter, const Node& node) {
  if (node.is<lang::Goto>() &&
      planter.loop_depth(node) >= 2 + planter.loop_depth(planter.index.at(referent_of(node))))
    planter.in_build(Mishap::abort,
                     "simulated: Structurize.cpp:412: void wireExits(): Assertion `Exit->depth() + "
                     "1 >= depth()' failed.");
}

void wide_remainder(Planter& planter, const Node& node) {
  if (is_binary(node, BinaryOp::remainder) && node.type.lanes == 16 &&
      byte_size(node.type.scalar) == 2)
    planter.at_launch(node, Mishap::abort, "LLVM ERROR: Cannot select: v16i16 = rem");
}

void returned_packed_struct(Planter& planter, const Node& node) {
  if (node.is<lang::Call>() && node.type.is_record() &&
      find_attribute(planter.layout.record(node.type), "packed"))
    planter.in_build(Mishap::segfault);
}

void large_helper_frame(Planter& planter, const Node& node) {
  if (node.is<lang::Variable>() && planter.layout.size_of(node.type) >= 256 &&
      !planter.function_of(node).as<lang::Function>().is_kernel)
    planter.at_launch(node, Mishap::segfault);
}

}  // namespace

std::vector<Fault> varied_faults() {
  return {
      {"division-as-shift", "optimized, an int divided by a literal power of two rounds down",
       division_as_shift},
      {"unmasked-shift", "a uint shifted right by a variable count above 31 gives 0",
       unmasked_shift},
      {"unsigned-local-char", "a char from local memory is widened without its sign",
       unsigned_local_char},
      {"signed-select", "ulongs that < compares for ?: are taken as signed", signed_select},
      {"continue-as-break", "continue leaves a do-while loop", continue_as_break},
      {"lost-fallthrough", "a case does not fall through to default", lost_fallthrough},
      {"unzeroed-tail", "the element after two or more initializers of a private array is not zero",
       unzeroed_tail},
      {"sorted-swizzle-store", "a store to a swizzle writes its lanes in rising order",
       sorted_swizzle_store},
      {"lost-unroll-remainder",
       "optimized, a for loop's literal bound above 16 is rounded down to a multiple of 4",
       lost_unroll_remainder},
      {"offset-lost-in-helper",
       "outside a kernel's own body, get_global_id lacks the global offset", offset_lost_in_helper},
      {"nested-barrier-dropped", "a barrier inside two loops does nothing", nested_barrier_dropped},
      {"saturated-infinity", "a saturating conversion turns an infinity into 0",
       saturated_infinity},
      {"fmax-keeps-nan", "fmax returns a NaN in its second operand", fmax_keeps_nan},
      {"naive-hypot", "hypot overflows and underflows in its squares", naive_hypot},
      {"vector-clz-of-zero", "clz of a vector gives 0 for a lane that is 0", vector_clz_of_zero},
      {"pown-unlinked", "pown of vectors does not link", pown_unlinked},
      {"goto-out-of-nest", "a goto out of two loops fails an assertion in the build",
       goto_out_of_nest},
      {"wide-remainder", "% of 16 shorts crashes a compiler that runs at the launch",
       wide_remainder},
      {"returned-packed-struct", "a call that returns a packed struct crashes the build",
       returned_packed_struct},
      {"large-helper-frame", "a helper's variable of 256 bytes or more crashes the launch",
       large_helper_frame},
  };
}

}  // namespace cldelta::simulated
