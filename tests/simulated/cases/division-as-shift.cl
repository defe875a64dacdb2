// simulated: other results
/* cldelta
global = [1]

[args]
out = { values = [-5] }
*/
kernel void k(global int *out) {
  out[0] = out[0] / 4;
}
