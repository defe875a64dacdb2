// simulated: same results
/* cldelta
global = [2]

[args]
out = { count = 32770 }
*/
kernel void k(global int *out) {
  atomic_cmpxchg(out + 32766 + get_global_id(0), 0, 1);
}
