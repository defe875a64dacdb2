// Relative Shuffles: an out-of-range shuffle has an undefined value only, and here it is discarded.
// right: valid
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
[expect]
out = { count = 8, fill = 1 }
*/
kernel void k(global int *out) { uint l = get_sub_group_local_id(), v = 1; for (uint d = 1; d < get_sub_group_size(); d *= 2) { uint t = sub_group_shuffle_up(v, d); v += l >= d ? t : 0; } out[get_global_id(0)] = v == l + 1; }
