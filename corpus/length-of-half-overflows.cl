/* cldelta
version = 1
global = [1]

[args]
a = [-32768.0, 0.0]
out = { count = 1 }

[expect]
out = [{ value = 32768, min = 32736, max = 32800 }]
*/
// The bug: `length` and `distance` of `half2` overflow where the result fits.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(half2 a, global int *out) {
  *out = length(a);
}
