// simulated: no answer in the build
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global float *out) {
  out[0] = tgamma(out[0]);
}
