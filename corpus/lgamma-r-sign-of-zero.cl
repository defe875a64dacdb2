/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: `lgamma_r(0)` stores the sign 1, not 0.
kernel void k(global int *out) {
  lgamma_r(0.0f, out);
}
