// simulated: other results
/* cldelta
global = [1]

[args]
out = { values = [64, 33] }
*/
kernel void k(global uint *out) {
  out[0] = out[0] >> out[1];
}
