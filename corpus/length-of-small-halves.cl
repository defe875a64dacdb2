/* cldelta
version = 1
global = [1]

[args]
a = [0.0, 0.0078125]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: `length` of a small `half2` gives infinity.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(half2 a, global int *out) {
  *out = length(a);
}
