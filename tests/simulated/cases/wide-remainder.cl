// simulated: SIGABRT in the compiler, in the launch
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global short16 *out) {
  out[0] = out[0] % (short16)(3);
}
