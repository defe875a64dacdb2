// Preprocessor Directives: __OPENCL_VERSION__ depends on the device.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
enum { V = __OPENCL_VERSION__ };
kernel void k(global int *out) { out[0] = V; }
