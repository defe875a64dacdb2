// Atomic Functions: a failed compare-exchange has its failure order, relaxed here, so the loser's read of the payload races.
// right: invalid data-race
/* cldelta
global = [2]
local = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 2 }
d = { count = 2 }
f = { count = 1 }
*/
kernel void k(global int *out, global int *d, global atomic_int *f) {
  int e = 0; d[get_global_id(0)] = 7 + get_global_id(0);
  if (!atomic_compare_exchange_strong_explicit(f, &e, (int)get_global_id(0) + 1, memory_order_acq_rel, memory_order_relaxed, memory_scope_device)) out[get_global_id(0)] = d[e - 1];
}
