// simulated: other results
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global int *out) {
  out[0] = hadd(out[0], 2);
}
