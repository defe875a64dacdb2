/* cldelta
version = 1
global = [1]

[args]
a = [0, 0]
out = { count = 1 }

[expect]
out = [0.0, 0.0]
*/
// The bug: `shuffle` and `shuffle2` of `half` do not link.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(ushort2 a, global half2 *out) {
  *out = shuffle2(*out, (float)0, a);
}
