/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [2147483648.0000005] }

[expect]
out = [2147483648.0]
*/
// The bug: `rint` leaves a `double` above 2^31 as it is.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global double *out) {
  *out = rint(*out);
}
