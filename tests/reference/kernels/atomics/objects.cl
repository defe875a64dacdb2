// The functions of C11, uncontended.
/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
a = [5]
f = [-0.0]
out = { count = 5 }
[expect]
a = [9]
f = [-0.0]
out = [5, 7, 0, 1, 9]
*/
kernel void k(global atomic_int *a, global atomic_float *f, global int *out) {
  out[0] = atomic_fetch_add(a, 2);
  out[1] = atomic_exchange_explicit(a, 9, memory_order_acq_rel);
  float zero = 0;
  out[2] = atomic_compare_exchange_strong(f, &zero, 1.0f);
  out[3] = signbit(zero);
  out[4] = atomic_load_explicit(a, memory_order_acquire, memory_scope_work_group);
}
