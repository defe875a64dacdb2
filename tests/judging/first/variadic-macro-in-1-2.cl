// Restrictions: variadic macros are not supported before OpenCL C 3.0.
// right: invalid ill-formed
/* cldelta
global = [1]
options = "-cl-std=CL1.2"
[args]
out = { count = 1 }
*/
#define CALL(f, ...) f(__VA_ARGS__)
kernel void k(global int *out) { out[0] = CALL(max, 1, 2); }
