/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
*/
// invalid: data-race
kernel void k(global int *out) {
  atomic_inc(out);
  if (get_global_id(0) == 3) out[1] = out[0];
}
