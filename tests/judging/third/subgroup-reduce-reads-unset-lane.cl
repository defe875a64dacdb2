// opencl-facts: idle items feed an unset variable to the reduction, whose result is stored.
// right: invalid uninitialized
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
n = 5
*/
kernel void k(global int *out, int n) { int v; if ((int)get_global_id(0) < n) v = 1; out[get_global_id(0)] = sub_group_reduce_max(v); }
