// simulated: other results
/* cldelta
global = [1]

[args]
out = { values = [1e+30] }
*/
kernel void k(global float *out) {
  out[0] = hypot(out[0], out[0]);
}
