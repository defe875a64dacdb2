// Atomic Flag Type: exactly one work-item finds the flag clear, so the plain store does not race.
// right: valid
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
[expect]
out = [1]
*/
kernel void k(global int *out) {
  local atomic_flag f;
  if (get_local_id(0) == 0) atomic_flag_clear_explicit(&f, memory_order_relaxed, memory_scope_work_group);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!atomic_flag_test_and_set_explicit(&f, memory_order_relaxed, memory_scope_work_group)) out[0] += 1;
}
