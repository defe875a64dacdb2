/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [{ value = 0.0, min = -0.0, max = 0.0 }]
*/
// The bug: `dot` of two scalars of `half` does not link.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global half *out) {
  *out = dot(*out, *out);
}
