// Memory Ordering Rules: if group 1 loads the flag before group 0 sets it, the two writes race.
// right: invalid data-race
/* cldelta
global = [2]
local = [1]
options = "-cl-std=CL3.0"
[args]
data = { count = 1 }
flag = { count = 1 }
*/
kernel void k(global int *data, global atomic_int *flag) {
  if (get_global_id(0) == 0) { *data = 1; atomic_store_explicit(flag, 1, memory_order_release, memory_scope_device); }
  else { (void)atomic_load_explicit(flag, memory_order_acquire, memory_scope_device); *data = 2; }
}
