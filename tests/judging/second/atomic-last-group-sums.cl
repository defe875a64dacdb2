// Memory Ordering Rules: the group that draws the last acq_rel ticket sees all partial sums, and nobody waits.
// right: valid
/* cldelta
global = [6]
local = [2]
options = "-cl-std=CL3.0"
[args]
part = { count = 3 }
done = [0]
out = { count = 1 }
[expect]
part = [1, 5, 9]
done = [3]
out = [15]
*/
kernel void k(global int *part, global atomic_int *done, global int *out) {
  local int t[2];
  t[get_local_id(0)] = get_global_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0)) return;
  part[get_group_id(0)] = t[0] + t[1];
  if (atomic_fetch_add_explicit(done, 1, memory_order_acq_rel, memory_scope_device) == 2) out[0] = part[0] + part[1] + part[2];
}
