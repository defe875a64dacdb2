// Vector Components: .hi of a 3-vector has an undefined second lane.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
in = { bytes = "01 00 00 00 02 00 00 00 03 00 00 00 04 00 00 00" }
*/
kernel void k(global int2 *out, global const int3 *in) { out[0] = in[0].hi; }
