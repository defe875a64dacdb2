// simulated: out of memory in the build
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global float *out) {
  out[0] = erfc(out[0]);
}
