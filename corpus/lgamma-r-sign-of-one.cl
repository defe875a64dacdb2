/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [1]
*/
// The bug: `lgamma_r(1)` stores the sign 0, not 1.
kernel void k(global int *out) {
  lgamma_r(1.0, out);
}
