/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [9223372036854775807]
*/
// The bug: `mad_sat` of `long` does not saturate a product of 2^63.
kernel void k(global long *out) {
  *out = mad_sat(2L, 0x4000000000000000L, 0L);
}
