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

  table.begin(Family::synchronization, false);
  for (const Operation operation : {Operation::barrier, Operation::mem_fence,
                                    Operation::read_mem_fence, Operation::write_mem_fence})
    table.add(operation, {"uint 1 : void flags"});
  // Its overload with a memory_scope is not listed, since a signature cannot name that enum.
  Builtin& renamed = table.add(Operation::barrier, {"uint 1 : void flags"});
  renamed.name = "work_group_barrier";
  renamed.since_version = 200;

  table.begin(Family::print, false);
  table.add(Operation::printf, {"char 1 : int ck*T"}).since_version = 120;
}

}  // namespace cldelta::lang
