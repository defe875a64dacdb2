// Work-Item Functions: get_local_linear_id uses the actual size of an edge group.
// right: valid
/* cldelta
global = [3, 2]
local = [2, 2]
options = "-cl-std=CL2.0"
[args]
out = { count = 6 }
[expect]
out = [0, 1, 0, 2, 3, 1]
*/
kernel void k(global int *out) { out[get_global_linear_id()] = get_local_linear_id(); }
