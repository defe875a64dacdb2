// atomic_compare_exchange compares as memcmp does: -0 is not +0, and the failure writes expected.
// right: valid
/* cldelta
global = [1]
local = [1]
options = "-cl-std=CL3.0"
[args]
a = [-0.0]
out = { count = 3 }
[expect]
out = [0, 1, 1]
a = [2.0]
*/
kernel void k(global atomic_float *a, global int *out) {
  float e = as_float(0u);
  out[0] = atomic_compare_exchange_strong_explicit(a, &e, 1.0f, memory_order_relaxed, memory_order_relaxed, memory_scope_work_group);
  out[1] = as_uint(e) >> 31;
  out[2] = atomic_compare_exchange_strong_explicit(a, &e, 2.0f, memory_order_relaxed, memory_order_relaxed, memory_scope_work_group);
}
