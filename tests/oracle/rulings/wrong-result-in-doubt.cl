/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// simulated: undecided: zero
kernel void k(global int *out) {
  out[0] = hadd(out[0], 8);
  out[1] = 7 / out[2];
}
