/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
a = -4096.0

[expect]
out = [0]
*/
// The bug: `convert_short_sat(convert_uint_sat(a))` does not give 0 for a negative float.
kernel void k(global int *out, float a) {
  *out = convert_short_sat(convert_uint_sat(a));
}
