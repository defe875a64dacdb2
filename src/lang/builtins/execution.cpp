#include "lang/builtins/families.h"

namespace cldelta::lang {

void add_execution_builtins(BuiltinTable& table) {
  table.begin(Family::work_item);
  table.add("get_work_dim", {"uint 1 : T"});
  for (const char* name : {"get_global_size", "get_global_id", "get_local_size", "get_local_id",
                           "get_num_groups", "get_group_id"})
    table.add(name, {"uint 1 : size T"});
  table.add("get_global_offset", {"uint 1 : size T"}).since_version = 110;
  table.add("get_enqueued_local_size", {"uint 1 : size T"}).since_version = 200;
  for (const char* name : {"get_global_linear_id", "get_local_linear_id"})
    table.add(name, {"uint 1 : size"}).since_version = 200;

  table.begin(Family::synchronization, false);
  for (const char* name : {"barrier", "mem_fence", "read_mem_fence", "write_mem_fence"})
    table.add(name, {"uint 1 : void flags"});
  // Its overload with a memory_scope is not listed, since a signature cannot name that enum.
  Builtin& renamed = table.add("work_group_barrier", {"uint 1 : void flags"});
  renamed.stem = "barrier";
  renamed.since_version = 200;

  table.begin(Family::print, false);
  table.add("printf", {"char 1 : int ck*T"}).since_version = 120;
}

}  // namespace cldelta::lang
