// Sub-Group Rotation: a delta above the size is taken modulo the maximum size.
// right: valid
/* cldelta
global = [64]
local = [64]
options = "-cl-std=CL3.0"
[args]
out = { count = 64 }
[expect]
out = { count = 64, fill = 1 }
*/
kernel void k(global int *out) { uint n = get_sub_group_size(), l = get_sub_group_local_id(); uint r = sub_group_rotate(l, 131); out[get_global_id(0)] = n != get_max_sub_group_size() || r == (l + 131) % n; }
