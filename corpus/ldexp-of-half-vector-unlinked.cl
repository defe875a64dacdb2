/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0.0, 0.0]
*/
// The bug: `ldexp` of a `half2` and an `int` does not link.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global half2 *out) {
  *out = ldexp(*out, 0);
}
