/* cldelta
global = [1]
options = "-cl-std=CL3.1"
[args]
out = { count = 1 }
*/
// simulated: unsupported: needs OpenCL C 3.1
// none: ok
kernel void k(global int *out) { *out = 1; }
