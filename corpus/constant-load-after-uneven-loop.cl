/* cldelta
version = 1
global = [2]
local = [2]

[args]
in = { count = 2, values = [2, 1] }
out = { count = 2 }

[expect]
out = [2, 1]
*/
// The bug: A load from `constant` memory after a loop gives 0.
kernel void k(constant int *in, global int *out) {
  int x = get_global_id(0);
  for (int i = 0; i < in[x]; i++) {}
  out[x] = in[x];
}
