// Miscellaneous Vector Functions: half vectors take ushort masks, of which shuffle2 reads three bits.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
in = [1.0, -2.0, 3.0, -4.0, 5.0, -6.0, 7.0, -8.0]
m = [15, 8, 65533, 2]
[expect]
out = [8.0, 1.0, 6.0, 3.0]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half4 *out, global const half4 *in, ushort4 m) {
  out[0] = bitselect(shuffle2(in[0], in[1], m), (half4)(0), as_half4((ushort4)(0x8000)));
}
