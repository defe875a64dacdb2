/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [32.0] }

[expect]
out = [
  { value = 78962960182679.69, min = 78962960182679.66, max = 78962960182679.73 }
]
*/
// The bug: `expm1(32.0)` is off by 6 ulp, of 3 allowed.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global double *out) {
  *out = expm1(*out);
}
