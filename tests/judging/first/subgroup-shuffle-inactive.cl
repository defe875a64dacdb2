// General Purpose Shuffles: reading an inactive work-item gives an undefined value.
// right: open
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
*/
kernel void k(global int *out) { int v = get_global_id(0) + 10; if (get_sub_group_local_id() & 1) out[get_global_id(0)] = sub_group_shuffle_xor(v, 1); }
