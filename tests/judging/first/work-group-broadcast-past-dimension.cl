// Work-group Collective Functions: each id of a broadcast must be within its dimension, though the linear id is in range.
// right: invalid bad-argument
/* cldelta
global = [2, 2]
local = [2, 2]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
x = 2
*/
kernel void k(global int *out, int x) { out[get_global_linear_id()] = work_group_broadcast((int)get_local_linear_id(), x, 0); }
