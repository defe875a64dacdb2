/* cldelta
global = [3]
[args]
out = { count = 4 }
*/
kernel void k(global int *out) {
  out[1 + get_global_id(0)] = atomic_add(out, 2);
}
