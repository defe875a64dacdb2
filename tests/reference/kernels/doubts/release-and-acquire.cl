// doubt: only a release and an acquisition
/* cldelta
global = [2]
local = [1]
options = "-cl-std=CL3.0"
[args]
data = [0]
flag = [0]
out = [0]
*/
kernel void k(global int *data, global atomic_int *flag, global int *out) {
  if (get_global_id(0) == 0) {
    *data = 7;
    atomic_store_explicit(flag, 1, memory_order_release, memory_scope_device);
  } else if (atomic_load_explicit(flag, memory_order_acquire, memory_scope_device)) {
    *out = *data;
  }
}
