/* cldelta
version = 1
global = [1]

[args]
out = { count = 4 }

[expect]
out = { range = [0, 1] }
*/
// The bug: A load before a loop sees what the loop stores.
// Upstream: https://github.com/pocl/pocl/pull/2269
kernel void k(global int *out) {
  int x = (out + get_global_id(0))[1];
  for (int i = 0; i < 4; i++)
    out[i] = i;
  *out = x;
}
