// 32-bit atomics: the everyday float add by atomic_cmpxchg, seeded by an atomic read; every partial sum is exact.
// right: valid
/* cldelta
global = [4]
local = [2]
[args]
sum = [0.0]
in = [1.0, 2.0, 4.0, 8.0]
[expect]
sum = [15.0]
*/
kernel void k(global float *sum, global const float *in) {
  volatile global uint *p = (volatile global uint *)sum;
  union { uint u; float f; } old, next;
  uint seen = atomic_or(p, 0);
  for (int t = 0; t < 16; t++) {
    old.u = seen; next.f = old.f + in[get_global_id(0)];
    seen = atomic_cmpxchg(p, old.u, next.u);
    if (seen == old.u) break;
  }
}
