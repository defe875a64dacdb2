// simulated: other results
/* cldelta
global = [1]

[args]
out = { values = [4278124286] }
*/
kernel void k(global long *out) {
  out[0] *= 0x1234;
}
