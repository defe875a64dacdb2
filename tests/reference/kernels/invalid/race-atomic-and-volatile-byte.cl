/* cldelta
global = [2]
local = [2]
[args]
out = { count = 4 }
*/
// invalid: data-race
kernel void k(volatile global int *out) {
  if (get_global_id(0) == 0) atomic_add(out, 256);
  else out[1] = ((volatile global uchar *)out)[1];
}
