// The atomic_load Functions: the order shall not be release, here given at run time.
// right: invalid bad-argument
/* cldelta
global = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 1 }
a = [3]
n = 1
*/
kernel void k(global int *out, global atomic_int *a, int n) { out[0] = atomic_load_explicit(a, n ? memory_order_release : memory_order_relaxed, memory_scope_device); }
