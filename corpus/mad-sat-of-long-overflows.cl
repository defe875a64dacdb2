/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [-1]
*/
// The bug: mad_sat of long does not saturate a product of 2^63.
kernel void k(global int *out) {
  *out = mad_sat(2L, 0x4000000000000000L, 0L);
}
