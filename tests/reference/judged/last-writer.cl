/* cldelta
global = [3]
[args]
out = { count = 2 }
*/
kernel void k(global int *out) {
  atomic_xchg(out, get_global_id(0));
  atomic_xchg(out + 1, 5);
}
