// simulated: other results
/* cldelta
global = [2]
queue = "out-of-order"

[args]
out = { count = 32770 }
*/
kernel void k(global int *out) {
  atomic_cmpxchg(out + 32768 + get_global_id(0), 0, 1);
}
