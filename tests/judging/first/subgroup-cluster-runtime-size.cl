// Clustered Reductions: the cluster size must be an integer constant expression.
// right: invalid bad-argument
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
n = 1
*/
kernel void k(global int *out, uint n) { out[get_global_id(0)] = sub_group_clustered_reduce_add(1, n); }
