// atomic_flag: a try-lock protects the count, but how many work-items get in depends on the schedule.
// right: open
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
*/
kernel void k(global int *out) {
  local atomic_flag lock;
  if (get_local_id(0) == 0) atomic_flag_clear_explicit(&lock, memory_order_relaxed, memory_scope_work_group);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (!atomic_flag_test_and_set_explicit(&lock, memory_order_relaxed, memory_scope_work_group)) {
    atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_work_group);
    out[0]++;
    atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
    atomic_flag_clear_explicit(&lock, memory_order_relaxed, memory_scope_work_group);
  }
}
