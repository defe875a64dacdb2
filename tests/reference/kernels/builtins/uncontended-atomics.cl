/* cldelta
global = [4]
local = [2]
[args]
out = { count = 4 }
[expect]
out = [0, 1, 2, 3]
*/
kernel void k(global int *out) {
  int me = get_global_id(0);
  atomic_cmpxchg(out + me, 0, me + 1);
  out[me] = atomic_dec(out + me) - 1;
}
