// simulated: no answer in the launch
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global int *out) {
  out[0] = rhadd(out[0], 2);
}
