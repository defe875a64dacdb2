// Memory Ordering Rules: fences of work-group scope do not synchronize two work-groups, though the counter has device scope.
// right: invalid data-race
/* cldelta
global = [2]
local = [1]
options = "-cl-std=CL2.0"
[args]
s = { count = 3 }
c = { count = 1 }
*/
kernel void k(global int *s, global atomic_int *c) {
  s[1 + get_global_id(0)] = get_global_id(0) + 5;
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
  int t = atomic_fetch_add_explicit(c, 1, memory_order_relaxed, memory_scope_device);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_work_group);
  if (t == 1) s[0] = s[1] + s[2];
}
