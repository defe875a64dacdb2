/* cldelta
global = [4]
local = [2]
options = "-cl-std=CL2.0"
[args]
sum = { count = 1 }
*/
// needs: cl_khr_subgroups
// gives: memory_order_relaxed, memory_scope_device
// gives: memory_order_acq_rel);
// gives: atomic_fetch_add(sum, 3);
// gives: atomic_add(sum, 3);
// never: memory_scope_work_group
// never: memory_order_seq_cst
kernel void k(global atomic_int *sum) {
  atomic_fetch_add_explicit(sum, 3, memory_order_acq_rel, memory_scope_device);
}
