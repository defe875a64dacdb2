// Non-uniform logical reductions treat any nonzero predicate as true, so parities combine across sub-groups.
// right: valid
/* cldelta
global = [5]
local = [5]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
in = [2, 4, 0, 8, 0]
[expect]
out = [1]
*/
kernel void k(global int *out, global const int *in) { int p = sub_group_non_uniform_reduce_logical_xor(in[get_global_id(0)]); if (sub_group_elect()) atomic_xor(out, p != 0); }
