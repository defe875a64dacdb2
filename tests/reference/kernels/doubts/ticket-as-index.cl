/* cldelta
global = [3]
[args]
out = { count = 4 }
*/
// doubt: order of atomic
kernel void k(global int *out) {
  out[1 + atomic_inc(out)] = get_global_id(0);
}
