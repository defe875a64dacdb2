/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: A conversion between integers gets a rounding mode.
kernel void k(global int *out) {
  *out = convert_ulong_sat_rtp(0);
}
