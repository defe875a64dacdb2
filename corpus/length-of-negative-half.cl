/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [-0.015625] }

[expect]
out = [{ value = 0.015625, min = 0.015617371, max = 0.015625 }]
*/
// The bug: `length` of one negative `half` is negative.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global half *out) {
  *out = length(*out);
}
