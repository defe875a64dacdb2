// simulated: other results
/* cldelta
global = [1]

[args]
out = { values = [2139095040, 0] }
*/
kernel void k(global int2 *out) {
  out[0] = convert_int2_sat(as_float2(out[0]));
}
