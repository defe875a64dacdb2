// Work-Item Functions: the sub-groups of a group of 13 cover it once, whatever their size.
// right: valid
/* cldelta
global = [13]
local = [13]
options = "-cl-std=CL3.0"
[args]
out = { count = 2 }
[expect]
out = [78, 13]
*/
kernel void k(global int *out) { int t = sub_group_reduce_add((int)get_local_id(0)); if (get_sub_group_local_id() == 0) { atomic_add(out, t); atomic_add(out + 1, (int)get_sub_group_size()); } }
