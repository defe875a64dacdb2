/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [nan]
*/
// The bug: `exp(NAN)` gives 0.
kernel void k(global float *out) {
  *out = exp(NAN);
}
