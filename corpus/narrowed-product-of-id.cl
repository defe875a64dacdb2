/* cldelta
version = 1
global = [16]
local = [16]

[args]
out = { count = 16 }

[expect]
out = { range = [0, 2] }
*/
// The bug: `(int)(id * 2UL)` gives the id.
ulong f(int a) {
  return a * 2UL;
}

kernel void k(global long *out) {
  out[get_global_id(0)] = (int)f(get_local_id(0));
}
