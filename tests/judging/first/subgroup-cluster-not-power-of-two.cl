// Clustered Reductions: a cluster size that is not a power of two is undefined behaviour.
// right: invalid bad-argument
/* cldelta
global = [12]
local = [12]
options = "-cl-std=CL3.0"
[args]
out = { count = 12 }
*/
kernel void k(global int *out) { out[get_global_id(0)] = sub_group_clustered_reduce_add(1, 3); }
