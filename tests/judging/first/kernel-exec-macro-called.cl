// Function Qualifiers: __kernel_exec only hints, and a kernel may call another kernel.
// right: valid
/* cldelta
global = [2]
local = [2]
kernel = "outer"
[args]
out = { count = 2 }
[expect]
out = [3, 3]
*/
__kernel_exec(64, float4) void inner(global int *out) { out[get_global_id(0)] += get_local_size(0); }
kernel void outer(global int *out) { out[get_global_id(0)] = 1; inner(out); }
