// Features: a device-dependent macro is reached only by token pasting and stringizing.
// right: open
/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
*/
#define STR2(x) #x
#define STR(x) STR2(x)
#define FEATURE(x) __opencl_c_##x
kernel void k(global int *out) { out[0] = 100 * sizeof(STR(FEATURE(pipes))) + sizeof(STR(FEATURE(generic_address_space))); }
