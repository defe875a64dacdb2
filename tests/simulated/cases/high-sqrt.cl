// simulated: other results
/* cldelta
global = [1]

[args]
out = { values = [225.0] }
*/
kernel void k(global float *out) {
  out[0] = sqrt(out[0]);
}
