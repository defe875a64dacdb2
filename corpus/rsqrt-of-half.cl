/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [71.125] }

[expect]
out = [{ value = 0.11859131, min = 0.11853027, max = 0.11859131 }]
*/
// The bug: `rsqrt` of a `half` is off by more than the 1 ulp allowed.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global half *out) {
  *out = rsqrt(*out);
}
