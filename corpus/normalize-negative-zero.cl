/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [-0.0]
*/
// The bug: `normalize(-0)` gives +0.
kernel void k(global float *out) {
  *out = normalize(-0.0f);
}
