// Non-Uniform Vote and Arithmetic: one elected work-item adds the active ones' sum, so the total is fixed.
// right: valid
/* cldelta
global = [12]
local = [12]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
[expect]
out = [18]
*/
kernel void k(global int *out) { int i = get_global_id(0); if (i % 3 == 0) { int t = sub_group_non_uniform_reduce_add(i); if (sub_group_elect()) atomic_add(out, t); } }
