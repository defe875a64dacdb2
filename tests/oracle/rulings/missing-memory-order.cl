/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
*/
// rusticl: unsupported: __opencl_c_atomic_order_acq_rel
// pocl: ok
kernel void k(global atomic_int *out) {
  atomic_store_explicit(out, 1, memory_order_release, memory_scope_work_group);
}
