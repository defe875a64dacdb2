// Work-group Collective Functions: no memory ordering is stated for them, so these global accesses race.
// right: invalid data-race
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
t = { count = 4 }
*/
kernel void k(global int *out, global int *t) { t[get_global_id(0)] = get_global_id(0) + 1; int n = work_group_reduce_add(1); out[get_global_id(0)] = t[(get_global_id(0) + 1) % n]; }
