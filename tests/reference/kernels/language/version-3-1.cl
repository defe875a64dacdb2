// Its macros are there.
/* cldelta
global = [1]
options = "-cl-std=CL3.1"
[args]
out = { count = 1 }
[expect]
out = [620]
*/
kernel void k(global int *out) { *out = __OPENCL_C_VERSION__ + CL_VERSION_3_1; }
