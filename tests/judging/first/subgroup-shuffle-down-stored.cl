// Relative Shuffles: the last work-item's shuffle_down has an undefined value, which is stored.
// right: open
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
*/
kernel void k(global int *out) { out[get_global_id(0)] = sub_group_shuffle_down((int)get_global_id(0) + 10, 1); }
