#include "generator/grow/memory_model.h"

#include "generator/grow/kernel_io.h"

namespace cldelta::generator {
namespace {

unsigned weight_with(const Draft& draft, std::string_view feature, unsigned weight) {
  return draft.dialect.target.has(feature) ? weight : 0;
}

}  // namespace

Term named_constant(Draft& draft, std::string name, std::uint64_t value) {
  return draft.term(draft.build.make(lang::Literal{value, std::move(name)}, int_type()));
}

NodePtr order_argument(Draft& draft, MemoryOrder order) {
  constexpr const char* names[] = {"relaxed", "", "acquire", "release", "acq_rel", "seq_cst"};
  const auto value = static_cast<unsigned>(order);
  return draft.build.convert(
      named_constant(draft, std::string("memory_order_") + names[value], value), uint_type());
}

NodePtr scope_argument(Draft& draft, MemoryScope scope) {
  constexpr const char* names[] = {"work_item", "work_group", "device", "all_svm_devices",
                                   "sub_group"};
  const auto value = static_cast<unsigned>(scope);
  return draft.build.convert(
      named_constant(draft, std::string("memory_scope_") + names[value], value), uint_type());
}

NodePtr fence_flags(Draft& draft, AddressSpace space) {
  const Term local = named_constant(draft, "CLK_LOCAL_MEM_FENCE", 1);
  const Term global = named_constant(draft, "CLK_GLOBAL_MEM_FENCE", 2);
  const Term flags = draft.palette.habit("fences", 8) == 0 ? local | global
                     : space == AddressSpace::local        ? local
                                                           : global;
  return draft.build.convert(flags, uint_type());
}

MemoryOrder draw_order(Draft& draft, bool reads, bool writes) {
  const unsigned each = weight_with(draft, "__opencl_c_atomic_order_acq_rel", 2);
  return static_cast<MemoryOrder>(
      draft.random.weighted({4, 0, reads * each, writes * each, reads * writes * each,
                             weight_with(draft, "__opencl_c_atomic_order_seq_cst", 2)}));
}

bool has_device_scope(const Draft& draft) {
  return draft.dialect.target.has("__opencl_c_atomic_scope_device");
}

MemoryScope draw_scope(Draft& draft, MemoryScope least) {
  return static_cast<MemoryScope>(draft.random.weighted(
      {0, least <= MemoryScope::work_group ? 5U : 0U, has_device_scope(draft) ? 5U : 0U,
       weight_with(draft, "__opencl_c_atomic_scope_all_devices", 1)}));
}

NodePtr barrier_for(Scope& scope, AddressSpace space) {
  Draft& draft = scope.draft;
  group_size(draft);
  Nodes arguments{fence_flags(draft, space)};
  if (!scope.random.chance(scope.palette.weight("work_group_barrier", 50)))
    return scope.build.builtin_call("barrier", Type{}, std::move(arguments));
  if (scope.random.chance(50)) {
    const bool is_wide = space == AddressSpace::global && has_device_scope(draft);
    arguments.push_back(
        scope_argument(draft, is_wide ? MemoryScope::device : MemoryScope::work_group));
  }
  return scope.build.builtin_call("work_group_barrier", Type{}, std::move(arguments));
}

NodePtr fence_for(Scope& scope, AddressSpace space) {
  Draft& draft = scope.draft;
  const NodePtr flags = fence_flags(draft, space);
  if (!scope.random.chance(scope.palette.weight("atomic_work_item_fence", 70)))
    return scope.build.builtin_call(
        scope.random.pick({"mem_fence", "read_mem_fence", "write_mem_fence"}), Type{}, {flags});
  const NodePtr order = order_argument(draft, draw_order(draft, true, true));
  const NodePtr reach = scope_argument(draft, draw_scope(draft, MemoryScope::work_group));
  return scope.build.builtin_call("atomic_work_item_fence", Type{}, {flags, order, reach});
}

}  // namespace cldelta::generator
