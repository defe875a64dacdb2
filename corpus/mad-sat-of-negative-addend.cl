/* cldelta
version = 1
global = [1]

[args]
a = [0, 0]
out = { count = 1, values = [-1, 0] }

[expect]
out = [-1, 0]
*/
// The bug: `mad_sat(0, 0, -1)` on vectors gives `INT_MAX`.
kernel void k(int2 a, global int2 *out) {
  *out = mad_sat(a, 0, *out);
}
