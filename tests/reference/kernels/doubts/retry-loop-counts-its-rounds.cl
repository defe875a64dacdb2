// doubt: order of atomic operations
/* cldelta
global = [4]
[args]
sum = [0]
out = { count = 4 }
*/
kernel void k(volatile global uint *sum, global int *out) {
  uint old;
  do {
    old = *sum;
    out[get_global_id(0)]++;
  } while (atomic_cmpxchg(sum, old, old + 1) != old);
}
