// Execution Model: groups run in any order, so a bounded wait for an earlier group may give up.
// right: open
/* cldelta
global = [2]
local = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
f = { count = 1 }
*/
kernel void k(global int *out, global atomic_int *f) {
  if (get_global_id(0) == 0) atomic_store_explicit(f, 1, memory_order_release, memory_scope_device);
  else { int t = 0; while (t < 20 && !atomic_load_explicit(f, memory_order_acquire, memory_scope_device)) t++; out[0] = t; }
}
