// simulated: other results
/* cldelta
global = [1]

[args]
out = { values = [-5] }
*/
kernel void k(global long *out) {
  out[0] = (ulong)out[0] < 5 ? 1 : 2;
}
