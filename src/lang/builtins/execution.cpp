#include <fmt/format.h>

#include "lang/builtins/families.h"

namespace cldelta::lang {

void add_execution_builtins(BuiltinTable& table) {
  table.begin(Family::work_item);
  table.add(Operation::get_work_dim, {"uint 1 : T"});
  for (const Operation operation :
       {Operation::get_global_size, Operation::get_global_id, Operation::get_local_size,
        Operation::get_local_id, Operation::get_num_groups, Operation::get_group_id})
    table.add(operation, {"uint 1 : size T"});
  table.add(Operation::get_global_offset, {"uint 1 : size T"}).since_version = 110;
  table.add(Operation::get_enqueued_local_size, {"uint 1 : size T"}).since_version = 200;
  for (const Operation operation :
       {Operation::get_global_linear_id, Operation::get_local_linear_id})
    table.add(operation, {"uint 1 : size"}).since_version = 200;

  for (const Operation operation :
       {Operation::get_sub_group_size, Operation::get_max_sub_group_size,
        Operation::get_num_sub_groups, Operation::get_enqueued_num_sub_groups,
        Operation::get_sub_group_id, Operation::get_sub_group_local_id})
    table.add(operation, {fmt::format("uint 1 {} : T", with_sub_groups)}).uses_sub_groups = true;

  // A memory_order or a memory_scope is a uint.
  table.begin(Family::synchronization, false);
  table.add(Operation::barrier, {"uint 1 : void flags"}).party = Party::work_group;
  for (const Operation operation :
       {Operation::mem_fence, Operation::read_mem_fence, Operation::write_mem_fence})
    table.add(operation, {"uint 1 : void flags"});
  table.add(Operation::atomic_work_item_fence, {"uint 1 : void flags T T"}).since_version = 200;
  Builtin& renamed =
      table.add(Operation::barrier, {"uint 1 : void flags", "uint 1 : void flags T"});
  renamed.name = "work_group_barrier";
  renamed.party = Party::work_group;
  renamed.since_version = 200;
  Builtin& of_sub_group = table.add(Operation::sub_group_barrier,
                                    {fmt::format("uint 1 {} : void flags", with_sub_groups),
                                     fmt::format("uint 1 {} : void flags T", with_sub_groups)});
  of_sub_group.party = Party::sub_group;
  of_sub_group.uses_sub_groups = true;

  table.begin(Family::address_space);
  for (const auto& [operation, overload] :
       {std::pair(Operation::to_global, "int 1 +__opencl_c_generic_address_space : g*T n*T"),
        std::pair(Operation::to_local, "int 1 +__opencl_c_generic_address_space : l*T n*T"),
        std::pair(Operation::to_private, "int 1 +__opencl_c_generic_address_space : p*T n*T"),
        std::pair(Operation::get_fence, "int 1 +__opencl_c_generic_address_space : flags n*T")})
    table.add(operation, {overload}).since_version = 200;

  table.begin(Family::print, false);
  table.add(Operation::printf, {"char 1 : int ck*T"}).since_version = 120;
}

}  // namespace cldelta::lang
