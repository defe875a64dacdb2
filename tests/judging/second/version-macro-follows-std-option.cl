// Preprocessor Directives and Macros: __OPENCL_C_VERSION__ follows -cl-std, whatever the device's version.
// right: valid
/* cldelta
global = [1]
local = [1]
options = "-cl-std=CL1.2 -DN=3 -DT=ushort -D FLAG"
[args]
out = { count = 3 }
[expect]
out = [120, 6, 1]
*/
#if __OPENCL_C_VERSION__ > CL_VERSION_1_2
#error not this version
#endif
kernel void k(global int *out) { T a[N]; out[0] = __OPENCL_C_VERSION__; out[1] = sizeof a; out[2] = FLAG; }
