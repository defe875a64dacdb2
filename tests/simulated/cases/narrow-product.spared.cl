// simulated: same results
/* cldelta
global = [1]

[args]
out = { values = [4294967295, 4278124286, 4660] }
*/
kernel void k(global long *out) {
  out[0] = 0x1234 * out[0];
  out[1] *= out[2];
}
