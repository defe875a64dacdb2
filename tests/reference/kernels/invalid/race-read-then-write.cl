/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
*/
// invalid: data-race
kernel void k(global int *out) {
  int seen = out[3];
  if (get_global_id(0) == 3) out[3] = seen + 1;
}
