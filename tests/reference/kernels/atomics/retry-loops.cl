// Each loop is one atomic update, whose order makes no difference.
/* cldelta
global = [8]
local = [4]
options = "-cl-std=CL3.0"
[args]
sum = [0.5]
product = [1]
most = [3]
[expect]
sum = [28.5]
product = [40320]
most = [7]
*/
kernel void k(volatile global float *sum, volatile global uint *product, global atomic_int *most) {
  int i = get_global_id(0);
  union { uint u; float f; } old, next;
  do {
    old.f = *sum;
    next.f = old.f + i;
  } while (atomic_cmpxchg((volatile global uint *)sum, old.u, next.u) != old.u);

  uint seen = 0, assumed;
  do {
    assumed = seen;
    seen = atomic_cmpxchg(product, assumed, assumed * (i + 1));
  } while (seen != assumed);

  int known = atomic_load(most);
  while (known < i && !atomic_compare_exchange_weak(most, &known, i)) {}
}
