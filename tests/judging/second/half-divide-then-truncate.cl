// Relative Error as ULPs: half division may be 1 ulp off, so an exact quotient may truncate to one less.
// right: open
/* cldelta
global = [3]
[args]
out = { count = 3 }
a = [21.0, 49.0, 123.0]
b = [7.0, 7.0, 41.0]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global int *out, global const half *a, global const half *b) { out[get_global_id(0)] = (int)(a[get_global_id(0)] / b[get_global_id(0)]); }
