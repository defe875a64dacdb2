// simulated: SIGSEGV in the launch
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global int *out) {
  out[0] = mad_hi(out[0], 2, 3);
}
