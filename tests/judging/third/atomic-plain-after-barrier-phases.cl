// Memory Ordering Rules: barriers separate plain and atomic phases on one global word within a group.
// right: valid
/* cldelta
global = [8]
local = [4]
[args]
out = { count = 2 }
[expect]
out = [204, 204]
*/
kernel void k(global int *out) {
  global int *p = out + get_group_id(0);
  if (get_local_id(0) == 3) *p = 94;
  barrier(CLK_GLOBAL_MEM_FENCE); atomic_add(p, 2); barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_local_id(0) == 1) *p *= 2;
}
