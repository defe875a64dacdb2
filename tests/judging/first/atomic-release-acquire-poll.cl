// Memory Ordering Rules: data is read only after an acquire load sees the release, so both outcomes give 42.
// right: valid
/* cldelta
global = [2]
local = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
data = { count = 1 }
flag = { count = 1 }
[expect]
out = [42]
data = [42]
flag = [1]
*/
kernel void k(global int *out, global int *data, global atomic_int *flag) {
  if (get_global_id(0) == 0) { *data = 42; atomic_store_explicit(flag, 1, memory_order_release, memory_scope_device); }
  else out[0] = atomic_load_explicit(flag, memory_order_acquire, memory_scope_device) ? *data : 42;
}
