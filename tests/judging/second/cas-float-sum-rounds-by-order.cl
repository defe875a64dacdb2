// Atomic order is free, and float addition does not associate: the sum is 0 or 1.
// right: open
/* cldelta
global = [3]
local = [1]
[args]
sum = [0]
in = [16777216.0, 1.0, -16777216.0]
*/
kernel void k(global uint *sum, global const float *in) {
  uint e = 0;
  for (int t = 0; t < 8; t++) { uint was = atomic_cmpxchg(sum, e, as_uint(as_float(e) + in[get_global_id(0)])); if (was == e) break; e = was; }
}
