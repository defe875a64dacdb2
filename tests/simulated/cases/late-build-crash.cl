// simulated: SIGABRT in the compiler, in the launch
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global float *out) {
  out[0] = logb(out[0]);
}
